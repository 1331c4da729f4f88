// The characters and the cars. Each colour also has a mark of its own, for those who cannot tell colours apart.
import {h, s} from "../../../ui/part.js"
import {drawings, elementsOf} from "../../../ui/drawings.js"
import PALETTE from "../palette.json"
import JAM_PIECES from "../pieces.svg"

const OUTLINE = "#1f2a44"
const SKINS = ["#ffe2c6", "#f3c69c", "#d9a273", "#b87f55"]
const jamDrawing = drawings(JAM_PIECES)

export const colorName = (color) => PALETTE[color].name

const badge = (color, transform) => s("path", {d: PALETTE[color].mark, fill: PALETTE[color].ink, transform})

/** Somebody in a hooded coat, 100 units tall around the origin. Style decides whether the eyes are open. */
export function character(color, look = 0) {
  return s("g", {class: "figure"}, elementsOf(jamDrawing("character", {...PALETTE[color], face: face(look)})))
}

const face = (look) => jamDrawing("face", {skin: SKINS[look % SKINS.length], features: jamDrawing("awake") + jamDrawing("dozing")})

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
  const paint = PALETTE[color], length = carLength(seats)
  const windows = Array.from({length: seats}, (_, seat) =>
    jamDrawing("window", {x: seatAt(seat), passenger: seat < aboard ? jamDrawing("passenger", {...paint, face: face(seat)}) : ""}))
  return s("g", {}, elementsOf(jamDrawing("car", {...paint, length, half: length / 2, windows: windows.join("")})))
}

export const tree = (x, y, size) => s("g", {transform: `translate(${x} ${y}) scale(${size})`},
  s("ellipse", {cy: 30, rx: 20, ry: 5, fill: "#1f2a4420"}),
  s("rect", {x: -3.5, y: 8, width: 7, height: 22, rx: 2, fill: "#9a6b43"}),
  s("path", {d: "M-13 14a13 13 0 0 1-4-25a17 17 0 0 1 34 0a13 13 0 0 1-4 25z", fill: "#74bd7c"}),
  s("circle", {cx: -5, cy: -13, r: 6, fill: "#93d298"}))
