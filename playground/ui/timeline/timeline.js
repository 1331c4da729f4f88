import {connect, h, sender, slider} from "../part.js"
import {button} from "../icons.js"
import {branchOff} from "./branches.js"
import {linesDialog} from "./lines_dialog.js"

export function render({model, view}) {
  const send = sender(model)
  const undo = button("undo", "Undo", {"data-repeats": true, onclick: () => send("undo")})
  const redo = button("redo", "Redo", {"data-repeats": true, onclick: () => send("redo")})
  const marks = h("div", {class: "marks"})
  const place = h("b")
  const words = h("strong")
  const entry = h("span", {class: "faint"})
  const branches = h("div", {class: "branches"})
  const dialog = linesDialog(send)
  const lines = button("fork", "Lines", {"aria-haspopup": "dialog", onclick: dialog.begin})

  // The review asks for this, to set the line that it judged beside the one being tried.
  view.el.addEventListener("compare", ({detail}) => {
    dialog.begin()
    send("compare", detail)
  })

  // A drag fires faster than a board redraws, so it sends once a frame.
  let frame
  const seek = () => {
    const to = +track.value
    cancelAnimationFrame(frame)
    frame = requestAnimationFrame(() => send("seek", {to}))
  }
  const track = slider({min: 0, "aria-label": "Timeline", oninput: seek})

  connect(model, (state) => {
    track.min = state.first
    track.max = state.length
    track.follow(state.at)
    track.setAttribute("aria-valuetext", `${state.at} of ${state.length}: ${state.words || state.entry || "the start"}`)
    undo.setAttribute("aria-disabled", state.at === state.first)
    redo.setAttribute("aria-disabled", state.at === state.length)
    place.textContent = `${state.at} / ${state.length}`
    entry.textContent = entry.title = state.entry || (state.words ? "" : "the start")
    words.textContent = words.title = state.words
    lines.lastChild.textContent = state.lines > 1 ? `${state.lines} lines` : "Lines"
    const following = branches.matches(":focus-within")
    branches.style.setProperty("--lanes", state.branches.length)
    branches.replaceChildren(...state.branches.map((branch, lane) => branchOff(branch, lane, state, (line) => send("follow", {line}))))
    if (following) track.focus()
    dialog.draw(state.dialog, state.lines)
    marks.replaceChildren(...state.marks.map(([to, kind, text]) => h("button", {
      class: `mark ${kind}`, style: `left: ${100 * to / state.length}%`, tabindex: -1,
      title: text, "aria-label": `Go to entry ${to}: ${text}`, onclick: () => send("seek", {to}),
    })))
  })
  return h("div", {class: "row line"}, undo, redo, h("div", {class: "track grow"}, marks, track, branches),
    h("div", {class: "now"}, place, h("p", {}, words, entry)), lines, dialog)
}
