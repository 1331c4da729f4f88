// One step of a search on a graph, drawn: its nodes and edges, the ways found so far, and the frontier as a table.
import {h, s} from "../../ui/part.js"
import {Replay, short} from "./replay.js"

/**
 * @typedef {[number, number]} Point
 * @typedef {{tail: number, head: number}} Ends
 * @typedef {Ends & {cost: string, shape: "line" | "arrow" | "bent"}} Edge
 * @typedef {{names: string[], points: Point[] | null, edges: Edge[], total: number, start: number, goal: number,
 *   path: number[] | null, flaws: (Ends & {step: number})[], score: string, hName: string, own: boolean, bidirectional: boolean}} Scene
 * @typedef {{number: number, spot: number, g: number, h: number, f: number, parent: number, backward: boolean}} Way
 * @typedef {{centres: Point[], half: Point, labelled: boolean}} Plan `half` is half a node's width and height.
 */

const MOST_NAMED = 60, MOST_ROWS = 40, LONGEST_NAME = 16
const EDGE = 112, GAP = 56, BEND = 30, MARGIN = 16
const SMALLEST_VIEW = [520, 260]

/** @type {WeakMap<Scene, Plan>} */
const plans = new WeakMap()

/** @param {number} value */
const written = (value) => short(value, 2)

/** @param {Scene} scene @param {unknown} _step @param {number} index */
export function graphPicture(scene, _step, index) {
  const replay = Replay.of(scene).seek(index)
  /** @type {Way[]} */
  const open = replay.frontier(MOST_ROWS).map((/** @type {number} */ number) => replay.way(number))
  const arrived = index >= replay.steps - 1 && scene.path
  const scores = scene.score === "f" || scene.score === "h" ? ["g", scene.hName, "f"] : ["g"]
  const count = replay.frontier().length
  const table = {
    caption: count ? `Frontier (${count})` : "Frontier: empty",
    head: scene.own ? ["Node"] : ["Node", ...scores, "Parent", ...scene.bidirectional ? ["From"] : []],
    rows: open.map((way) => scene.own ? [nameOf(scene, way.spot)] : [
      nameOf(scene, way.spot), ...[way.g, way.h, way.f].slice(0, scores.length).map(written),
      way.parent < 0 ? "" : nameOf(scene, way.parent), ...scene.bidirectional ? [way.backward ? "goal" : "start"] : [],
    ]),
    lit: arrived || scene.own ? null : 0,
    fresh: open.flatMap(({number}, row) => replay.born[number] === index ? [row] : []),
  }
  if (!scene.points) return {table, legend: [h("span", {}, "This search is too large to draw.")]}
  if (!plans.has(scene)) plans.set(scene, planOf(scene, scene.points))
  const plan = /** @type {Plan} */ (plans.get(scene))
  return {figure: figureOf(scene, plan, replay, arrived || []), table, legend: graphLegend(scene, plan, index)}
}

/** @param {Scene} scene @param {number} spot */
function nameOf({names}, spot) {
  const letters = [...names[spot]]
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : names[spot]
}

/**
 * Scaled until there is room between the nodes for an edge's cost. A few that nearly coincide may still overlap.
 * @param {Scene} scene @param {Point[]} points @returns {Plan}
 */
function planOf(scene, points) {
  const labelled = points.length <= MOST_NAMED
  const letters = Math.max(...points.map((_, spot) => nameOf(scene, spot).length))
  /** @type {Point} */
  const half = labelled ? [Math.max(scene.score === "f" ? 40 : 28, 5.5 * letters + 8), 23] : [24, 24]
  const lengths = scene.edges.map(({tail, head}) => distance(points[tail], points[head])).filter(Boolean).sort((a, b) => a - b)
  const usual = EDGE / (lengths[lengths.length >> 1] ?? Math.max(1e-9, ...points.map((point) => distance(point, points[0]))))
  const needed = labelled ? points.flatMap(([x, y], spot) => points.slice(0, spot).map(([ox, oy]) =>
    Math.min((2 * half[0] + GAP) / Math.abs(x - ox), (2 * half[1] + GAP) / Math.abs(y - oy)))) : []
  const scale = Math.min(2 * usual, Math.max(usual, ...needed))
  return {centres: points.map(([x, y]) => [(x - points[0][0]) * scale, (y - points[0][1]) * scale]), half, labelled}
}

/** @param {Point} one @param {Point} other */
const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1])

