// The town behind every screen.
import {h, s} from "../../../../ui/part.js"
import {car, character, tree} from "../../../../games/carjam/view/art.js"

const placed = (x, y, scale, ...children) => s("g", {transform: `translate(${x} ${y}) scale(${scale})`}, ...children)

const cloud = (style) => s("svg", {class: "cloud", viewBox: "0 0 120 52", style},
  s("path", {d: "M22 50a17 17 0 0 1 2-34a24 24 0 0 1 44-2a17 17 0 0 1 28 6a15 15 0 0 1 2 30z", fill: "#fff"}))

const house = (x, height, wall, roof) => placed(x, 172, 1,
  s("rect", {x: -36, y: -height, width: 72, height, fill: wall}),
  s("path", {d: `M-44 ${-height}l44-30l44 30z`, fill: roof, stroke: roof, "stroke-width": 6, "stroke-linejoin": "round"}),
  [-24, 8].map((left) => s("rect", {x: left, y: 14 - height, width: 16, height: 18, rx: 4, fill: "#e6f6ff"})),
  s("rect", {x: -9, y: -26, width: 18, height: 26, rx: 4, fill: roof}))

export function town() {
  const band = (y, height, fill) => s("rect", {x: -2000, y, width: 4000, height, fill})
  return h("div", {class: "town", "aria-hidden": "true"},
    cloud("left: 6%; top: 14%"), cloud("left: 76%; top: 20%; animation-delay: -9s"),
    cloud("left: 21%; top: 40%; scale: .6; animation-delay: -4s"), cloud("left: 88%; top: 46%; scale: .7"),
    s("svg", {class: "street", viewBox: "-200 0 400 280"},
      s("path", {d: "M-2000 180V110q300-90 600 0t500-10t460-10t440 40t460-40t500 10t500 0t540 10v70z", fill: "#b2e2ad"}),
      band(150, 40, "#93d298"),
      house(-610, 84, "#ffe3a3", "#e5704b"), house(-510, 66, "#ffd0e4", "#9b6ad6"), house(-330, 76, "#fdf6e6", "#4f83e8"),
      house(370, 68, "#ffe3a3", "#3fa66a"), house(560, 88, "#fdf6e6", "#e5704b"), house(800, 70, "#ffd0e4", "#4f83e8"),
      [-900, -780, -700, -420, -235, 260, 465, 660, 920].map((x, n) => tree(x, 128, 1.3 + n % 3 * 0.12)),
      band(176, 28, "#eef0f7"), band(202, 80, "#4b536b"), band(200, 5, "#ffd34d"),
      s("path", {d: "M-2000 246h4000", stroke: "#ffffff55", "stroke-width": 4, "stroke-dasharray": "30 26"}),
      [..."RYBGPVO"].map((color, n) => placed((n - 3) * 54, 168, 0.62,
        s("g", {class: "hopping", style: `animation-delay: ${n * -0.37}s`}, character(color, n)))),
      [..."BRYGV"].map((color, n) => s("g", {class: "driving", style: `--place: ${n}`}, placed(60, 272, 0.8, car(color, 3, 1 + n % 3))))))
}
