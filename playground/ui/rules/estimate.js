import {connect, h, sender} from "../part.js"

export function render({model, view}) {
  const send = sender(model)
  const lab = h("a", {"aria-label": "More in the balance lab"}, "More")
  const heading = h("div", {class: "row"}, h("h2", {class: "grow"}), lab)
  const chart = h("div", {class: "chart", inert: true}, model.get_child("chart"))
  const note = h("p", {class: "faint note"})
  const spoken = h("p", {class: "spoken", role: "status"})
  const root = h("div", {class: "shifts"}, heading, chart, note, spoken)

  // Sent by the dashboard, when the pointer or the focus first comes near the rules.
  view.el.addEventListener("warm", () => send("warm"))

  connect(model, (state) => {
    heading.hidden = !state.changed
    chart.hidden = !state.changed || Boolean(state.empty)
    chart.classList.toggle("stale", Boolean(state.stale))
    lab.hidden = !state.lab
    lab.href = state.lab ?? ""
    heading.firstChild.textContent = state.title ?? "Over many games"
    note.textContent = state.text
    note.classList.toggle("going", Boolean(state.going))
    root.dataset.games = state.games ?? 0
    if (!state.going) spoken.textContent = state.verdicts?.join(" ") ?? ""
  })
  return root
}
