// Small things that several screens show.
import {h, s, setAttributes} from "../../../../ui/part.js"
import {button, icon} from "../../../../ui/icons.js"
import {toyCar} from "../../../../games/carjam/view/art.js"

export const candy = (tint, name, label, onclick, attributes) =>
  button(name, label, {class: `candy ${tint}`, onclick, ...attributes})

/** Add a price to a button. */
export function priced(element, name, text) {
  element.append(" ", h("small", {class: "price"}, icon(name), text))
  return element
}
export const forAnAd = (element) => priced(element, "film", "Ad")
export const forStamina = (element) => priced(element, "bolt", ["1", h("span", {class: "spoken"}, " stamina")])

/** Somebody's name: always text, and in its own direction. */
export const named = (name) => h("bdi", {class: "named"}, name)

export const plural = (count, noun, many = `${noun}s`) => `${count} ${count === 1 ? noun : many}`
export const figure = (number) => String(number).replace("-", "−")
export const signed = (number) => number < 0 ? figure(number) : `+${number}`
export const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`

export const starRow = (count) => h("span", {class: "stars", role: "img", "aria-label": `${count} of 3 stars`},
  [1, 2, 3].map((n) => h("span", {class: n <= count && "earned"}, icon("star"))))

export const roundTitle = ({mode, level}) => ({level: `Level ${level}`, race: "PK race", challenge: "Challenge"})[mode]

/** Redraws only when what it shows has changed, so that focus and selections last. */
export function redrawn(element, read, draw) {
  let drawn
  function update() {
    const value = read(), text = JSON.stringify([value])
    if (text !== drawn) element.replaceChildren(...[draw(value)].flat().filter(Boolean))
    drawn = text
  }
  return {element, update}
}

/** Calls back several times a second with the time since the server last spoke, while the element is shown. */
export function ticking(app, element, show) {
  const tick = () => app.state && show((performance.now() - app.heardAt) / 1000)
  let wasShown = false
  const timer = setInterval(() => {
    if (wasShown && !element.isConnected) return clearInterval(timer)
    wasShown = element.isConnected
    tick()
  }, 200)
  return tick
}

export function staminaMeter(app, onclick) {
  const count = h("b"), next = h("span", {class: "next"})
  const element = h("button", {type: "button", class: "stamina", title: "Stamina", onclick},
    icon("bolt"), h("span", {class: "spoken"}, "Stamina"), count, next)
  const update = ticking(app, element, (since) => {
    const {points, most, next: seconds} = app.state.stamina
    count.textContent = `${points}/${most}`
    next.textContent = seconds === null ? "Full" : `+1 in ${minutes(Math.ceil(Math.max(0, seconds - since)))}`
  })
  return {element, update}
}

/** A road along which a car drives to the flag. */
export function track(label, color, total) {
  const count = h("span", {class: "count"})
  const road = h("div", {class: "road", role: "progressbar", "aria-label": `${label.textContent}: aboard`, "aria-valuemax": total},
    h("span", {class: "racer"}, toyCar(color)), icon("flag"))
  return {
    element: h("div", {class: "track"}, h("div", {class: "row"}, h("b", {class: "grow"}, label), count), road),
    show(remaining) {
      count.textContent = `${total - remaining} / ${total}`
      setAttributes(road, {"aria-valuenow": total - remaining, style: `--done: ${1 - remaining / total}`})
    },
  }
}

/** Text to pass on, with a button that copies it. */
export function copyable(label, text) {
  const field = h("input", {type: "text", class: "grow", readonly: true, value: text, "aria-label": label, onfocus: () => field.select()})
  return h("div", {class: "row"}, field, copyButton(field, `Copy ${label.toLowerCase()}`))
}

export function copyButton(field, label) {
  const copy = candy("blue", "copy", "Copy", async () => {
    field.select()
    // There is no clipboard on a plain http address other than localhost.
    const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false) ?? document.execCommand("copy")
    copy.lastChild.textContent = copied ? "Copied" : "Selected"
  }, {"aria-label": label})
  return copy
}

const ROBOTS = [[2.3, "Trundle"], [1.7, "Scoot"], [1.25, "Zippy"], [0, "Turbo"]]
export const robotName = (pace) => ROBOTS.find(([slowest]) => pace >= slowest)[1]

export const robot = () => s("svg", {viewBox: "-50 -52 100 104", class: "avatar", "aria-hidden": "true"},
  s("g", {stroke: "#1f2a44", "stroke-width": 3, "stroke-linejoin": "round", "stroke-linecap": "round"},
    s("path", {d: "M0-32v-9M-24 14l-12 12M24 14l12 12M-12 36v8M12 36v8", "stroke-width": 6}),
    s("circle", {cy: -44, r: 5, fill: "#e5383b"}),
    s("rect", {x: -24, y: 6, width: 48, height: 32, rx: 9, fill: "#8740d8"}),
    s("rect", {x: -32, y: -33, width: 64, height: 43, rx: 15, fill: "#dfe3ee"}),
    s("rect", {x: -24, y: -25, width: 48, height: 27, rx: 10, fill: "#1f2a44"}),
    s("path", {d: "M-16-12q5-8 10 0M6-12q5-8 10 0M-4-5q4 3 8 0", fill: "none", stroke: "#74dcf5"})),
  s("text", {y: 30, fill: "#fff", "font-size": 17, "font-weight": 800, "text-anchor": "middle"}, "AI"))
