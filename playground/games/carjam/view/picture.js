// A position as a small still picture.
import {s} from "../../../ui/part.js"
import {car, carLength, character} from "./art.js"

/** The characters, in cells of side 1. */
export const figures = (board, size) => board.flatMap((line, row) => [...line].flatMap((color, col) => color === "." ? []
  : s("g", {transform: `translate(${col + 0.5} ${row + 0.5}) scale(${size / 100})`}, character(color))))

export function jamPicture({board, waiting, slots, cars, aboard, capacity, lit}) {
  const rows = board.length, cols = board[0].length
  const spot = cols / Math.max(slots, cols), road = cols / 4
  const square = (name, [row, col]) => s("rect", {class: name, x: col + 0.04, y: row + 0.04, width: 0.92, height: 0.92, rx: 0.14})
  const length = carLength(capacity), scale = Math.min(road / 90, cols / 2.3 / length)
  return s("svg", {
    class: "mind", viewBox: `-.1 -.1 ${cols + 0.2} ${rows + spot + road + 0.6}`, preserveAspectRatio: "xMidYMin meet",
    role: "img", "aria-label": `Board ${board.join(" ")}, waiting ${waiting || "nobody"}`,
  },
    board.flatMap((line, row) => [...line].map((_, col) => square("cell", [row, col]))),
    lit.map((cell) => square("lit", cell)), figures(board, 0.92),
    s("g", {transform: `translate(0 ${rows + 0.2}) scale(${spot})`},
      Array.from({length: slots}, (_, place) => square("spot", [0, place])), figures([waiting], 0.85)),
    [...cars].map((color, place) => s("g", {
      transform: `translate(${cols - (place && length * scale * (0.45 + 0.6 * place))} ${rows + spot + road + 0.35}) scale(${place ? scale * 0.55 : scale})`,
    }, car(color, capacity, place ? 0 : aboard))))
}
