// What every whole page has around its parts: a notice, projector mode, its own keys, and a watch on Python.
import {h, sender} from "./part.js"
import {whyNotLive} from "./hosts.js"
import {button, iconButton} from "./icons.js"

const NOTICE_SECONDS = 12
const PING_SECONDS = 1, SILENT_SECONDS = 4
const SILENT = "Python does not answer. If a cell is still running, wait for it. Otherwise, run this cell again."

/** `notice.say(text)` shows a sentence over the page for a while. An empty one takes it away. */
export function noticeBox() {
  let timer
  const text = h("p")
  const dismiss = () => { notice.hidden = true }
  const notice = h("div", {class: "notice", role: "alert", hidden: true}, text, iconButton("close", "Dismiss", {onclick: dismiss}))
  notice.say = (sentence) => {
    text.textContent = sentence
    notice.hidden = !sentence
    clearTimeout(timer)
    timer = setTimeout(dismiss, NOTICE_SECONDS * 1000)
  }
  return notice
}

/** The button that gives `root` the class "projector". Escape takes it off. */
export function projectorButton(root, served) {
  const projector = button("projector", "Projector", {"aria-pressed": "false", onclick: () => project(!root.matches(".projector"))})
  function project(on) {
    root.classList.toggle("projector", on)
    projector.setAttribute("aria-pressed", on)
    if (served) return
    // A notebook cell is too small to project. Where full screen is refused, the large type still helps.
    if (on) root.requestFullscreen?.().catch(() => {})
    else if (document.fullscreenElement) document.exitFullscreen()
  }
  root.addEventListener("fullscreenchange", () => document.fullscreenElement || project(false))
  root.addEventListener("keydown", (event) => event.key === "Escape" && !event.defaultPrevented && project(false))
  return projector
}

/** JupyterLab would take arrows and letters as commands for its cells. It still gets its shortcuts. */
export function keepKeys(root) {
  root.addEventListener("keydown", (event) => {
    const shortcut = event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter")
    if (!shortcut) event.stopPropagation()
  })
}

/** A reopened notebook draws its last picture, which looks alive. So after a click, ask whether Python is there. */
export function watchKernel(root, model, notice) {
  let waiting
  root.addEventListener("click", () => {
    waiting ??= setTimeout(() => {
      waiting = setTimeout(() => { waiting = null; notice.say(whyNotLive() || SILENT) }, SILENT_SECONDS * 1000)
      sender(model)("ping")
    }, PING_SECONDS * 1000)
  })
  model.on("msg:custom", ({pong}) => {
    if (!pong) return
    clearTimeout(waiting)
    waiting = null
    if (notice.textContent.startsWith(SILENT)) notice.hidden = true
  })
}
