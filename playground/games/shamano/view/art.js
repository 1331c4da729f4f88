// Cards and masks: carved shapes with zigzag borders. Each colour's role has its own symbol.
import {s} from "../../../ui/part.js"
import {asMarkup, drawings, elementsOf} from "../../../ui/drawings.js"
import SHAMANO_ART from "../art.json"
import {ownMask} from "./own_mask.js"
import SHAMANO_PALETTE from "../palette.json"
import SHAMANO_PIECES from "../pieces.svg"

const {bark: BARK, bone: BONE} = SHAMANO_PALETTE.table
export const PAINT = SHAMANO_PALETTE.cards
export const ROLE = {red: "attack", yellow: "control", green: "shield", blue: "healing"}

const SYMBOLS = SHAMANO_ART.symbols  // a spear, an eye, a shield and a healing drop

const ink = (color) => color === "yellow" ? BARK : BONE
const mark = (color, fill, transform) => s("path", {d: SYMBOLS[color], fill, "fill-rule": "evenodd", transform})
export const symbol = (color, fill = ink(color)) => s("svg", {viewBox: "-14 -14 28 28", class: "symbol"}, mark(color, fill))

const lettering = (text, x, y, size, fill) =>
  s("text", {x, y, fill, "font-size": size, "font-weight": 800, "text-anchor": "middle"}, text)

const CORNERS = SHAMANO_ART.corners

const carvings = drawings(SHAMANO_PIECES)
const carving = (name, values) => carvings(name, {...SHAMANO_PALETTE.table, ...PAINT, ...values})

export function cardFace({color, rank, skill}) {
  const on = color ? ink(color) : BONE
  const word = skill ?? (rank in CORNERS ? rank.replace(/\d/, "") : ROLE[color])
  return s("svg", {viewBox: "0 0 70 100", class: "face", "aria-hidden": "true"}, elementsOf(carving("face", {
    paint: PAINT[color] ?? BARK, on, corner: asMarkup(CORNERS[rank] ?? rank),
    symbol: color ? carving("role", {outline: SYMBOLS[color], on}) : "",
    middle: carving(color ? "diamond" : "wheel") + carving(rank in CORNERS ? rank : "number", {rank: asMarkup(rank)}),
    word: asMarkup(word.toUpperCase()), size: word.length > 9 ? Math.min(8, 90 / word.length) : 9.5,
  })))
}

/** A card in a hand that lies open, where whole faces would push the table out of sight. */
export const cardChip = ({color, rank}) => s("svg", {viewBox: "0 0 24 30", class: "face", "aria-hidden": "true"},
  s("rect", {x: 1, y: 1, width: 22, height: 28, rx: 4, fill: PAINT[color] ?? BARK, stroke: BONE}),
  lettering(CORNERS[rank] ?? rank, 12, color ? 15 : 20, rank.length > 1 ? 12 : 15, ink(color)), color && mark(color, ink(color), "translate(12 22.5) scale(.42)"))

export const cardBack = () => s("svg", {viewBox: "0 0 70 100", class: "face", "aria-hidden": "true"}, elementsOf(carving("back")))

const MASKS = SHAMANO_ART.masks

export const maskColor = (shaman) =>
  Object.hasOwn(MASKS, shaman) ? SHAMANO_PALETTE.shamans[shaman] : ownMask(shaman, SHAMANO_PALETTE.own, SHAMANO_ART.own).trim

export function mask(shaman) {
  const {wood, trim, crest, eyes, paint, mouth} = Object.hasOwn(MASKS, shaman) ? MASKS[shaman] : ownMask(shaman, SHAMANO_PALETTE.own, SHAMANO_ART.own)
  return s("svg", {viewBox: "-34 -53 68 90", class: "mask", "aria-hidden": "true"},
    elementsOf(carving("mask", {wood, trim, crest, eyes, paint, mouth})))
}
