// Where things stand in the scene, the scenery behind them, and moving them about.
import {reducedMotion, s} from "../../../ui/part.js"
import {tree} from "./art.js"

export const STAGE = {width: 460, height: 566, platform: 372, spots: 404, road: 472}

/** Positions for one size of board and station. Row `rows` is the platform. */
export function measure({board, slots, waiting}) {
  const rows = board.length, cols = board[0].length
  const side = Math.min(432 / cols, (STAGE.platform - 12) / rows, 86)
  const left = (STAGE.width - side * cols) / 2, top = STAGE.platform - side * rows
  const places = Math.max(slots, cols, waiting.length), spotWidth = side * cols / places
  return {
    rows, cols, side, left, top, places, spotWidth,
    cell: ([row, col]) => ({
      x: left + (col + 0.5) * side, y: row < rows ? top + (row + 0.5) * side : STAGE.platform + 8, scale: side / 102,
    }),
    spot: (spot) => ({x: left + (spot + 0.5) * spotWidth, y: STAGE.spots + 31, scale: Math.min(spotWidth / 86, 0.58)}),
  }
}

/** It runs on past the view box, to fill a panel of any shape. */
export function scenery({rows, cols, side, left, top}) {
  const band = (y, height, fill) => s("rect", {x: -2000, y, width: 4460, height, fill})
  const trees = [[-34, 70, 1.2], [-78, 180, 1], [-30, 290, 1.1], [-150, 90, 1.1], [-170, 270, 1.3]]
  const tiles = Array.from({length: rows * cols}, (_, n) => s("rect", {
    x: left + n % cols * side + 1.5, y: top + Math.floor(n / cols) * side + 1.5,
    width: side - 3, height: side - 3, rx: side / 7, fill: "#fdf6e6",
  }))
  return [
    band(-2000, 2000 + STAGE.platform, "#c4e8b8"),
    trees.flatMap(([x, y, size]) => [tree(left + x, y, size), tree(STAGE.width - left - x, 350 - y, size)]),
    s("rect", {x: left - 7, y: top - 7, width: cols * side + 14, height: rows * side + 30, rx: 14, fill: "#e3d2ac"}),
    tiles,
    band(STAGE.platform, STAGE.road - STAGE.platform, "#d9deea"), band(STAGE.platform, 28, "#eef0f7"),
    band(STAGE.road, 2000, "#4b536b"), band(STAGE.road - 3, 5, "#ffd34d"),
    s("path", {d: `M-2000 ${STAGE.road + 52}h4460`, stroke: "#ffffff55", "stroke-width": 4, "stroke-dasharray": "30 26"}),
  ].flat()
}

const transformOf = ({x, y, scale}) => `translate(${x}px, ${y}px) scale(${scale})`

export function put(element, place) {
  element.style.transform = transformOf(place)
  return element
}

/** Move through these places from wherever it is now, even in mid-move. Resolves on arrival. */
export function travel(element, places, duration, options = {}) {
  const moving = element.getAnimations()
  const from = moving.length ? getComputedStyle(element).transform : element.style.transform
  for (const animation of moving) animation.cancel()
  put(element, places.at(-1))
  const frames = [from, ...places.map(transformOf)].map((transform) => ({transform}))
  return perform(element, frames, duration, {easing: "ease-in-out", fill: "backwards", ...options})
}

export async function perform(element, frames, duration, options) {
  if (!reducedMotion()) await element.animate(frames, {duration, ...options}).finished.catch(() => {})
}

export const pop = (element) => perform(element, {scale: [0.3, 1.2, 1]}, 380, {easing: "ease-out"})
