// Cards and masks: carved shapes with zigzag borders. Each colour's role has its own symbol.
import {s} from "../../ui/part.js"
import {ownMask} from "./own_mask.js"
import SHAMANO_PALETTE from "./palette.json"

const {bark: BARK, bone: BONE, ochre: OCHRE} = SHAMANO_PALETTE.table
export const PAINT = SHAMANO_PALETTE.cards
export const ROLE = {red: "attack", yellow: "control", green: "shield", blue: "healing"}

const SYMBOLS = {
  red: "M0-13L7-1H2V12H-2V-1H-7z",  // a spear
  yellow: "M-13 0Q0-14 13 0Q0 14-13 0zM0-4.5a4.5 4.5 0 1 0 .01 0z",  // an eye
  green: "M0-12L10-8V1Q10 9 0 13Q-10 9-10 1V-8z",  // a shield
  blue: "M0-13Q9-1 9 4a9 9 0 0 1-18 0Q-9-1 0-13zM-1.5-1v3.5H-5v3h3.5V9h3V5.5H5v-3H1.5V-1z",  // a healing drop
}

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
const CORNERS = {Skip: "⊘", Reverse: "⇄", Skill: "✦", Draw2: "+2", Wild4: "+4", Wild: "W"}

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

const MASKS = {
  wind: {wood: "#7fd6bd", trim: "#0b6b5a", crest: "M-16-18Q-34-30-27-44Q-12-38-7-22Q-11-42 0-50Q11-42 7-22Q12-38 27-44Q34-30 16-18z",
    eyes: "M-16-3q6-7 12 0M4-3q6-7 12 0", paint: "M-17 7h9M-15 12h7M17 7h-9M15 12h-7", mouth: "M0 16a4 4 0 1 0 .01 0z"},
  rain: {wood: "#8db8ff", trim: "#173f96", crest: "M-22-18a11 11 0 0 1 3-21a15 15 0 0 1 28-3a12 12 0 0 1 13 24z",
    eyes: "M-16-5q6 7 12 0M4-5q6 7 12 0", paint: "M-10 4v4M-10 12v2M10 4v4M10 12v2", mouth: "M-6 21q6 4 12 0"},
  fire: {wood: "#ffab5e", trim: "#b3260c", crest: "M-20-16Q-31-30-21-42Q-19-32-12-32Q-13-44 2-51Q0-38 9-33Q16-35 17-44Q31-30 20-16z",
    eyes: "M-16-8l12 5-9 3zM16-8l-12 5 9 3z", paint: "M-17 7l5 3-4 3M17 7l-5 3 4 3", mouth: "M-8 18l4 5 4-5 4 5 4-5"},
  thunder: {wood: "#c9a6f5", trim: "#f2c21f", crest: "M-13-18L-29-30L-21-33L-29-49L-8-34L-14-31L-3-21H3L14-31L8-34L29-49L21-33L29-30L13-18z",
    eyes: "M-16-7h11v6h-11zM5-7h11v6h-11z", paint: "M-11 4l-4 5h5l-3 5M11 4l4 5h-5l3 5", mouth: "M-7 19h14v5h-14zM0 19v5"},
}

export const maskColor = (shaman) =>
  Object.hasOwn(MASKS, shaman) ? SHAMANO_PALETTE.shamans[shaman] : ownMask(shaman, SHAMANO_PALETTE.own).trim

export function mask(shaman) {
  const {wood, trim, crest, eyes, paint, mouth} = Object.hasOwn(MASKS, shaman) ? MASKS[shaman] : ownMask(shaman, SHAMANO_PALETTE.own)
  const edged = {stroke: BARK, "stroke-width": 2.5, "stroke-linejoin": "round"}
  return s("svg", {viewBox: "-34 -53 68 90", class: "mask", "aria-hidden": "true"},
    s("path", {d: crest, fill: trim, ...edged}),
    [-25, 25].map((cx) => s("circle", {cx, cy: 8, r: 5, fill: OCHRE, ...edged})),
    s("path", {d: "M-22-16Q0-28 22-16Q26 18 0 34Q-26 18-22-16z", fill: wood, ...edged}),
    zigzag(-16, -13, BARK, 4), stroked(eyes + mouth + "M0-2v11", BARK, 2.6), stroked(paint, BONE, 2.4))
}
