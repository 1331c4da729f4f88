// Files on their way from Python and to it.
import {h} from "../part.js"

export function download({name, file}) {
  const href = URL.createObjectURL(new Blob([file], {type: "application/octet-stream"}))
  h("a", {href, download: name}).click()
  setTimeout(() => URL.revokeObjectURL(href), 60000)
}

/** Calls `offer` with the file in Base64. One over the limit goes empty, for Python to refuse by its size. */
export function upload(file, limit, offer) {
  const send = (content) => offer({name: file.name, size: file.size, content})
  if (file.size > limit) return send("")
  const reader = new FileReader()
  reader.onloadend = () => send(reader.result?.split(",")[1] ?? "")
  reader.readAsDataURL(file)
}
