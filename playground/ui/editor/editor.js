// The editor's frame, for any game: the draft with its undo, what Python says of it, and what can be done with it.
import {h, sender} from "../part.js"
import {button} from "../icons.js"
import {editorResults} from "./editor_results.js"

/**
 * @typedef {{remark?: string, text?: string, svg?: string | null}} Preview
 * @typedef {{ticket: string, title: string, warning?: string, draft: any, scene: any, trouble?: string, preview?: Preview,
 *   judging?: boolean, over?: boolean, verdict?: {can_win: boolean | null, text: string, way: string[]}}} Answer
 */
/**
 * What a game's script draws from. `edit` is given a copy of the draft, to change or to replace, and is one step of undo.
 * Read that copy and not `draft`, which may be an edit behind. `redraw` is for a change of tool.
 * A control keeps the focus through either if it has a `data-key`.
 * @template Draft, Scene
 * @typedef {{draft: Draft, scene: Scene, edit: (change: (draft: Draft) => Draft | void) => void, redraw: () => void}} Editing
 */

/**
 * An editor's `render`. `open` is called once for each view, and returns what draws a draft.
 * @param {() => (editing: Editing<any, any>) => Element} open
 */
export const editor = (open) => (/** @type {{model: any, el: HTMLElement}} */ {model, el}) => {
  const draw = open()
  /** Each draft as JSON. They outlast a closing, so that Undo finds the work again. @type {string[]} */
  const drafts = []
  let at = -1, scene = {}, pressed = false, outdated = false
  /** The last question of each kind. @type {Map<string, {ticket: string, then: (answer: any) => void}>} */
  const questions = new Map()

  /** @param {string} action @param {object} details @param {(answer: any) => void} then */
  function ask(action, details, then) {
    const ticket = String(Math.random())
    questions.set(action, {ticket, then})
    sender(model)(action, {ticket, ...details})
  }
  model.on("msg:custom", (/** @type {Answer} */ answer) => {
    for (const {ticket, then} of [...questions.values()]) if (ticket === answer.ticket) then(answer)
  })

  const draft = () => JSON.parse(drafts[at])
  const root = h("div", {class: "editing", hidden: true})
  const title = h("h2", {class: "grow", tabindex: -1})
  const canvas = h("div", {class: "canvas"})
  const results = editorResults((action, details, then) => ask(action, {draft: draft(), ...details}, then), close)
  const undo = button("undo", "Undo", {"data-repeats": true, onclick: () => go(at - 1)})
  const redo = button("redo", "Redo", {"data-repeats": true, onclick: () => go(at + 1)})
  const header = h("div", {class: "row heading"}, title, undo, redo, button("close", "Close", {onclick: close}))

  /** @param {boolean} on */
  function announce(on) {
    root.hidden = !on
    root.dispatchEvent(new CustomEvent("editing", {detail: on, bubbles: true, composed: true}))
  }

  function close() {
    questions.clear()
    root.replaceChildren()
    announce(false)
  }

  /** @param {boolean} warned */
  const begin = (warned) => ask("open", {warned}, (/** @type {Answer} */ answer) => {
    title.textContent = `Edit a position of ${answer.title}`
    if (answer.warning) {
      const stay = h("button", {onclick: close}, "Back to the game")
      root.replaceChildren(h("div", {class: "warning"}, h("h2", {}, title.textContent), h("p", {role: "alert"}, answer.warning),
        h("div", {class: "row"}, h("button", {class: "primary", onclick: () => begin(true)}, "Show it and edit"), stay)))
      announce(true)
      return stay.focus()
    }
    scene = answer.scene
    root.replaceChildren(header, results.status, canvas, results.actions)
    if (!add(answer.draft)) go(at)
    announce(true)
    title.focus()
  })

  /** @param {unknown} next @returns {boolean} Whether it differs. */
  function add(next) {
    const text = JSON.stringify(next)
    if (text === drafts[at]) return false
    drafts.splice(at + 1, Infinity, text)
    go(at + 1)
    return true
  }

  /** @param {number} to */
  function go(to) {
    if (!drafts[to]) return
    at = to
    undo.setAttribute("aria-disabled", String(at === 0))
    redo.setAttribute("aria-disabled", String(at === drafts.length - 1))
    results.outdate()
    ask("check", {draft: draft()}, results.show)
    redraw()
  }

  /** @param {(draft: any) => any} change */
  function edit(change) {
    const copy = draft()
    if (!add(change(copy) ?? copy)) redraw()
  }

  // Leaving a field edits the draft. Drawing at once would take away what is being clicked or tabbed to.
  function redraw() {
    outdated = true
    setTimeout(() => {
      if (pressed || !outdated) return
      outdated = false
      const key = canvas.querySelector(":focus")?.getAttribute("data-key")
      const drawn = draw({draft: draft(), scene, edit, redraw})
      if (drawn !== canvas.firstChild) canvas.replaceChildren(drawn)
      if (key) canvas.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({preventScroll: true})
    })
  }

  canvas.addEventListener("pointerdown", (/** @type {PointerEvent} */ {target}) => {
    if (target instanceof HTMLSelectElement) return  // its menu swallows the release
    pressed = true
    const released = new AbortController()
    const release = () => {
      released.abort()
      pressed = false
      if (outdated) redraw()
    }
    for (const name of ["pointerup", "pointercancel"]) addEventListener(name, release, {signal: released.signal})
  })

  root.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    const key = event.key.toLowerCase(), typing = event.target instanceof Element && event.target.matches("textarea, [type=text]")
    if (key === "escape") close()
    else if ((event.ctrlKey || event.metaKey) && !typing && (key === "z" || key === "y")) go(key === "y" || event.shiftKey ? at + 1 : at - 1)
    else return
    event.preventDefault()
    event.stopPropagation()
  })

  const place = el.getRootNode()
  if (place instanceof ShadowRoot) place.host.addEventListener("edit", () => begin(false))
  return root
}
