// Shows each picture of a tree in the place of the last, and finds the way between its nodes.
import {reducedMotion} from "../part.js"

const GLIDE_MS = 220

/** @param {Element} canvas @returns {SVGGElement[]} row by row, from left to right */
const nodesOn = (canvas) => [.../** @type {NodeListOf<SVGGElement>} */ (canvas.querySelectorAll(".node"))]

/** @param {SVGGElement} node */
function placeOfNode(node) {
  const {e: x, f: y} = node.transform.baseVal[0].matrix
  return `translate(${x}px, ${y}px)`
}

/** @param {string} key */
const parentKey = (key) => key.split(".").slice(0, -1).join(".")

/** Nodes glide from where they were, and new ones out of their parents. @param {HTMLElement} canvas @param {string} svg */
export function showTree(canvas, svg) {
  const before = new Map(nodesOn(canvas).map((node) => [node.dataset.node ?? "", placeOfNode(node)]))
  canvas.innerHTML = svg  // Python has escaped whatever a user wrote
  for (const node of reducedMotion() ? [] : nodesOn(canvas)) {
    const key = node.dataset.node ?? "", to = placeOfNode(node), from = before.get(key) ?? before.get(parentKey(key))
    if (!from || from === to) continue
    node.animate({transform: [from, to]}, {duration: GLIDE_MS, easing: "ease-out"})
    canvas.querySelector(`.edge[data-to="${key}"]`)?.animate({opacity: [0, 0, 1]}, 1.4 * GLIDE_MS)
  }
  keepInSight(canvas)
}

/** Scrolls only the canvas, never the page. @param {HTMLElement} canvas */
function keepInSight(canvas) {
  const nodes = nodesOn(canvas), svg = canvas.querySelector("svg")
  const node = nodes.find((each) => each.dataset.selected) ?? nodes.find((each) => each.dataset.current)
  if (!node || !svg) return
  const {e: x, f: y} = node.transform.baseVal[0].matrix, scale = svg.clientWidth / svg.viewBox.baseVal.width
  /** @param {number} now @param {number} at @param {number} side @param {number} after */
  const scrolled = (now, at, side, after) => Math.min(Math.max(now, (at + after) * scale - side), (at - 45) * scale)
  canvas.scrollTo(scrolled(canvas.scrollLeft, x, canvas.clientWidth, 70), scrolled(canvas.scrollTop, y, canvas.clientHeight, 100))
}

/** The node that an arrow key leads to. @param {HTMLElement} canvas @param {string} key @param {string} arrow */
export function neighbourOf(canvas, key, arrow) {
  if (canvas.querySelector("[data-plane]")) return neighbourOnAPlane(nodesOn(canvas), key, arrow)
  const keys = nodesOn(canvas).map((node) => node.dataset.node ?? "")
  if (arrow === "ArrowUp") return parentKey(key)
  if (arrow === "ArrowDown") return keys.find((other) => other && parentKey(other) === key)
  const row = keys.filter((other) => other && other.split(".").length === key.split(".").length)
  return key && row[row.indexOf(key) + (arrow === "ArrowLeft" ? -1 : 1)] || key
}

/** The nearest node that way, where nodes are no tree. @param {SVGGElement[]} nodes @param {string} key @param {string} arrow */
function neighbourOnAPlane(nodes, key, arrow) {
  const places = new Map(nodes.map((node) => [node.dataset.node ?? "", node.transform.baseVal[0].matrix])), from = places.get(key)
  const [x, y] = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1]}[arrow] ?? [0, 1]
  const ahead = [...places].map(([other, {e, f}]) => {
    const right = e - (from?.e ?? 0), down = f - (from?.f ?? 0)
    return {other, along: right * x + down * y, aside: Math.abs(right * y - down * x)}
  }).filter(({along}) => along > 0)
  return ahead.sort((a, b) => a.along + 3 * a.aside - b.along - 3 * b.aside)[0]?.other ?? key
}
