import {connect, h, sender} from "../part.js"
import {button, icon} from "../icons.js"

/** @typedef {{text: string | null, won?: boolean, verdict?: string, begun?: boolean}} TaskState */

/** @param {{model: any}} part */
export function render({model}) {
  const text = h("p", {class: "grow"})
  const verdict = h("b", {role: "status"})
  const restart = button("reset", "Start again", {onclick: () => sender(model)("restart")})
  const banner = h("div", {class: "row task", role: "group", "aria-label": "What to do", hidden: true},
    h("b", {class: "row", title: "The rules and the hints are locked"}, icon("flag"), "Task"), text, verdict, restart)

  connect(model, (/** @type {TaskState} */ state) => {
    banner.hidden = state.text === null
    banner.classList.toggle("won", Boolean(state.won))
    text.textContent = state.text
    verdict.replaceChildren(...(state.won ? [icon("cup")] : []), state.verdict ?? "")
    restart.setAttribute("aria-disabled", !state.begun)
  })
  return h("div", {}, banner)
}
