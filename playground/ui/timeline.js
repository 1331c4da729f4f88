import {connect, h, sender, slider} from "./part.js"
import {button} from "./icons.js"

export function render({model}) {
  const send = sender(model)
  const undo = button("undo", "Undo", {onclick: () => send("undo")})
  const redo = button("redo", "Redo", {onclick: () => send("redo")})
  const marks = h("div", {class: "marks"})
  const place = h("b")
  const entry = h("span", {class: "faint"})

  // A drag fires faster than a board redraws, so it sends once a frame.
  let frame
  const seek = () => {
    const to = +track.value
    cancelAnimationFrame(frame)
    frame = requestAnimationFrame(() => send("seek", {to}))
  }
  const track = slider({min: 0, "aria-label": "Timeline", oninput: seek})

  connect(model, (state) => {
    track.max = state.length
    track.follow(state.at)
    track.setAttribute("aria-valuetext", `${state.at} of ${state.length}: ${state.entry || "the start"}`)
    undo.setAttribute("aria-disabled", state.at === 0)
    redo.setAttribute("aria-disabled", state.at === state.length)
    place.textContent = `${state.at} / ${state.length}`
    entry.textContent = entry.title = state.entry || "the start"
    marks.replaceChildren(...state.marks.map(([to, kind, text]) => h("button", {
      class: `mark ${kind}`, style: `left: ${100 * to / state.length}%`, tabindex: -1,
      title: text, "aria-label": `Go to entry ${to}: ${text}`, onclick: () => send("seek", {to}),
    })))
  })
  return h("div", {class: "row line"}, undo, redo, h("div", {class: "track grow"}, marks, track),
    h("p", {class: "now"}, place, entry))
}
