// The editor of a game that has none of its own: its start, as text.
import {h} from "../part.js"
import {editor} from "./editor.js"

const TYPING_PAUSE_MS = 300

export const render = editor(() => {
  const text = h("textarea", {class: "written", spellcheck: "false", autocapitalize: "off"})
  const sheet = h("label", {class: "sheet"}, h("b", {}, "The position, as JSON"), text)
  /** Set while what was typed is newer than the draft. @type {number | undefined} */
  let typing
  return ({draft, edit}) => {
    const commit = () => {
      clearTimeout(typing)
      typing = undefined
      edit(() => text.value)
    }
    if (typing === undefined && text.value !== draft) text.value = draft
    text.onchange = commit
    text.oninput = () => {
      clearTimeout(typing)
      typing = setTimeout(commit, TYPING_PAUSE_MS)
    }
    return sheet
  }
})
