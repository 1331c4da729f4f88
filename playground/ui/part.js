// What every part's script needs: its line to Python, and a way to make elements.
import {dropSecondClicks} from "./double_click.js"

/** Call `draw` with every state that Python sends, starting with the present one. */
export function connect(model, draw) {
  let shown = 0
  const update = () => {
    if (!model.state) return
    const [number, state] = JSON.parse(model.state)
    if (number <= shown) return  // an older state may have been overtaken on the way
    shown = number
    draw(state)
  }
  model.on("state", update)
  update()
  sender(model)("mount", {number: shown})
}

export const sender = (model) => (action, details = {}) => model.send_msg({do: action, with: details})

/** An element. Children that are strings stay text, whoever wrote them. */
export function h(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children)
}

export function s(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children)
}

function filled(element, attributes, children) {
  setAttributes(element, attributes)
  element.append(...children.flat().filter((child) => child != null && child !== false))
  return element
}

/** Set attributes and `on...` listeners. Null, undefined and false remove an attribute. */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value)
    else if (value == null || value === false) element.removeAttribute(name)
    else element.setAttribute(name, value === true ? "" : value)
  }
}

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches

const KEY_PAUSE_MS = 350

/** A range input that commits once for a drag or a run of key presses, and that new states leave alone till then. */
export function slider(attributes, commit = () => {}) {
  const input = h("input", {type: "range", ...attributes})
  let held = false, keyed = false, timer, before, scrolled = false
  const release = () => { held = keyed = false }
  input.addEventListener("pointerdown", () => { held = true; keyed = scrolled = false; before = input.value })
  input.addEventListener("keydown", () => { keyed = true; scrolled = false })
  input.addEventListener("pointerup", release)
  // A finger that lands on the track moves the thumb, even if it only meant to scroll the page.
  input.addEventListener("pointercancel", () => {
    release()
    scrolled = true
    if (input.value === before) return
    input.value = before
    input.dispatchEvent(new Event("input"))
  })
  input.addEventListener("change", () => {
    if (scrolled) return void (scrolled = false)
    const finish = () => { release(); commit(+input.value) }
    clearTimeout(timer)
    held = keyed
    if (keyed) timer = setTimeout(finish, KEY_PAUSE_MS)
    else finish()
  })
  input.follow = (value) => { if (!held) input.value = value }
  return input
}

// Bokeh 3.9 throws if a resize has it measure a new figure that it has not yet laid out.
const plotView = globalThis.Bokeh?.require("models/plots/plot").PlotView.prototype
if (plotView && !Object.hasOwn(plotView, "measure_layout")) {
  const measure = plotView.measure_layout
  plotView.measure_layout = function () {
    if (!this.layout) this.update_layout()
    measure.call(this)
  }
}

// Once for a page, however many parts it has. In a notebook, they follow its theme.
if (!document.getElementById("playground-scheme")) {
  dropSecondClicks()
  document.head.append(h("style", {id: "playground-scheme"}, `
    body[data-jp-theme-light="true"], body.vscode-light { --scheme: light; }
    body[data-jp-theme-light="false"], body.vscode-dark { --scheme: dark; }`))
}
