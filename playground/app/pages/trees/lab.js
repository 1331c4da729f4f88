import {connect, h, sender} from "../../../ui/part.js"
import {button} from "../../../ui/icons.js"
import {keepKeys, noticeBox, projectorButton, watchKernel} from "../../../ui/frame.js"
import {pageMenu} from "../../../ui/toolbar/menu.js"
import {sharingBox} from "../../../ui/toolbar/sharing.js"

/**
 * @typedef {{title: string, text: string | null, examples: Record<string, string>, searches: string[], sides: string[],
 *   address: string | null, links: Record<string, string> | null, quiz: boolean, error: string}} LabState
 */

/** @param {{model: any}} context */
export function render({model}) {
  const root = h("div", {class: "frame"})
  /** @type {((state: LabState) => void) | undefined} */ let update
  connect(model, (/** @type {LabState} */ state) => (update ??= buildLab(root, model, state))(state))
  return root
}

/** @param {HTMLElement} root @param {any} model @param {LabState} first */
function buildLab(root, model, {title, text, examples, searches, links}) {
  const send = sender(model), notice = noticeBox(), sharing = sharingBox("Link to this tree")
  let quizzing = false
  const search = () => send("search", {text: text === null ? null : typed.value, left: choosers[0].value, right: choosers[1].value})
  const typed = h("input", {type: "text", class: "grow", spellcheck: "false", "aria-label": "The tree, as nested lists", value: text})
  const choosers = [searches, [...searches, "none"]].map((names) =>
    h("select", {onchange: search}, names.map((name) => h("option", {}, name))))
  const example = h("select", {"aria-label": "Examples", onchange: () => { typed.value = example.value; example.value = ""; search() }},
    h("option", {value: "", hidden: true}, "Examples"), Object.entries(examples).map(([name, value]) => h("option", {value}, name)))
  const link = button("link", "Link", {hidden: !links, onclick: () => sharing.offer(location.href, `It opens this tree, with these searches${quizzing ? ", as a quiz" : ""}.`)})
  const error = h("p", {class: "error", role: "alert"})
  const sides = ["left", "right"].map((side) => h("section", {"aria-label": `The ${side} search`}, model.get_child(side)))
  const onsubmit = (/** @type {Event} */ event) => { event.preventDefault(); search() }

  root.classList.toggle("served", Boolean(links))
  root.append(h("div", {class: "trees"},
    h("header", {class: "row"}, h("h1", {class: "grow"}, title),
      h("label", {class: "row"}, "Search", choosers[0]), h("label", {class: "row"}, "beside", choosers[1]),
      link, pageMenu(links ?? {}), projectorButton(root, Boolean(links)), sharing),
    h("form", {class: "row", hidden: text === null, onsubmit}, typed, h("button", {class: "primary"}, "Draw"), example),
    error, h("div", {class: "sides"}, sides)), notice)
  root.addEventListener("quiz", (/** @type {Event} */ event) => send("quiz", /** @type {CustomEvent} */ (event).detail))
  keepKeys(root)
  if (!links) watchKernel(root, model, notice)

  return (/** @type {LabState} */ state) => {
    quizzing = state.quiz
    error.textContent = state.error
    typed.setAttribute("aria-invalid", Boolean(state.error))
    choosers.forEach((chooser, n) => { chooser.value = state.sides[n] ?? "none" })
    sides[1].hidden = state.sides.length < 2
    sharing.follow(state.address)
    if (links && state.address) history.replaceState(history.state, "", state.address)
  }
}
