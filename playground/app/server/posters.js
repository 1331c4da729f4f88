// A picture for each page, 300 by 170, in the games' own art.
import {s, setAttributes} from "../../ui/part.js"
import {car, character, tree} from "../../games/carjam/view/art.js"
import {piece} from "../../games/eel/view/art.js"
import {cardFace, mask} from "../../games/shamano/view/art.js"

const box = (x, y, width, height, fill, more) => s("rect", {x, y, width, height, fill, ...more})
const placed = (x, y, scale, ...art) => s("g", {transform: `translate(${x} ${y}) scale(${scale})`}, art)
const line = (d, stroke, width, more) =>
  s("path", {d, stroke, fill: "none", "stroke-width": width, "stroke-linecap": "round", "stroke-linejoin": "round", ...more})
const cellsOf = (rows, draw) => rows.flatMap((row, r) => [...row].flatMap((each, c) => draw(each, r, c)))

function sized(art, x, y, width, height) {
  setAttributes(art, {x, y, width, height})
  return art
}

const POSTERS = {
  carjam: () => [
    box(0, 0, 300, 170, "#c4e8b8"), tree(22, 40, 1), tree(278, 62, 1), box(48, 6, 204, 104, "#e6d3ad", {rx: 10}),
    cellsOf(["GY.B", "R.RG"], (who, r, c) => [
      box(53 + 49 * c, 11 + 48 * r, 47, 46, r && who !== "." ? "#a5d8ff" : "#fdf6e3", {rx: 7}),
      who !== "." && placed(76.5 + 49 * c, 34 + 48 * r, .44, character(who, r + c))]),
    box(0, 116, 300, 54, "#4a526b"), placed(240, 165, .6, car("R", 3, 2)), placed(118, 165, .45, car("B", 3)),
  ],
  eel: () => [
    box(0, 0, 300, 170, "#e9d3ab"), box(44, 15, 236, 140, "#b07c48", {rx: 10}),
    cellsOf(["b.dc#", "aa*.a", "cO.bd"], (kind, r, c) => [
      box(50 + 45 * c, 19 + 44.5 * r, 43, 42.5, "#f6e9cf"), kind !== "." && placed(71.5 + 45 * c, 40 + 44.5 * r, .42, piece(kind, "Furnishing"))]),
    box(10, 69, 28, 32, "#ffc933", {rx: 8}), line("M20 77l9 8-9 8", "#1f2a44", 4),
  ],
  shamano: () => [
    box(0, 0, 300, 170, "#4a2a1a"), line(`M-4 9${"l7-6l7 6".repeat(22)}`, "#e3a857", 2.5),
    [["wind", 8, 16], ["fire", 242, 16], ["rain", 8, 92], ["thunder", 242, 92]].map(([shaman, x, y]) => sized(mask(shaman), x, y, 50, 66)),
    [["red", "7"], ["green", "Skill"], ["yellow", "3"]].map(([color, rank], n) =>
      s("g", {transform: `rotate(${13 * (n - 1)} 150 290)`}, sized(cardFace({color, rank}), 112, 32, 76, 108))),
  ],
  pathfinding: () => {
    const fills = {".": "#f4f6fb", "#": "#46506b", c: "#b9c9f0", o: "#b7efc6"}
    return [
      box(0, 0, 300, 170, "#d8dce8"),
      cellsOf(["..occccco...", ".occc#cco...", "occcc#cc#o..", "occcc#cc#...", ".occc#ccccc.", "..oc##ooooo.", "...o........"],
        (kind, r, c) => box(.5 + 25 * c, .5 + 24.3 * r, 24, 23.3, fills[kind])),
      line("M37.5 85H87.5V36H112.5V12H162.5V109H262.5", "#ff7a1a", 7),
      s("circle", {cx: 37.5, cy: 85, r: 10, fill: "#2557d6"}), s("circle", {cx: 262.5, cy: 109, r: 10, fill: "#b3265e"}),
    ]
  },
  trees: () => {
    const pointed = (x, y, up, fill) => s("path", {d: `M${x} ${y - 19 * up}l20 ${32 * up}h-40z`, fill})
    return [
      box(0, 0, 300, 170, "#e3ecff"), line("M150 38L222 78M78 96L112 132M222 96L188 132", "#8a93a8", 3),
      line("M150 38L78 78M78 96L44 132", "#1f2a44", 5), line("M222 96L256 132", "#8a93a8", 3, {"stroke-dasharray": "3 7"}),
      pointed(150, 28, 1, "#2557d6"), pointed(78, 86, -1, "#e8690b"), pointed(222, 86, -1, "#e8690b"),
      [44, 112, 188, 256].map((x, n) => [box(x - 14, 130, 28, 28, "#fff", {rx: 4, stroke: n < 3 ? "#1f2a44" : "#b9c0d4", "stroke-width": 2}),
        s("text", {x, y: 150, "text-anchor": "middle", "font-size": 18, "font-weight": 700, fill: "#1f2a44"}, "493?"[n])]),
      line("M232 106l14 14m0-14l-14 14", "#b3261e", 4),
    ]
  },
  lab: () => {
    const points = [[45, 122], [97, 104], [150, 70], [203, 56], [255, 48]]
    const along = (shift) => points.map(([x, y]) => `${x} ${y + shift}`)
    return [
      box(0, 0, 300, 170, "#f4f6fb"), line("M28 16V150H280", "#8a93a8", 2), line("M28 40H280", "#8a93a8", 2, {"stroke-dasharray": "2 7"}),
      s("path", {d: `M${[...along(-17), ...along(17).reverse()].join("L")}z`, fill: "#3b74f033"}), line(`M${along(0).join("L")}`, "#3b74f0", 4),
      points.map(([cx, cy], n) => s("circle", {cx, cy, r: n === 2 ? 10 : 7, fill: n === 2 ? "#e8690b" : "#3b74f0"})),
    ]
  },
}

export const poster = (page) => s("svg", {viewBox: "0 0 300 170", class: "poster", "aria-hidden": "true"}, POSTERS[page]().flat(2))
