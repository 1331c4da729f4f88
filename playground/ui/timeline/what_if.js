// The form that plays the same moves again under another rule.
import {h} from "../part.js"

/** @typedef {{name: string, label: string, value: string, choices: string[]}} RuleChoice */

/**
 * @param {(action: string, details?: object) => void} send
 * @returns {HTMLFormElement & {show: (rules: RuleChoice[], midway: boolean) => void}}
 */
export function whatIfForm(send) {
  /** @type {RuleChoice[]} */
  let rules = []
  let value = h("input")
  const offerValue = () => {
    const {choices, value: now} = rules[rule.selectedIndex]
    const control = choices.length
      ? h("select", {"aria-label": "Its value"}, choices.map((choice) => h("option", {}, choice)))
      : h("input", {type: "text", "aria-label": "Its value"})
    control.value = choices.find((choice) => choice !== now) ?? now
    value.replaceWith(control)
    value = control
  }
  const rule = h("select", {"aria-label": "Rule to change", onchange: offerValue})
  const from = h("select", {"aria-label": "Where it changes"}, h("option", {}, "from the deal"), h("option", {}, "from here"))
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault()
    send("what_if", {name: rules[rule.selectedIndex].name, text: value.value, here: from.selectedIndex === 1})
  }
  const form = h("form", {class: "row what-if", onsubmit},
    h("b", {}, "The same moves with"), rule, value, from, h("button", {type: "submit", class: "primary"}, "Try it"))

  form.show = (/** @type {RuleChoice[]} */ next, /** @type {boolean} */ midway) => {
    rules = next
    form.hidden = !rules.length
    from.hidden = !midway
    if (!midway) from.selectedIndex = 0
    if (!rules.length || rule.children.length) return
    rule.append(...rules.map(({label}) => h("option", {}, label)))
    offerValue()
  }
  return form
}
