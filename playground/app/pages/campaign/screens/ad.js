// An ad: a clip of a real search or of real bots. The server says when it has ended.
import {h, reducedMotion, s, setAttributes} from "../../../../ui/part.js"
import {character} from "../../../../games/carjam/view/art.js"
import {jamPicture} from "../../../../games/carjam/view/picture.js"
import {candy, robotName, ticking} from "./pieces.js"

const REWARDS = {stamina: "1 stamina", exchange: "your Exchange", delete: "your Delete", unlock: "your Unlock", continue: "your Continue"}
const SHOWING = 0.75  // the share of the ad in which the clip runs; then its end stays up

export function adPopup(app) {
  const {number, reward, seconds, clip} = app.state.ad
  const prize = REWARDS[reward.split(" ")[0]]
  const close = () => app.send("close_ad", {number})
  const longest = Math.max(...clip.panels.map(({steps}) => steps.length))
  const panels = clip.panels.map(clipPanel)
  const bar = h("i"), race = h("p", {class: "faint"})
  // Not disabled, so that it holds the focus: Enter then collects, and never closes the ad early.
  const collect = candy("green large", "check", "", () => app.state.ad?.left === 0 && close())
  const small = h("p", {class: "faint"})

  const update = ticking(app, bar, (since) => {
    const {ad, round} = app.state
    if (ad?.number !== number) return
    const left = ad.left && Math.max(0.01, ad.left - since), done = 1 - left / seconds
    bar.style.width = `${100 * done}%`
    for (const panel of panels) panel.show(reducedMotion() ? longest : Math.floor(longest * done / SHOWING))
    setAttributes(collect, {"aria-disabled": String(left > 0)})
    collect.lastChild.textContent = left ? `${Math.ceil(left)} s to ${prize}` : `Collect ${prize}`
    small.textContent = left ? "Closing it early pays nothing." : "Thanks for watching!"
    race.hidden = !round?.rival || !!round.result
    if (!race.hidden) race.textContent = `${robotName(round.rival.pace)} races on, with ${round.rival.remaining} to go.`
  })
  return {
    title: `Ad: ${clip.title}`, tint: "purple wide", closable: "Close the ad", escape: close, update,
    content: [h("div", {class: "clip"}, panels.map(({element}) => element)), h("p", {}, clip.lesson), h("div", {class: "bar"}, bar), collect, small, race],
  }
}

function clipPanel(panel) {
  const picture = h("div"), verdict = h("span")
  let shown
  return {
    element: h("figure", {}, h("b", {}, panel.name), picture, verdict),
    show(count) {
      count = Math.max(1, Math.min(count, panel.steps.length))
      if (count === shown) return
      shown = count
      picture.replaceChildren(panel.grid ? maze(panel, count) : jamPicture(panel.steps[count - 1]))
      verdict.textContent = count === panel.steps.length ? panel.verdict : "…"
    },
  }
}

function maze({grid, ends, steps, path}, count) {
  const square = (name, [row, col]) => s("rect", {class: name, x: col + 0.04, y: row + 0.04, width: 0.92, height: 0.92, rx: 0.16})
  const on = ([row, col], drawn) => s("g", {transform: `translate(${col + 0.5} ${row + 0.5}) scale(.0105)`}, drawn)
  const ground = {".": "ground", "#": "wall"}
  return s("svg", {class: "maze", viewBox: `0 0 ${grid[0].length} ${grid.length}`, "aria-hidden": "true"},
    grid.flatMap((line, row) => [...line].map((mark, col) => square(ground[mark] ?? "mud", [row, col]))),
    steps.slice(0, count).map(([row, col], n) => s("circle", {class: n === count - 1 ? "latest" : "looked", cx: col + 0.5, cy: row + 0.5, r: 0.3})),
    path && count === steps.length && s("polyline", {points: path.map(([row, col]) => [col + 0.5, row + 0.5]).join(" ")}),
    on(ends[0], character("B")), on(ends[1], s("path", {class: "goal", d: "M-22 40V-38l56 22l-56 22"})))
}
