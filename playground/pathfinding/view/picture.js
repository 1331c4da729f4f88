// One step of a search, drawn: open and closed cells, their numbers, parent arrows and the frontier.
import {h, s} from "../../ui/part.js"
import {Replay, short, towards} from "./replay.js"

const SIDE = 60
const MOST_LABELLED = 600  // cells; past this, numbers would be too small to read
const MOST_LISTED = 40

const centre = ([row, col]) => [(col + 0.5) * SIDE, (row + 0.5) * SIDE]

/** `scenery` lets a game draw its own things in place of plain walls. It works in cells of side 1. */
export function searchPicture(scene, step, index, scenery) {
  const {current, open, closed, fresh, last} = standing(scene, index)
  const rows = scene.grid.length, cols = scene.grid[0].length
  const labelled = rows * cols <= MOST_LABELLED
  const tiles = (name, cells) => s("path", {class: name, d: cells.map(tile).join("")})
  const ground = scene.grid.flatMap((line, row) => [...line].map((mark, col) => ({cell: [row, col], mark})))
  const marked = (test) => ground.filter(({mark}) => test(mark)).map(({cell}) => cell)
  const price = ({cell, mark}) => Replay.of(scene).price(cell, mark), costly = labelled ? ground.filter(price) : []
  const shown = open.filter(({number, spot}) => Replay.of(scene).best[spot] === number)
  const known = [...closed, ...shown, ...(current ? [current] : [])]
  const arrived = last && scene.path

  const figure = s("svg", {
    class: "search", viewBox: `-20 -18 ${cols * SIDE + 22} ${rows * SIDE + 20}`, role: "img",
    "aria-label": `${closed.length} closed cells and ${open.length} open`, preserveAspectRatio: "xMidYMin meet",
  },
    tiles("ground", marked((mark) => mark !== "#")),
    tiles("costly", marked((mark) => !"#.1".includes(mark))),
    scenery ? s("g", {transform: `scale(${SIDE})`}, scenery) : tiles("wall", marked((mark) => mark === "#")),
    scene.jumps && s("path", {class: "jump", d: known.filter(({parent}) => parent).map(({cell, parent}) => `M${centre(cell)}L${centre(parent)}`).join("")}),
    tiles("closed", closed.map(({cell}) => cell)),
    tiles("open", shown.map(({cell}) => cell)),
    current && tiles("current", [current.cell]),
    arrived && s("polyline", {class: "path", points: scene.path.map(centre).join(" ")}),
    labelled && scene.grid.map((_, row) => write([row, 0], "axis", -40, 5, row)),
    labelled && [...scene.grid[0]].map((_, col) => write([0, col], "axis", 0, -33, col)),
    landmark("start", scene.start), landmark("goal", scene.goal),
    labelled && costly.map((spot) => write(spot.cell, "cost", 0, 24, `costs ${price(spot)}`, 8.5 / (6 + price(spot).length))),
    labelled && known.filter(({parent}) => parent).map(arrow),
    labelled && !scene.own && known.flatMap((node) => numbers(node, scene.score)))

  const listed = open.slice(0, MOST_LISTED)
  const table = !scene.own && {
    caption: open.length ? `Frontier (${open.length})` : "Frontier: empty",
    head: scene.score ? ["Cell", "g", scene.hName, "f"] : ["Cell", "g"],
    rows: listed.map(({cell, g, h, f}) => [`(${cell.join(", ")})`, ...(scene.score ? [g, h, f] : [g]).map((value) => short(value))]),
    lit: arrived ? null : 0,
    fresh: listed.flatMap((node, place) => fresh.has(node) ? [place] : []),
  }
  return {figure, table, legend: legendOf(scene)}
}

/** Where the search stood after this expansion. */
function standing(scene, index) {
  const replay = Replay.of(scene).seek(index)
  const open = replay.frontier().map((number) => replay.node(number))
  const closed = [...replay.best].filter((number) => number >= 0 && replay.taken[number] < index)
  return {
    current: replay.steps ? replay.node(replay.current) : null, open, closed: closed.map((number) => replay.node(number)),
    fresh: new Set(open.filter(({number}) => replay.born[number] === index)), last: index >= replay.steps - 1,
  }
}

const tile = ([row, col]) => `M${col * SIDE + 3} ${row * SIDE + 3}h${SIDE - 6}v${SIDE - 6}h${6 - SIDE}z`

function write(cell, name, right, down, text, scale = 1) {
  const [x, y] = centre(cell)
  return s("text", {class: name, transform: `translate(${x + right} ${y + down}) scale(${Math.min(1, scale)})`}, text)
}

function numbers({cell, g, h, f}, scored) {
  const middle = short(scored ? f : g), corners = 4.6 / (short(g) + short(h)).length
  if (!scored) return [write(cell, "f", 0, 8, middle, 3.4 / middle.length)]
  return [write(cell, "g", -24, -12, short(g), corners), write(cell, "h", 24, -12, short(h), corners), write(cell, "f", 0, 12, middle, 3.4 / middle.length)]
}

function landmark(name, cell) {
  const [x, y] = centre(cell)
  return s("g", {class: name, transform: `translate(${x} ${y})`},
    s("rect", {x: -28, y: -28, width: 56, height: 56, rx: 4}),
    s("rect", {class: "tag", x: -28, y: 16, width: 56, height: 13}), s("text", {y: 27}, name))
}

/** On the edge between a cell and its parent, pointing at the parent. */
function arrow({cell, parent}) {
  const [x, y] = centre(cell), [px, py] = centre(towards(cell, parent))
  const angle = Math.atan2(py - y, px - x) * 180 / Math.PI
  return s("path", {class: "arrow", d: "M-5 -6L6 0L-5 6z", transform: `translate(${(x + px) / 2} ${(y + py) / 2}) rotate(${angle})`})
}

function legendOf({score, own, hName}) {
  const key = (text, shape) => h("span", {}, s("svg", {class: "search", viewBox: "0 0 60 60"}, shape), text)
  const square = (name) => s("path", {class: name, d: tile([0, 0])})
  return [
    key("taken now", square("current")), key("open", square("open")), key("closed", square("closed")),
    ...own ? [] : [key("to its parent", s("path", {class: "arrow", d: "M10 8L54 30L10 52z"})),
      h("span", {}, score ? `Top left g: cost so far. Top right ${hName}: estimate to go. Middle: f.` : "Numbers are g, the cost so far.")],
  ]
}
