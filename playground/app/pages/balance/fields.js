// Controls that follow the lab's state.
import {h} from "../../../ui/part.js"

/**
 * @param {HTMLSelectElement & {filled?: string}} select
 * @param {string[] | Record<string, string>} options
 * @param {string} value
 */
export function fill(select, options, value) {
  const entries = Array.isArray(options) ? options.map((name) => [name, name]) : Object.entries(options)
  if (select.filled !== String(entries)) select.replaceChildren(...entries.map(([key, text]) => h("option", {value: key}, text)))
  select.filled = String(entries)
  select.value = value
}

/**
 * What is being typed is left alone.
 * @param {HTMLInputElement} input
 * @param {string} value
 */
export function follow(input, value) {
  if (!input.matches(":focus")) input.value = value
}
