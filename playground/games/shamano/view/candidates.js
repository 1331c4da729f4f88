// The stepper's picture of a position's moves: each with its card, what it does and its value.
import {h} from "../../../ui/part.js"
import {cardChip} from "./art.js"

/** @typedef {{face: {color: string | null, rank: string} | null, name: string, effect: string, share: number | null}} Row */

/** @param {unknown} _scene @param {{picture: {rows: Row[]}}} step */
export function candidatesPicture(_scene, {picture: {rows}}) {
  const best = rows[0].share || 1
  const drawn = rows.map(({face, name, effect, share}) => h("li", {class: share === null && "unfit"}, face ? cardChip(face) : h("span"),
    h("div", {}, h("b", {}, name), h("p", {class: "faint", title: effect}, effect)),
    share !== null && h("div", {class: "track"}, h("i", {class: "won", style: `width: ${100 * share / best}%`})),
    share !== null && h("b", {}, `${(100 * share).toFixed(1)}%`)))
  return {figure: h("ol", {class: "drawing candidates", tabindex: 0, "aria-label": "Moves, the best first"}, drawn)}
}
