// Eel's picture: the boards of one depth of a search, as thumbnails with their values.
import {h, s} from "../../../ui/part.js"
import {stepper} from "../../../ui/stepper/stepper.js"
import {laneBox, laneOf, piecesOf} from "./art.js"

function boardsPicture(scene, {picture: {size, groups}}) {
  const thumbnail = ({board, value, shift}) => h("div", {class: "thumbnail"},
    s("svg", {viewBox: `0 0 ${100 * size} ${100 * size}`, role: "img", "aria-label": shift || "The board now"},
      shift !== "" && laneBox(laneOf(shift, size), size, {fill: "#ffd966"}), piecesOf(board, size)),
    h("b", {}, value), h("span", {class: "faint"}, shift))
  const group = ({name, count, boards}) => h("div", {class: name.toLowerCase()},
    h("h3", {}, count > boards.length ? `${name}: ${count} (the best ${boards.length} are shown)` : name),
    h("div", {class: "thumbnails"}, boards.map(thumbnail)))
  return {figure: h("div", {class: "drawing", tabindex: 0}, groups.map(group))}
}

export const render = stepper({boards: boardsPicture})
