// The pieces, in two crafts. Kinds differ in shape as well as colour. Each is drawn in a cell of side 100.
import {s} from "../../ui/part.js"

const INK = "#2a2118"
const FILLS = {a: "#e5484d", b: "#2f7de1", c: "#f5c02e", d: "#35a860", e: "#a066e0", f: "#ff9448"}

// An outline, and the details drawn on it.
export const CRAFTS = {
  Furnishing: {
    a: ["M0-38A38 38 0 1 0 .01-38z", "M0-24A24 24 0 1 0 .01-24zM0-10A10 10 0 1 0 .01-10z"],  // a log
    b: ["M-35-35H35V35H-35z", "M-35-12H35M-35 12H35M-24-24h.1M24 24h.1"],  // planks
    c: ["M0-38L40 34H-40z", "M0-4L15 22H-15z"],  // a bracket
    d: ["M-20-35H20L40 0L20 35H-20L-40 0z", "M0-13A13 13 0 1 0 .01-13z"],  // a nut
    e: ["M0-42L38 0L0 42L-38 0z", "M-11 0H11M0-11V11"],  // an inlay
    f: ["M-14-38H14V-14H38V14H14V38H-14V14H-38V-14H-14z", "M0 0h.1"],  // a joint
  },
  Tailoring: {
    a: ["M0-38A38 38 0 1 0 .01-38z", "M-10-10L10 10M10-10L-10 10M0-27A27 27 0 1 0 .01-27z"],  // a button
    b: ["M-32-38H32V-26H22V26H32V38H-32V26H-22V-26H-32z", "M-22-14L22-8M-22-2L22 4M-22 10L22 16"],  // a spool
    c: ["M-32 36L-22-20Q0-54 22-20L32 36z", "M-29 22H29M-9-10h.1M9-10h.1M0 4h.1"],  // a thimble
    d: ["M-40-28L0-8L40-28V28L0 8L-40 28z", "M0-8V8M-30 0H-14M14 0H30"],  // a bow
    e: ["M0 38C-56 0-34-52 0-20C34-52 56 0 0 38z", "M-14-4l6 6M-2 10l6-6M12-4l6-6"],  // a patch
    f: ["M-16-34Q0-20 16-34L42-18L32 0L22-5V36H-22V-5L-32 0L-42-18z", "M0-8h.1M0 6h.1M0 20h.1"],  // a shirt
  },
}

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

export function laneBox(lane, size, attributes) {
  const [[x, y], [right, bottom]] = [Math.min(...lane), Math.max(...lane)].map((cell) => centreOf(cell, size))
  return s("rect", {x: x - 50, y: y - 50, width: right - x + 100, height: bottom - y + 100, rx: 12, ...attributes})
}
