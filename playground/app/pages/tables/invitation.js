// The code and the link, large enough for a projector.
import {h} from "../../../ui/part.js"
import {button} from "../../../ui/icons.js"
import {addressOf, localOnly} from "./pieces.js"

export function invitation() {
  const code = h("p", {class: "code huge"})
  const link = h("input", {type: "text", class: "grow", readonly: true, "aria-label": "Link to this table", onfocus: () => link.select()})
  const learn = h("a", {target: "_blank"}, "Learn to play in another tab")

  /** A plain http address other than localhost has no clipboard, so there the link is offered to copy by hand. */
  function copier() {
    const control = button("link", "Copy link", {onclick: async () => {
      try {
        await navigator.clipboard.writeText(link.value)
        control.lastChild.textContent = "Copied"
        setTimeout(() => { control.lastChild.textContent = "Copy link" }, 2000)
      } catch {
        prompt("Copy this link:", link.value)
      }
    }})
    return control
  }

  const element = h("div", {class: "invitation"},
    h("p", {class: "faint"}, "Send the link, or have people choose “Play together” on the front page, and type"), code,
    h("div", {class: "row"}, link, copier()),
    localOnly(),
    h("p", {}, "New to this? ", learn, "."))
  return {element, copier, show(state) {
    code.textContent = state.code
    if (link.value !== addressOf(state.code)) link.value = addressOf(state.code)
    learn.href = `?page=${state.game}`
  }}
}
