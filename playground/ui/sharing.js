// A link, shown ready to copy. Its styles are in sharing.css.
import {h} from "./part.js"
import {iconButton} from "./icons.js"

export function sharingBox(label) {
  const link = h("input", {type: "text", class: "grow", readonly: true, "aria-label": label})
  const note = h("p", {class: "faint"})
  const box = h("div", {class: "sharing", hidden: true},
    h("div", {class: "row"}, link, iconButton("close", "Close", {onclick: () => { box.hidden = true }})), note)
  box.offer = async (address, use) => {
    link.value = address
    note.textContent = use
    box.hidden = false
    link.select()
    // There is no clipboard on a plain http address other than localhost.
    await navigator.clipboard?.writeText(address).then(() => { note.textContent = `Copied. ${use}` }, () => {})
  }
  return box
}