/** @param {Scene} scene @param {Plan} plan @param {Replay} replay @param {number[]} path */
function figureOf(scene, plan, replay, path) {
  /** @type {(Way | null)[]} */
  const ways = plan.centres.map((_, spot) => replay.best[spot] < 0 ? null : replay.way(replay.best[spot]))
  /** @type {Map<string, string>} What each edge is, by its ends. A later entry wins. */
  const roles = new Map()
  for (const way of scene.own ? [] : ways) {
    if (way) roles.set(String(way.backward ? [way.spot, way.parent] : [way.parent, way.spot]), "parent")
  }
  path.slice(1).forEach((spot, before) => roles.set(String([path[before], spot]), "route"))
  const flaws = new Set(scene.flaws.filter(({step}) => step <= replay.at).map(({tail, head}) => String([tail, head])))

  const edges = scene.edges.map((edge) => {
    const directions = [String([edge.tail, edge.head]), ...edge.shape === "line" ? [String([edge.head, edge.tail])] : []]
    const names = directions.flatMap((ends) => [roles.get(ends), flaws.has(ends) && "flaw"]).filter(Boolean)
    return edgeOf(edge, plan, names.join(" "))
  })
  const nodes = ways.map((way, spot) => {
    const state = !way ? "unseen" : way.number === replay.current ? "current" : replay.taken[way.number] > replay.at ? "open" : "closed"
    return nodeOf(scene, plan, spot, state, way)
  })
  const [[left, width], [top, height]] = [0, 1].map((axis) => {
    const values = plan.centres.map((centre) => centre[axis]), low = Math.min(...values), high = Math.max(...values)
    const length = Math.max(SMALLEST_VIEW[axis], high - low + 2 * (plan.half[axis] + (plan.labelled ? 1 : 3) * MARGIN))
    return [(low + high - length) / 2, length]
  })
  const label = `A graph of ${ways.length} nodes, of which ${ways.filter(Boolean).length} have been reached`
  return s("svg", {class: "search graph", viewBox: `${left} ${top} ${width} ${height}`, role: "img", "aria-label": label},
    edges.map(({line}) => line), nodes, edges.map(({tip}) => tip), plan.labelled && edges.map(({cost}) => cost))
}

/** @param {Edge} edge @param {Plan} plan @param {string} roles */
function edgeOf({tail, head, cost, shape}, {centres, half}, roles) {
  const [from, to] = [centres[tail], centres[head]], bend = shape === "bent" ? BEND / (distance(from, to) || 1) : 0
  /** @type {Point} */
  const via = [(from[0] + to[0]) / 2 + (to[1] - from[1]) * bend, (from[1] + to[1]) / 2 - (to[0] - from[0]) * bend]
  const [begin, end] = [from, to].map(([x, y]) => {
    const share = Math.min(1, (half[0] + 2) / Math.abs(via[0] - x), (half[1] + 2) / Math.abs(via[1] - y))
    return [x + (via[0] - x) * share, y + (via[1] - y) * share]
  })
  const angle = Math.atan2(to[1] - via[1], to[0] - via[0]) * 180 / Math.PI
  const along = shape === "arrow" ? 0.42 : 0.5  // clear of the arrow's head
  const [x, y] = [0, 1].map((axis) => bend ? (begin[axis] + 2 * via[axis] + end[axis]) / 4 : begin[axis] + (end[axis] - begin[axis]) * along)
  return {
    line: s("g", {class: `edge ${roles}`}, s("path", {d: bend ? `M${begin}Q${via} ${end}` : `M${begin}L${end}`})),
    tip: shape !== "line" && s("g", {class: `edge ${roles}`},
      s("polygon", {points: "2,0 -13,-7 -13,7", transform: `translate(${end}) rotate(${angle})`})),
    cost: s("text", {class: `weight ${roles}`, x, y: y + 6}, roles.includes("flaw") ? `${cost} !` : cost),
  }
}

/** @param {Scene} scene @param {Plan} plan @param {number} spot @param {string} state @param {Way | null} way */
function nodeOf(scene, {centres, half: [across, down], labelled}, spot, state, way) {
  const sum = !way || scene.own ? "" : sumOf(scene, way)
  const end = spot === scene.start ? "start" : spot === scene.goal && "goal"
  return s("g", {"data-state": state, transform: `translate(${centres[spot]})`},
    s("title", {}, `${scene.names[spot]}: ${state} ${sum}`),
    s("rect", {class: state, x: -across, y: -down, width: 2 * across, height: 2 * down, rx: labelled ? 12 : down}),
    labelled && s("text", {class: "name", y: sum ? -1 : 7}, nameOf(scene, spot)),
    labelled && s("text", {class: "sum", y: 16, "font-size": Math.min(14, 3.3 * across / sum.length)}, sum),
    end && s("g", {class: end, transform: labelled ? `translate(0 ${-down - 3})` : `translate(0 ${-down - 20}) scale(3)`},
      s("rect", {class: "tag", x: -21, y: -9, width: 42, height: 15, rx: 7}), s("text", {y: 3}, end)))
}

/** @param {Scene} scene @param {Way} way */
function sumOf({score}, {g, h, f}) {
  if (score === "f") return `${written(g)}+${written(h)}=${written(f)}`
  return written(score === "h" ? h : g)
}

/** @param {Scene} scene @param {Plan} plan @param {number} index */
function graphLegend({score, hName, own, flaws, names, total}, {labelled}, index) {
  /** @param {string} text @param {Element} shape */
  const key = (text, shape) => h("span", {}, s("svg", {class: "search graph", viewBox: "0 0 24 24"}, shape), text)
  /** @param {string} name */
  const box = (name) => s("rect", {class: name, x: 2, y: 2, width: 20, height: 20, rx: 5})
  /** @param {string} name */
  const line = (name) => s("g", {class: `edge ${name}`}, s("path", {d: "M0 12H24"}))
  const numbers = score === "f" ? `g + ${hName} = f` : score === "h" ? hName : "g, the cost so far"
  return [
    key("taken now", box("current")), key("open", box("open")), key("closed", box("closed")),
    !own && key("best way so far", line("parent")), key("path", line("route")),
    flaws.some(({step}) => step <= index) && key("h is not consistent", line("flaw")),
    labelled && !own && h("span", {}, `Numbers: ${numbers}`),
    names.length < total && h("span", {}, `Only ${names.length} of ${total.toLocaleString("en")} nodes are drawn.`),
  ].filter(Boolean)
}
