// The review: a button until it is opened, then the chart with the findings and a list of the mistakes.
import {connect, h, sender} from "../part.js"
import {button, iconButton} from "../icons.js"
import {sharingBox} from "../toolbar/sharing.js"

/**
 * @typedef {[number, string][]} Choices
 * @typedef {{chart: string, measure: string, findings: string[], running: boolean, outdated: boolean, seat: number, seats: Choices,
 *   mistakes: Choices, chosen: number | null, lines: {one: number, other: number} | null}} Shown
 * @typedef {{offered: boolean, over: boolean, review?: Shown}} State
 */

/** Left alone while its options stay the same, so that an open list stays open.
 * @param {HTMLSelectElement} select @param {Choices} choices @param {number} value */
function fill(select, choices, value) {
  const key = JSON.stringify(choices)
  if (select.dataset.choices !== key) {
    select.dataset.choices = key
    select.replaceChildren(...choices.map(([number, text]) => h("option", {value: number, hidden: number < 0}, text)))
  }
  select.value = String(value)
}

/** @param {{model: any}} context */
export function render({model}) {
  const send = sender(model)
  /** @type {Shown | undefined} */ let review
  let asked = false  // an answer reaches every view of this pane, but only one of them asked

  const open = button("look", "Review", {title: "Which moves gave something away?", onclick: () => send("open")})
  const findings = h("p", {class: "findings grow", role: "status", tabindex: 0})
  const seats = h("select", {"aria-label": "Whose chart", onchange: () => send("open", {seat: +seats.value})})
  const mistakes = h("select", {class: "grow", "aria-label": "Mistakes", onchange: () => send("go", {ply: +mistakes.value})})
  const previous = iconButton("back", "Previous mistake", {"data-repeats": true, onclick: () => turn(-1)})
  const next = iconButton("forward", "Next mistake", {"data-repeats": true, onclick: () => turn(1)})
  const list = h("div", {class: "row grow list"}, previous, mistakes, next)
  const task = button("flag", "Make a task of this", {onclick: () => {
    asked = true
    send("task", {address: location.origin + location.pathname})
  }})
  const compare = button("swap", "Compare the two lines", {class: "primary", onclick: () => tellDashboard("compare", review?.lines)})
  const stop = button("pause", "Stop", {onclick: () => send("stop")})
  const again = button("reset", "Review this line", {onclick: () => send("open", {seat: review?.seat})})
  const close = iconButton("close", "Close the review", {onclick: () => send("close")})
  const sharing = sharingBox("Link to the task")
  const measure = h("b")
  const key = h("p", {class: "key faint"}, measure, seats,
    h("span", {class: "mistake"}, "mistake"), h("span", {class: "luck"}, "luck"), h("span", {class: "rule"}, "rule change"))
  const verdict = h("div", {class: "verdict"}, h("div", {class: "row top"}, findings, close),
    h("div", {class: "row actions"}, list, task, compare, again, stop))
  const pane = h("div", {class: "pane"}, h("div", {class: "prospects"}, key, model.get_child("chart")), verdict)
  const root = h("div", {class: "review"}, open, pane)

  /** @param {string} name @param {unknown} detail */
  const tellDashboard = (name, detail) => root.dispatchEvent(new CustomEvent(name, {detail, bubbles: true, composed: true}))

  /** Round and round, so that one button reaches them all. @param {1 | -1} way */
  function turn(way) {
    if (!review) return
    const plies = review.mistakes.map(([ply]) => ply), at = plies.indexOf(review.chosen ?? -1)
    send("go", {ply: plies.at(at < 0 ? Math.min(way, 0) : (at + way) % plies.length)})
  }

  /** @param {Event} event */
  function picked(event) {
    const {chart, pick} = /** @type {CustomEvent} */ (event).detail
    if (chart === review?.chart) send("go", {ply: pick})
  }
  document.addEventListener("playground-pick", picked)
  model.on("remove", () => document.removeEventListener("playground-pick", picked))

  model.on("msg:custom", (/** @type {{link: string, served: boolean, tried?: boolean}} */ {link, served, tried}) => {
    if (tried) {
      tellDashboard("tried", null)  // on a phone, the board is out of sight of the stepper
      return
    }
    const use = served ? "It opens just before this mistake, with the rules and hints locked." : "Open it with pg.load(link)."
    if (asked) verdict.appendChild(sharing).offer(link, use)
    asked = false
  })

  /** @param {Shown} shown @param {boolean} offered */
  function show(shown, offered) {
    const [first, ...others] = shown.findings
    if (findings.textContent !== shown.findings.join(" ")) {
      findings.replaceChildren(h("b", {}, first), ...others.map((text) => ` ${text}`))
    }
    findings.setAttribute("aria-busy", String(shown.running))
    measure.textContent = shown.measure
    fill(seats, shown.seats, shown.seat)
    fill(mistakes, [[-1, "Go to a mistake"], ...shown.mistakes], shown.chosen ?? -1)
    seats.hidden = shown.seats.length < 2
    list.hidden = !shown.mistakes.length
    task.hidden = shown.chosen === null || !!shown.lines
    compare.hidden = !shown.lines
    again.hidden = !shown.outdated || !offered
    stop.hidden = !shown.running
  }

  connect(model, (/** @type {State} */ state) => {
    const toggled = !review !== !state.review, focused = root.matches(":focus-within")
    sharing.follow(state.review?.chosen)
    review = state.review
    open.hidden = !!review || !state.offered
    open.classList.toggle("primary", state.over)
    pane.hidden = !review
    if (review) show(review, state.offered)
    // The dashboard gives an open review a row of its own.
    if (root.isConnected) tellDashboard("review", !!review)
    else requestAnimationFrame(() => tellDashboard("review", !!review))
    if (toggled && focused) (review ? findings : open).focus()
  })
  return root
}
