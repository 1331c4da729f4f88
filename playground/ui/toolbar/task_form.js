// The part of the Link box in which a teacher types a task.
import {h} from "../part.js"
import {button} from "../icons.js"

/**
 * @param {(task: string) => void} link asks for a link with this task
 * @param {(task: string) => void} addLevel adds it to the visitor's pack
 * @returns {HTMLFormElement & {limit: (characters: number) => void}}
 */
export function taskForm(link, addLevel) {
  const text = h("input", {type: "text", class: "grow", required: true, pattern: ".*\\S.*", title: "What the student is to do", placeholder: "Win in five taps", "aria-label": "Task"})
  const note = h("p", {class: "faint"})
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault()
    link(text.value)
  }
  const form = h("form", {class: "task-form", onsubmit},
    h("div", {class: "row"}, text, button("flag", "Make a task", {type: "submit"}), button("tiles", "Add to my pack", {onclick: () => addLevel(text.value)})), note)
  form.limit = (/** @type {number} */ characters) => {
    note.textContent = `A task starts here and shows your text, of up to ${characters} characters. Its rules and hints are locked.`
  }
  return form
}
