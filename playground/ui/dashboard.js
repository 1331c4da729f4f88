import {connect, h} from "./part.js"
import {button, iconButton} from "./icons.js"

const NOTICE_SECONDS = 12

export function render({model}) {
  const area = (name, label) => h("section", {class: name, "aria-label": label}, model.get_child(name))
  const projector = button("projector", "Projector", {"aria-pressed": "false", onclick: () => project(!projecting())})
  const noticeText = h("p")
  const dismiss = () => { notice.hidden = true }
  const notice = h("div", {class: "notice", role: "alert", hidden: true},
    noticeText, iconButton("close", "Dismiss", {onclick: dismiss}))
  const rules = h("div", {class: "side"}, area("rule_panel", "Rules"), area("estimate", "Over many games"))
  for (const name of ["pointerenter", "focusin"]) {
    rules.addEventListener(name, () => model.get_child("estimate").dispatchEvent(new Event("warm")), {once: true})
  }
  const root = h("div", {class: model.served ? "frame served" : "frame"},
    h("div", {class: "layout"},
      h("header", {class: "row"}, h("div", {class: "toolbar grow"}, model.get_child("toolbar")),
        h("div", {class: "sound"}, model.get_child("sound")), projector),
      area("board", "Game"), area("timeline", "Timeline"), area("coach", "Bots"),
      area("stepper", "Stepper"), rules),
    notice)

  const projecting = () => root.classList.contains("projector")
  function project(on) {
    root.classList.toggle("projector", on)
    projector.setAttribute("aria-pressed", String(on))
    if (model.served) return
    // A notebook cell is too small to project. Where full screen is refused, the large type still helps.
    if (on) root.requestFullscreen?.().catch(() => {})
    else if (document.fullscreenElement) document.exitFullscreen()
  }
  root.addEventListener("fullscreenchange", () => document.fullscreenElement || project(false))
  root.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.defaultPrevented) project(false)
    // JupyterLab would take arrows and letters as commands for its cells.
    if (!event.ctrlKey && !event.metaKey && !(event.shiftKey && event.key === "Enter")) event.stopPropagation()
  })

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

  let timer
  connect(model, (state) => {
    noticeText.textContent = state.notice
    notice.hidden = false
    clearTimeout(timer)
    timer = setTimeout(dismiss, NOTICE_SECONDS * 1000)
  })
  return root
}
