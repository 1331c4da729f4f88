// The pieces, in two crafts. Kinds differ in shape as well as colour. Each is drawn in a cell of side 100.
import {s} from "../../../ui/part.js"
import {drawings, elementsOf} from "../../../ui/drawings.js"
import EEL_ART from "../art.json"
import EEL_PIECES from "../pieces.svg"

const FILLS = EEL_ART.fills

// An outline, the details drawn on it, and what it depicts.
export const CRAFTS = EEL_ART.crafts

// The board and the stepper are separate scripts, and both draw in the chosen craft.
export const CHOSEN = globalThis[Symbol.for("playground.eel")] ??= {craft: "Furnishing"}

export const PIECE_NAMES = {".": "empty", "*": "Bucket", "#": "Immovable", O: "Hole"}

const eelDrawing = drawings(EEL_PIECES)

export function piece(kind, craft = CHOSEN.craft) {
  if (kind in PIECE_NAMES) return s("g", {}, elementsOf(eelDrawing(PIECE_NAMES[kind], FILLS)))
  const [outline, details] = CRAFTS[craft][kind]
  return s("g", {}, elementsOf(eelDrawing("material", {outline, details, fill: FILLS[kind]})))
}

export const centreOf = (cell, size) => [100 * (cell % size) + 50, 100 * Math.floor(cell / size) + 50]

/** The pieces of a board, or of some of its cells, each in its place. */
export const piecesOf = (board, size, craft, cells = [...board].keys()) => [...cells].filter((cell) => board[cell] !== ".")
  .map((cell) => s("g", {transform: `translate(${centreOf(cell, size)})`, "data-cell": cell}, piece(board[cell], craft)))

/** The cells of a shift such as "row 2 left", from the edge that it pushes towards. */
export function laneOf(shift, size) {
  const [axis, index, way] = shift.split(" ")
  const cells = Array.from({length: size}, (_, n) => axis === "row" ? size * Number(index) + n : size * n + Number(index))
  return way === "left" || way === "up" ? cells : cells.reverse()
}

export function laneBox(lane, size, attributes) {
  const [[x, y], [right, bottom]] = [Math.min(...lane), Math.max(...lane)].map((cell) => centreOf(cell, size))
  return s("rect", {x: x - 50, y: y - 50, width: right - x + 100, height: bottom - y + 100, rx: 12, ...attributes})
}
