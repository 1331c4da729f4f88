// A link, shown ready to copy. Its styles are in sharing.css.
import {h} from "../part.js"
import {iconButton} from "../icons.js"

/** A link is to what was on screen when it was asked for. `follow(subject)` withdraws it once that has changed. */
export function sharingBox(label, onWithdrawn = () => {}) {
  let shown
  const link = h("input", {type: "text", class: "grow", readonly: true, "aria-label": label})
  const note = h("p", {class: "faint"})
  const box = h("div", {class: "sharing", hidden: true},
    h("div", {class: "row"}, link, iconButton("close", "Close", {onclick: () => { box.hidden = true }})), note)
  box.withdraw = () => {
    box.hidden = true
    onWithdrawn()
  }
  box.follow = (subject) => {
    if (subject !== shown) box.withdraw()
    shown = subject
  }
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
