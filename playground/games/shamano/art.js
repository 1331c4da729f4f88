// Cards and masks: carved shapes with zigzag borders. Each colour's role has its own symbol.
import {s} from "../../ui/part.js"
import SHAMANO_ART from "./art.json"
import {ownMask} from "./own_mask.js"
import SHAMANO_PALETTE from "./palette.json"

const {bark: BARK, bone: BONE, ochre: OCHRE} = SHAMANO_PALETTE.table
export const PAINT = SHAMANO_PALETTE.cards
export const ROLE = {red: "attack", yellow: "control", green: "shield", blue: "healing"}

const SYMBOLS = SHAMANO_ART.symbols  // a spear, an eye, a shield and a healing drop

const ink = (color) => color === "yellow" ? BARK : BONE
const mark = (color, fill, transform) => s("path", {d: SYMBOLS[color], fill, "fill-rule": "evenodd", transform})
export const symbol = (color, fill = ink(color)) => s("svg", {viewBox: "-14 -14 28 28", class: "symbol"}, mark(color, fill))

const stroked = (d, stroke, width) =>
  s("path", {d, fill: "none", stroke, "stroke-width": width, "stroke-linecap": "round", "stroke-linejoin": "round"})
const zigzag = (x, y, stroke, teeth) => stroked(`M${x} ${y}${"l4-4l4 4".repeat(teeth)}`, stroke, 1.8)
const lettering = (text, x, y, size, fill) =>
  s("text", {x, y, fill, "font-size": size, "font-weight": 800, "text-anchor": "middle"}, text)

const PICTURES = {
  Skip: (color) => stroked("M0-12a12 12 0 1 0 .01 0zM-8 8L8-8", color, 4.5),
  Reverse: (color) => stroked("M-12-5H11l-6-7M12 5H-11l6 7", color, 4.5),
  Skill: (color) => s("path", {d: "M0-18L4-7L14-11L9-1L18 5L6 6L7 17L0 9L-7 17L-6 6L-18 5L-9-1L-14-11L-4-7z", fill: color}),
  Draw2: (color) => lettering("+2", 0, 9, 25, color),
  Wild4: (color) => lettering("+4", 0, 7, 19, color),
  Wild: (color) => stroked("M0 0a2 2 0 0 1 4 0a4.5 4.5 0 0 1-9 0a7 7 0 0 1 14 0", color, 2.5),
}
const CORNERS = SHAMANO_ART.corners

const blank = (fill) => s("rect", {x: 1, y: 1, width: 68, height: 98, rx: 8, fill, stroke: BONE, "stroke-width": 2})

export function cardFace({color, rank, skill}) {
  const on = color ? ink(color) : BONE
  const wheel = Object.values(PAINT).map((fill, n) => s("path", {d: "M0 0V-24A24 24 0 0 1 24 0z", fill, transform: `rotate(${90 * n})`}))
  const word = skill ?? (rank in PICTURES ? rank.replace(/\d/, "") : ROLE[color])
  return s("svg", {viewBox: "0 0 70 100", class: "face", "aria-hidden": "true"},
    blank(PAINT[color] ?? BARK), zigzag(7, 94, on, 7),
    lettering(CORNERS[rank] ?? rank, 13, 19, 15, on), color && mark(color, on, "translate(12 30) scale(.6)"),
    s("g", {transform: "translate(39 49)"},
      color ? s("path", {d: "M0-25L24 0L0 25L-24 0z", fill: BONE, stroke: BONE, "stroke-width": 4, "stroke-linejoin": "round"})
        : [wheel, s("circle", {r: 15, fill: BONE})].flat(),
      PICTURES[rank]?.(BARK) ?? lettering(rank, 0, 11, 31, BARK)),
    lettering(word.toUpperCase(), 35, 86.5, word.length > 9 ? Math.min(8, 90 / word.length) : 9.5, on))
}

/** A card in a hand that lies open, where whole faces would push the table out of sight. */
export const cardChip = ({color, rank}) => s("svg", {viewBox: "0 0 24 30", class: "face", "aria-hidden": "true"},
  s("rect", {x: 1, y: 1, width: 22, height: 28, rx: 4, fill: PAINT[color] ?? BARK, stroke: BONE}),
  lettering(CORNERS[rank] ?? rank, 12, color ? 15 : 20, rank.length > 1 ? 12 : 15, ink(color)), color && mark(color, ink(color), "translate(12 22.5) scale(.42)"))

export const cardBack = () => s("svg", {viewBox: "0 0 70 100", class: "face", "aria-hidden": "true"},
  blank("#6b3d22"), [14, 22, 82, 90].map((y) => zigzag(7, y, OCHRE, 7)),
  stroked("M35 31L54 50L35 69L16 50zM35 42l8 8-8 8-8-8z", OCHRE, 2.5))

const MASKS = SHAMANO_ART.masks

export const maskColor = (shaman) =>
  Object.hasOwn(MASKS, shaman) ? SHAMANO_PALETTE.shamans[shaman] : ownMask(shaman, SHAMANO_PALETTE.own, SHAMANO_ART.own).trim

export function mask(shaman) {
  const {wood, trim, crest, eyes, paint, mouth} = Object.hasOwn(MASKS, shaman) ? MASKS[shaman] : ownMask(shaman, SHAMANO_PALETTE.own, SHAMANO_ART.own)
  const edged = {stroke: BARK, "stroke-width": 2.5, "stroke-linejoin": "round"}
  return s("svg", {viewBox: "-34 -53 68 90", class: "mask", "aria-hidden": "true"},
    s("path", {d: crest, fill: trim, ...edged}),
    [-25, 25].map((cx) => s("circle", {cx, cy: 8, r: 5, fill: OCHRE, ...edged})),
    s("path", {d: "M-22-16Q0-28 22-16Q26 18 0 34Q-26 18-22-16z", fill: wood, ...edged}),
    zigzag(-16, -13, BARK, 4), stroked(eyes + mouth + "M0-2v11", BARK, 2.6), stroked(paint, BONE, 2.4))
}
