// Marks the move that a review found to be a mistake, on any board. Its styles are in theme.css.
import {s} from "../part.js"

/**
 * @param {Element} board loses any earlier mark
 * @param {Element[]} elements those that stand for the move. The first gets a red "!", and all an outline.
 */
export function markMistake(board, elements) {
  for (const old of board.querySelectorAll(".mistaken")) old.classList.remove("mistaken")
  board.querySelector(".mistake-badge")?.remove()
  for (const element of elements) element.classList.add("mistaken")
  const [first] = elements
  if (!(first instanceof SVGGraphicsElement)) return  // a style sheet can add the badge to any other
  const {x, y, width, height} = first.getBBox(), size = Math.min(width, height) / 50
  const badge = s("g", {transform: `translate(${x + width - 8 * size} ${y + 8 * size}) scale(${size})`},
    s("circle", {r: 12}), s("text", {y: 6.5}, "!"))
  const place = {transform: first.getAttribute("transform"), style: first.getAttribute("style")}
  first.parentNode?.appendChild(s("g", {class: "mistake-badge", role: "img", "aria-label": "The move that was played", ...place}, badge))
}
