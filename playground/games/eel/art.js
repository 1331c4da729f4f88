// The pieces, in two crafts. Kinds differ in shape as well as colour. Each is drawn in a cell of side 100.
import {s} from "../../ui/part.js"
import EEL_ART from "./art.json"

const INK = "#2a2118"
const FILLS = EEL_ART.fills

// An outline, the details drawn on it, and what it depicts.
export const CRAFTS = EEL_ART.crafts

// The board and the stepper are separate scripts, and both draw in the chosen craft.
export const CHOSEN = globalThis[Symbol.for("playground.eel")] ??= {craft: "Furnishing"}

export const PIECE_NAMES = {".": "empty", "*": "Bucket", "#": "Immovable", O: "Hole"}

const drawn = (d, fill, width = 4, stroke = INK) =>
  s("path", {d, fill, stroke, "stroke-width": width, "stroke-linejoin": "round", "stroke-linecap": "round"})

export function piece(kind, craft = CHOSEN.craft) {
  if (kind === "O") return s("g", {}, s("ellipse", {rx: 40, ry: 36, fill: "#8a6a45"}), s("ellipse", {cy: 3, rx: 34, ry: 29, fill: "#120d08"}))
  if (kind === "#") {
    return s("g", {}, drawn("M-44-44H44V44H-44z", "#7d8594"), drawn("M-31-31h.1M31-31h.1M-31 31h.1M31 31h.1", "none", 9),
      drawn("M0-22L6-7L22-7L9 4L14 20L0 10L-14 20L-9 4L-22-7L-6-7z", "#fff", 3))
  }
  if (kind === "*") {
    return s("g", {}, drawn("M-30-14Q0-62 30-14", "none"), drawn("M-33-14H33L25 38H-25z", "#f4f6fb"),
      [..."abcd"].map((each, n) => drawn(`M${-21 + 14 * n} -9v${[16, 28, 12, 22][n]}`, "none", 11, FILLS[each])), drawn("M-33-14H33", "none"))
  }
  const [outline, details] = CRAFTS[craft][kind]
  return s("g", {}, drawn(outline, FILLS[kind]), drawn(details, "none", 5, "#ffffffb8"))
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
