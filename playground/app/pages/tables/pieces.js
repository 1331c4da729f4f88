// Small things that the tables' scripts share.
import {h} from "../../../ui/part.js"

const THIS_MACHINE = ["localhost", "127.0.0.1", "[::1]"]

export const localOnly = () => THIS_MACHINE.includes(location.hostname) && h("p", {class: "faint small"},
  "This address works only on this machine. For other devices, serve the app on your network, as docs/serving.md shows.")

export const addressOf = (code) => `${location.origin}${location.pathname}?page=table&code=${code}`

/** Make an element's children anew, unless what they show is the same. The focus stays, or moves to a neighbour. */
export function refill(element, shows, children) {
  const text = JSON.stringify(shows)
  if (element.shows === text) return false
  element.shows = text
  const controls = () => [...element.querySelectorAll("button, select, a")]
  const focused = controls().findIndex((control) => control.matches(":focus"))
  const key = controls()[focused]?.dataset.key
  element.replaceChildren(...children().flat().filter(Boolean))
  if (focused >= 0) (controls().find((control) => key && control.dataset.key === key) ?? controls()[focused] ?? controls()[0])?.focus()
  return true
}
