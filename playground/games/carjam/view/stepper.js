// Car Chaos Jam's two pictures: A* among the characters, and a position that a bot has in mind.
import {s} from "../../../ui/part.js"
import {stepper} from "../../../ui/stepper/stepper.js"
import {searchPicture} from "../../../pathfinding/view/picture.js"
import {figures, jamPicture} from "./picture.js"

function routePicture(scene, step, index) {
  const rows = scene.board.length, cols = scene.board[0].length
  return searchPicture(scene, step, index, [
    s("g", {opacity: 0.5}, figures(scene.board, 0.8)),
    s("rect", {class: "platform", x: 0, y: rows, width: cols, height: 1, rx: 0.08}),
  ])
}

export const render = stepper({search: routePicture, jam: (scene, step) => ({figure: jamPicture(step.picture)})})
