// The characters and the cars. Each colour also has a mark of its own, for those who cannot tell colours apart.
import {h, s} from "../../ui/part.js"
import PALETTE from "./palette.json"

const OUTLINE = "#1f2a44"
const SKINS = ["#ffe2c6", "#f3c69c", "#d9a273", "#b87f55"]
const INKED = {stroke: OUTLINE, "stroke-width": 3, "stroke-linejoin": "round", "stroke-linecap": "round"}

export const colorName = (color) => PALETTE[color].name

const badge = (color, transform) => s("path", {d: PALETTE[color].mark, fill: PALETTE[color].ink, transform})

/** Somebody in a hooded coat, 100 units tall around the origin. Style decides whether the eyes are open. */
export function character(color, look = 0) {
  const {fill} = PALETTE[color]
  return s("g", {class: "figure"},
    s("ellipse", {cy: 43, rx: 29, ry: 6, fill: "#1f2a4430"}),
    s("g", {...INKED, fill},
      s("path", {d: "M-18 36v7h12v-7M6 36v7h12v-7", fill: OUTLINE}),
      s("path", {d: "M-24 2c-12 3-16 14-13 20c2 4 8 3 10 0M24 2c12 3 16 14 13 20c-2 4-8 3-10 0"}),
      s("path", {d: "M-28 30C-31-4-20-8 0-8S31-4 28 30c-1 6-6 8-28 8s-27-2-28-8z"}),
      s("ellipse", {cy: -21, rx: 27, ry: 24})),
    face(look), badge(color, "translate(0 20) scale(1.3)"))
}

function face(look) {
  const drawn = {fill: "none", ...INKED, "stroke-width": 2.5}
  return s("g", {transform: "translate(0 -18)"},
    s("ellipse", {rx: 19, ry: 14.5, fill: SKINS[look % SKINS.length]}),
    s("g", {class: "awake"},
      [-8, 8].map((cx) => s("ellipse", {cx, cy: -2.5, rx: 3, ry: 4, fill: OUTLINE})),
      s("path", {d: "M-5 5.5q5 5.5 10 0", ...drawn})),
    s("path", {class: "dozing", d: "M-12-2q4 4 8 0M4-2q4 4 8 0M-2 8h4", ...drawn}))
}

/** A colour as a small disc, or as a small car, for the long queues. */
export const disc = (color) => s("svg", {viewBox: "-15 -15 30 30", class: "token"},
  s("circle", {r: 14, fill: PALETTE[color].fill}), badge(color, "scale(.85)"))

export const toyCar = (color) => s("svg", {viewBox: "-20 -15 40 30", class: "token"},
  s("path", {d: "M-19 10V-6q0-8 8-8H5q5 0 8 8q6 1 6 7v9z", fill: PALETTE[color].fill}),
  [-11, 11].map((cx) => s("circle", {cx, cy: 10.5, r: 4.2, fill: OUTLINE})), badge(color, "translate(-2 -2) scale(.78)"))

export const confetti = () => [..."RBGYPVOLRBGYPVOL"].map((color, n) =>
  h("i", {class: "confetti", style: `left: ${3 + n * 6}%; animation-delay: ${(n * 37 % 10) * 70}ms`}, disc(color)))

const SEAT = 40

export const carLength = (seats) => seats * SEAT + 46

/** Where a seat is along a car whose nose is at 0. The front one fills first. */
export const seatAt = (seat) => -34 - SEAT * (seat + 0.5)

/** A car facing right, with its nose at x = 0 and its wheels on y = 0. */
export function car(color, seats, aboard = 0) {
  const {fill} = PALETTE[color]
  const tail = -carLength(seats)
  const windows = Array.from({length: seats}, (_, seat) => s("g", {transform: `translate(${seatAt(seat)} -58)`},
    s("rect", {x: -17, y: -16, width: 34, height: 31, rx: 7, fill: "#e6f6ff", ...INKED, "stroke-width": 2}),
    seat < aboard && s("g", {transform: "translate(0 1) scale(.52)"},
      s("ellipse", {rx: 27, ry: 25, fill, ...INKED}), s("g", {transform: "translate(0 20)"}, face(seat)))))
  return s("g", {},
    s("ellipse", {cx: tail / 2, rx: -tail / 2, ry: 4, fill: "#0003"}),
    s("path", {d: `M${tail + 8}-10q-8 0-8-8V-66q0-15 15-15H-42q12 0 16 12l8 25q18 3 18 17v9q0 8-8 8z`, fill, ...INKED}),
    s("rect", {x: -10, y: -32, width: 9, height: 8, rx: 3, fill: "#fff7c2", ...INKED, "stroke-width": 1.5}),
    windows, badge(color, `translate(${tail / 2} -26) scale(1.15)`),
    [tail + 22, -24].map((cx) => s("circle", {cx, cy: -11, r: 8, fill: "#dfe3ee", stroke: OUTLINE, "stroke-width": 8})))
}

export const tree = (x, y, size) => s("g", {transform: `translate(${x} ${y}) scale(${size})`},
  s("ellipse", {cy: 30, rx: 20, ry: 5, fill: "#1f2a4420"}),
  s("rect", {x: -3.5, y: 8, width: 7, height: 22, rx: 2, fill: "#9a6b43"}),
  s("path", {d: "M-13 14a13 13 0 0 1-4-25a17 17 0 0 1 34 0a13 13 0 0 1-4 25z", fill: "#74bd7c"}),
  s("circle", {cx: -5, cy: -13, r: 6, fill: "#93d298"}))
