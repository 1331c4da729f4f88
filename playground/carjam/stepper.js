// Car Chaos Jam's two pictures: A* among the characters, and a position that a bot has in mind.
import {s} from "../ui/part.js"
import {stepper} from "../ui/stepper.js"
import {searchPicture} from "../search/picture.js"
import {car, carLength, character} from "./art.js"

/** The characters, in cells of side 1. */
const figures = (board, size) => board.flatMap((line, row) => [...line].flatMap((color, col) => color === "." ? []
  : s("g", {transform: `translate(${col + 0.5} ${row + 0.5}) scale(${size / 100})`}, character(color))))

function routePicture(scene, step, index) {
  const rows = scene.board.length, cols = scene.board[0].length
  return searchPicture(scene, step, index, [
    s("g", {opacity: 0.5}, figures(scene.board, 0.8)),
    s("rect", {class: "platform", x: 0, y: rows, width: cols, height: 1, rx: 0.08}),
  ])
}

function jamPicture(scene, {picture: {board, waiting, slots, cars, aboard, capacity, lit}}) {
  const rows = board.length, cols = board[0].length
  const spot = cols / Math.max(slots, cols), road = cols / 4
  const square = (name, [row, col]) => s("rect", {class: name, x: col + 0.04, y: row + 0.04, width: 0.92, height: 0.92, rx: 0.14})
  const length = carLength(capacity), scale = Math.min(road / 90, cols / 2.3 / length)
  const figure = s("svg", {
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
  return {figure}
}

export const render = stepper({search: routePicture, jam: jamPicture})
