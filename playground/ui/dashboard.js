import {connect, h} from "./part.js"
import {hostEditor} from "./editor/editor_host.js"
import {keepKeys, noticeBox, projectorButton, watchKernel} from "./frame.js"

export function render({model}) {
  const area = (name, label) => h("section", {class: name, "aria-label": label}, model.get_child(name))
  const root = h("div", {class: model.served ? "frame served" : "frame"}), notice = noticeBox()
  const rules = h("div", {class: "side"}, area("rule_panel", "Rules"), area("estimate", "Over many games"))
  rules.firstChild.tabIndex = 0  // a task locks every rule, and the keyboard must still scroll them
  for (const name of ["pointerenter", "focusin"]) {
    rules.addEventListener(name, () => model.get_child("estimate").dispatchEvent(new Event("warm")), {once: true})
  }
  root.append(
    h("div", {class: "layout"},
      h("header", {class: "row"}, h("div", {class: "toolbar grow"}, model.get_child("toolbar")),
        h("div", {class: "sound"}, model.get_child("sound")), projectorButton(root, model.served)),
      area("board", "Game"), area("timeline", "Timeline"), area("coach", "Bots"),
      area("stepper", "Stepper"), rules),
    area("editor", "Position editor"), notice)
  const timeline = root.querySelector(".timeline")
  timeline.append(h("div", {class: "reviewer"}, model.get_child("review")))
  timeline.addEventListener("review", ({detail: open}) => timeline.classList.toggle("reviewing", open))
  timeline.addEventListener("compare", ({detail}) => model.get_child("timeline").dispatchEvent(new CustomEvent("compare", {detail})))
  timeline.addEventListener("tried", () => root.querySelector(".board").scrollIntoView({block: "nearest"}))
  root.querySelector(".board").prepend(model.get_child("task"))
  keepKeys(root)
  hostEditor(root, model.get_child("editor"))
  if (!model.served) watchKernel(root, model, notice)

  // A board that needs all the attention, as for a lesson, sends this event.
  root.addEventListener("spotlight", ({detail: on}) => {
    root.classList.toggle("spotlit", on)
    for (const other of root.querySelectorAll(".toolbar, section:not(.board)")) other.inert = on
  })

  // The board hears of each step that is shown, and of time spent away from it.
  const tellBoard = (name, detail) => model.get_child("board").dispatchEvent(new CustomEvent(name, {detail}))
  root.addEventListener("step", ({detail}) => tellBoard("picture", detail))
  for (const name of ["pointerover", "pointerdown", "focusin"]) {
    root.addEventListener(name, ({target}) => {
      const section = target.closest("section")
      if (section) tellBoard("attention", section.matches(".board"))
    })
  }

  connect(model, (state) => notice.say(state.notice))
  return root
}
