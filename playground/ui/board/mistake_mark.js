// Marks moves on any board: a review's mistake, or a class's votes. The styles are in theme.css.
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
  addBadge(first, "mistake-badge", "!", "The move that was played", 1)
}

/**
 * @param {Element} board loses any earlier votes
 * @param {Record<string, number> | undefined} votes by move
 * @param {(move: string) => Element | null | undefined} elementOf Moves that share one are added up.
 */
export function markVotes(board, votes, elementOf) {
  for (const old of board.querySelectorAll(".vote-badge")) old.remove()
  for (const old of board.querySelectorAll("[data-votes]")) old.removeAttribute("data-votes")
  /** @type {Map<Element, number>} */
  const counts = new Map()
  for (const [move, count] of Object.entries(votes ?? {})) {
    const element = elementOf(move)
    if (element) counts.set(element, (counts.get(element) ?? 0) + count)
  }
  for (const [element, count] of counts) {
    element.setAttribute("data-votes", String(count))
    if (element instanceof SVGGraphicsElement) addBadge(element, "vote-badge", String(count), `${count} chose this`, 1.1)
  }
}

/** @param {SVGGraphicsElement} element @param {string} kind @param {string} text @param {string} label @param {number} scale */
function addBadge(element, kind, text, label, scale) {
  const {x, y, width, height} = element.getBBox(), size = scale * Math.min(width, height) / 50
  const badge = s("g", {transform: `translate(${x + width - 8 * size} ${y + 8 * size}) scale(${size})`},
    s("circle", {r: 12}), s("text", {y: text.length > 1 ? 5 : 6.5, "font-size": text.length > 1 ? 14 : 18}, text))
  const place = {transform: element.getAttribute("transform"), style: element.getAttribute("style")}
  element.parentNode?.appendChild(s("g", {class: kind, role: "img", "aria-label": label, ...place}, badge))
}
