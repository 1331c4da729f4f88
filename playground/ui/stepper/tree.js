// The drawn tree. Python draws each frame (tree_view.py); this keeps what the reader has chosen, and asks for it.
import {h, sender, setAttributes} from "../part.js"
import {button, iconButton} from "../icons.js"
import {quizScore} from "./quiz.js"
import {tabulate} from "./table.js"
import {transport} from "./transport.js"
import {neighbourOf, showTree} from "./tree_canvas.js"

/**
 * @typedef {{key: string, name: string, facts: string, note: string, text: string, picture: string | null,
 *   action: string | null}} TreeNode
 * @typedef {{step: number, steps: number, text: string, table: import("./table.js").Table | null, svg: string,
 *   legend: string[][], key: string, within: string, selected: string | null, node: TreeNode, quiz: string,
 *   marked: TreeMark | null}} TreeFrame
 * @typedef {{right: boolean, text: string, question: number}} TreeMark
 */

const LAST_TREE_STEP = 1e9, TREE_STEP_MS = 1000, LONGEST_TREE_PLAY_MS = 120000, DRAWN_FONT_PX = 14
const HOW_TO_ANSWER = "Click it, or select it and press Enter."
const TREE_KEYS = "The drawing. The arrow keys select a node, Enter folds or unfolds it, and Page Down and Page Up step."

