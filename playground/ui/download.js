// Saving a file that Python has sent as text.
import {h} from "./part.js"

export function download({name, file}) {
  const href = URL.createObjectURL(new Blob([file], {type: "application/octet-stream"}))
  h("a", {href, download: name}).click()
  setTimeout(() => URL.revokeObjectURL(href), 60000)
}
