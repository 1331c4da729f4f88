// The dialog that lists a game's lines, or compares two of them.
import {h} from "../part.js"
import {button, iconButton} from "../icons.js"
import {comparisonOf} from "./line_comparison.js"
import {whatIfForm} from "./what_if.js"

/** @typedef {{line: number, fork: number, length: number, start: string, ending: string}} Line */
/**
 * @typedef {object} DialogState
 * @property {Line[]} lines
 * @property {number} present
 * @property {import("./line_comparison.js").Comparison | null} comparison
 * @property {import("./what_if.js").RuleChoice[]} rules
 * @property {boolean} midway
 * @property {string} said
 * @property {number} deleted
 */

/**
 * @param {(action: string, details?: object) => void} tell
 * @returns {HTMLDialogElement & {begin: () => void, draw: (state: DialogState | null, count: number) => void}}
 */
export function linesDialog(tell) {
  /** @type {typeof tell} */
  const send = (action, details) => {
    tell(action, details)
    if (action === "follow") dialog.close()
  }
  const title = h("h2", {class: "grow"}, "Lines")
  const back = button("back", "All lines", {hidden: true, onclick: () => send("back")})
  const undo = button("undo", "Undo delete", {hidden: true, onclick: () => send("undo_delete")})
  const close = iconButton("close", "Close", {onclick: () => dialog.close()})
  const said = h("p", {class: "said", role: "status"})
  const body = h("div")
  const whatIf = whatIfForm(send)
  const dialog = h("dialog", {
    "aria-label": "Lines",
    onclose: () => tell("lines", {on: false}),
    onclick: (/** @type {Event} */ event) => event.target === dialog && dialog.close(),
  }, h("div", {class: "lines"}, h("div", {class: "row"}, title, undo, back, close), said, body, whatIf))
  let drawn = ""

  /** @type {(line: Line, state: DialogState, count: number) => HTMLElement} */
  function rowOf({line, fork, length, start, ending}, {lines, present}, count) {
    const longest = Math.max(1, ...lines.map((each) => each.length))
    const other = line === present ? lines.findLast((each) => each.line !== line)?.line : present
    /** @type {(name: string, onclick: () => void, disabled?: boolean) => HTMLButtonElement} */
    const act = (name, onclick, disabled = false) =>
      h("button", {"aria-label": `${name} line ${line}`, "data-key": `${name} ${line}`, onclick, disabled}, name)
    const remove = act("Delete", () => send("delete", {line, lines: count}), count === 1)
    return h("li", {"aria-current": line === present && "true"},
      h("div", {class: "grow"},
        h("p", {}, h("b", {}, `Line ${line}`), line === present && " (you are here)", ` · ${ending}`),
        h("p", {class: "faint"}, start),
        h("div", {class: "extent", style: `--fork: ${100 * fork / longest}%; --end: ${100 * length / longest}%`})),
      h("div", {class: "row"}, act("Follow", () => send("follow", {line})),
        act("Compare", () => send("compare", {one: other, other: line}), count === 1), remove))
  }

  /** @type {(state: DialogState, count: number) => HTMLElement} */
  const listOf = (state, count) => h("div", {},
    count === 1 && h("p", {class: "faint"}, "Go back and play something else: what you played stays here as another line."),
    count > state.lines.length && h("p", {class: "faint"}, `${count - state.lines.length} older lines are not listed.`),
    h("ul", {}, state.lines.map((line) => rowOf(line, state, count))))

  dialog.begin = () => {
    drawn = ""
    body.replaceChildren()
    whatIf.hidden = true
    dialog.showModal()
    tell("lines", {on: true})
  }

  dialog.draw = (/** @type {DialogState | null} */ state, /** @type {number} */ count) => {
    if (!state || !dialog.open) return
    const {comparison, lines, present} = state
    const focused = dialog.querySelector(":focus")
    said.textContent = state.said
    title.textContent = comparison ? "Two lines compared" : "Lines"
    undo.hidden = !state.deleted || !!comparison
    back.hidden = !comparison
    whatIf.show(comparison ? [] : state.rules, state.midway)
    const news = JSON.stringify([comparison, lines, present, count])
    if (news === drawn) return
    drawn = news
    body.replaceChildren(comparison ? comparisonOf(comparison, lines.map(({line}) => line), send) : listOf(state, count))
    if (!focused || focused.offsetParent) return
    // What had the keyboard has been redrawn or hidden.
    const successor = body.querySelector(`[data-key="${focused.dataset.key}"]:enabled`) ?? (comparison ? back : close)
    successor.focus()
  }
  return dialog
}