/** @param {any} model The stepper's. */
export function drawnTree(model) {
  const send = sender(model), reader = Math.random()
  let story = 0, step = 0, asking = false, outdated = false, loading = false, quizzing = false
  let wasAtTheEnd = false  // so that under a new rule, it still shows the result
  let score = quizScore()
  /** @type {TreeFrame | undefined} */ let frame
  /** @type {string | null} */ let selected = null
  /** @type {Record<string, boolean>} */ let unfolded = {}
  /** @type {{key: string, step: number}[]} The subtrees stepped into, with the steps to come back to. */ let entered = []
  /** @type {{node: string | null} | null} */ let guess = null

  const controls = transport((/** @type {number} */ at) => {
    if (loading) return
    step = at
    selected = null
    ask()
  }, (/** @type {number} */ steps) => Math.max(150, Math.min(TREE_STEP_MS, LONGEST_TREE_PLAY_MS / steps)))
  const sentence = h("p", {class: "sentence", "aria-live": "polite"})
  const canvas = h("div", {class: "canvas", tabindex: 0, role: "application", "aria-label": TREE_KEYS, onclick: clicked, onkeydown: pressed})
  const facts = h("div", {class: "facts", "aria-live": "polite"}), position = h("div", {class: "position"})
  const action = h("button", {onclick: () => frame && foldOrEnter(frame.node.key, frame.node.action)})
  const table = h("div", {class: "working"}), legend = h("div", {class: "legend faint grow"})
  const back = button("up", "", {class: "back", hidden: true, onclick: leave})
  const quizButton = h("button", {hidden: true, onclick: switchQuiz}, "Quiz")
  const verdict = h("p", {class: "grow", role: "status"})
  const quizRow = h("div", {class: "row quiz", hidden: true}, verdict, h("button", {onclick: () => answer(null)}, "None"))
  const larger = button("projector", "Larger", {onclick: () => dialog.open ? dialog.close() : enlarge()})
  const tree = h("div", {class: "tree"}, h("div", {class: "parts"}, controls.element, sentence, quizRow,
    h("div", {class: "drawing-area"}, canvas, back),
    h("div", {class: "inspector"}, position,
      h("div", {class: "about"}, facts, h("div", {class: "row"}, action, iconButton("close", "Clear the selection", {onclick: () => select(null)}))),
      table),
    h("div", {class: "row tools"}, legend, quizButton, larger)))
  const dialog = h("dialog", {class: "enlarged", "aria-label": "The tree", onclose: shrink})
  const element = h("div", {class: "tree-slot"}, tree, dialog)

  /** One question at a time, so that a dragged scrubber builds no queue. */
  function ask() {
    outdated = asking || !canvas.clientWidth
    if (outdated) return
    asking = true
    tree.setAttribute("aria-busy", "true")
    const zoom = parseFloat(getComputedStyle(canvas).fontSize) / DRAWN_FONT_PX
    const size = [canvas.offsetWidth - 16, canvas.offsetHeight - 6].map((side) => Math.floor(side / zoom))
    send("tree", {reader, number: story, step, size, selected, unfolded, guess, inside: entered.map(({key}) => key)})
    guess = null
  }

  /** @param {{reader?: number, number: number, frame?: TreeFrame, error?: string}} reply */
  function receive(reply) {
    if (reply.reader !== reader) return
    asking = false
    if (reply.number === story && reply.frame) show(reply.frame)
    if (reply.number === story && reply.error) {
      sentence.textContent = reply.error
      if (!frame?.within || entered.length > 1) step = entered.pop()?.step ?? step
    }
    if (outdated) ask()
    else tree.setAttribute("aria-busy", "false")
  }

  /** @param {TreeFrame} next */
  function show(next) {
    frame = next
    wasAtTheEnd = next.step === next.steps - 1
    if (!outdated || next.marked) {
      ({step, selected} = next)
      loading = true
      controls.load(next.steps, step)
      loading = false
    }
    if (sentence.textContent !== next.text) sentence.textContent = next.text
    setAttributes(tree, {"data-step": next.step, "data-selecting": next.selected !== null})
    showTree(canvas, next.svg)
    showNode(next.node, next.selected !== null)
    table.replaceChildren(next.table ? tabulate(next.table) : "")
    legend.replaceChildren(...next.legend.map(([mark, meaning]) => {
      const item = h("span", {}, meaning)
      item.insertAdjacentHTML("afterbegin", mark)
      return item
    }), next.key)
    back.hidden = !next.within
    back.lastChild.textContent = `Back out of ${next.within}`
    quizButton.hidden = !next.quiz
    quizRow.hidden = !(quizzing && next.quiz)
    if (!quizRow.dataset.right) verdict.textContent = `${next.quiz} ${HOW_TO_ANSWER}`
    if (next.marked) showMark(next.marked, next.step === next.steps - 1)
  }

  /** @param {TreeNode} node @param {boolean} chosen */
  function showNode(node, chosen) {
    facts.setAttribute("aria-live", chosen ? "polite" : "off")
    facts.replaceChildren(h("b", {}, node.name), h("p", {}, node.facts), h("p", {class: "faint"}, node.note))
    // As an image, a game's own SVG can run no script.
    position.replaceChildren(node.picture
      ? h("img", {src: `data:image/svg+xml,${encodeURIComponent(node.picture)}`, alt: node.text})
      : h("pre", {tabindex: 0}, node.text))
    action.textContent = node.action
    action.hidden = !node.action
  }

  /** @param {TreeMark} marked @param {boolean} finished */
  function showMark({right, text, question}, finished) {
    score.mark(question, right)
    const next = right && finished ? "" : ` ${frame?.quiz}`
    verdict.textContent = `${right ? "✓" : "✗"} ${text}${right ? next : ""} (${score.text()})`
    quizRow.dataset.right = right
  }

  /** @param {boolean} on */
  function quiz(on) {
    quizzing = on
    score = quizScore()
    quizButton.setAttribute("aria-pressed", on)
    delete quizRow.dataset.right
    controls.pause()
    if (on) step = 0
    select(null)
  }

  /** The tree lab listens, so that its link opens the quiz too. */
  function switchQuiz() {
    quiz(!quizzing)
    element.dispatchEvent(new CustomEvent("quiz", {detail: {on: quizzing}, bubbles: true, composed: true}))
  }

  /** @param {string | null} node */
  function answer(node) {
    guess = {node}
    ask()
  }

  /** @param {string | null} key */
  function select(key) {
    controls.pause()
    selected = key
    ask()
  }

  /** @param {string} key @param {string | null} what */
  function foldOrEnter(key, what) {
    if (what === "Step into it") {
      entered.push({key, step})
      sentence.textContent = "Searching this part again…"
      return startAt(0)
    }
    if (what) unfolded[key] = what === "Unfold"
    select(key)
  }

  function leave() {
    startAt(entered.pop()?.step ?? 0)
    canvas.focus({preventScroll: true})
  }

  /** @param {number} at */
  function startAt(at) {
    step = at
    unfolded = {}
    select(null)
  }

  /** @param {MouseEvent} event */
  function clicked(event) {
    const target = /** @type {Element} */ (event.target), part = /** @type {SVGGElement | null} */ (target.closest(".node, .edge"))
    const key = part?.dataset.node ?? part?.dataset.to
    // A node may be clicked again at once, to fold it. An answer or an unfolding changes what lies under the pointer.
    canvas.toggleAttribute("data-repeats", quizRow.hidden && !target.closest(".unfold") && key !== frame?.selected)
    if (key === undefined) select(null)
    else if (target.closest(".unfold")) foldOrEnter(key, part?.dataset.untold ? "Step into it" : "Unfold")
    else if (!quizRow.hidden && part?.dataset.state !== "more") answer(key)
    else if (key === frame?.selected) foldOrEnter(key, frame.node.action)
    else select(key)
  }

  /** @param {KeyboardEvent} event */
  function pressed(event) {
    if (!frame || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return
    const {node} = frame, here = selected ?? node.key
    if (event.key.startsWith("Arrow")) {
      const next = selected === null ? here : neighbourOf(canvas, here, event.key)
      if (next !== undefined) select(next)
      else if (node.action === "Unfold") foldOrEnter(here, node.action)
    } else if (event.key === "Enter" && !quizRow.hidden) { if (!event.repeat) answer(here) }
    else if (event.key === "Enter") foldOrEnter(node.key, node.action)
    else if (event.key === "Escape" && selected !== null) select(null)
    else if (event.key === "Backspace" && entered.length) leave()
    else if (event.key === "PageDown" || event.key === "PageUp") controls.go(step + (event.key === "PageUp" ? -1 : 1))
    else return
    event.preventDefault()
    event.stopPropagation()
  }

  function enlarge() {
    dialog.append(tree)
    dialog.showModal()
    larger.lastChild.textContent = "Smaller"
    canvas.focus()
  }

  function shrink() {
    element.prepend(tree)
    larger.lastChild.textContent = "Larger"
    larger.focus({preventScroll: true})
  }

  /** @param {number} number The story's. @param {string} opens @param {boolean} withQuiz */
  function open(number, opens, withQuiz) {
    if (number === story) return
    story = number
    entered = []
    frame = undefined
    if (!canvas.firstChild) sentence.textContent = "Drawing the tree…"
    if (opens !== "same" || wasAtTheEnd) step = opens === "last" || opens === "same" ? LAST_TREE_STEP : 0
    unfolded = {}
    quiz(withQuiz || (quizzing && !quizRow.hidden))
  }

  /** Nothing of a tree stays behind: it may tell of cards that are hidden again. */
  function close() {
    controls.pause()
    dialog.close()
    story = 0
    for (const part of [canvas, position, facts, table, sentence]) part.replaceChildren()
  }

  const resizing = new ResizeObserver(() => story && ask())
  resizing.observe(canvas)
  model.on("msg:custom", receive)
  model.on("remove", () => { controls.pause(); resizing.disconnect() })
  return {element, open, close, shown: () => ({step: frame?.step ?? 0, inside: entered.map(({key}) => key)})}
}
