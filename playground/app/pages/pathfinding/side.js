// One of the two searches: its settings, map, tally and verdict, and the reason for its present step.
import {h, setAttributes, slider} from "../../../ui/part.js"
import {button} from "../../../ui/icons.js"
import {Replay, short} from "../../../pathfinding/view/replay.js"
import {drawOn, newGesture} from "./brush.js"
import {gridMap} from "./map.js"

const GRADES = {sure: "✓", lucky: "≈", missed: "✕", none: "∅", fault: "!"}
const numbersOf = ({score, hName}) => ({f: `f = g + ${hName}`, g: "g, cost so far", h: `${hName}, estimate to go`})[score]
const KEYS_HELP = "Arrows move. Space draws, Shift and an arrow draws a line, S and G place the start and the goal."

export const named = (cell) => `(${cell.join(", ")})`
export const unbroken = (text) => text.replace(/(\(\d+,) /g, "$1\u00a0")
export const optionsOf = (titles, prefix = "") =>
  Object.entries(titles).map(([value, title]) => h("option", {value: prefix + value}, title))

export function searchSide(index, menu, lab) {
  const place = ["Left", "Right"][index]
  let side, replay, gesture, closeUp = false

  const set = (name, value, gesture = null) => lab.act("set", {side: index, name, value, gesture})
  const choice = (name, label, ...first) => h("select", {
    "aria-label": `${place} ${label}`, onchange: ({target}) => set(name, target.value || null),
  }, first, optionsOf(menu[name]))
  const usual = h("option", {value: ""})
  const inputs = {
    algorithm: choice("algorithm", "algorithm"),
    heuristic: choice("heuristic", "heuristic", usual),
    tie_break: choice("tie_break", "tie-break"),
  }
  const weighs = h("b")
  const weight = slider({
    min: 0, max: 5, step: 0.1, "aria-label": `${place} weight`, onfocus: () => { gesture = newGesture() }, onpointerdown: () => { gesture = newGesture() },
    oninput: () => { weighs.textContent = weight.value; set("weight", +weight.value, gesture) },
  })
  const diagonal = h("input", {type: "checkbox", "aria-label": `${place} diagonals`, onchange: () => set("diagonal", diagonal.checked)})
  const field = (name, label, input) => h("label", {class: name}, h("span", {class: "faint"}, label), input)

  const numbers = h("span")
  const zoom = button("look", "Close up", {
    class: "zoom", hidden: true, "aria-pressed": "false", title: "Follow the search closely enough to read its numbers",
    onclick() { zoom.setAttribute("aria-pressed", closeUp = !closeUp); lab.point(null) },
  })
  const map = gridMap({tabindex: 0, role: "application", "aria-label": `${place} map. ${KEYS_HELP}`}, (small) => {
    zoom.hidden = !small
    numbers.hidden = small && !closeUp
  })
  drawOn(map, {...lab, guess: (cell) => lab.guess(index, cell)})
  const [expanded, cost, bar, pointed] = [h("b", {class: "expanded"}), h("b", {class: "cost"}), h("i"), h("span", {class: "pointed faint grow"})]
  const grade = h("b", {"aria-hidden": "true"}), verdictText = h("span")
  const verdict = h("p", {class: "verdict"}, grade, verdictText)
  const card = h("section", {class: `search ${place.toLowerCase()}`, "aria-label": `${place} search`},
    h("div", {class: "dials"}, field("algorithm", `${place} search`, inputs.algorithm), field("heuristic", "Heuristic", inputs.heuristic),
      field("weight", ["Weight ", weighs], weight), field("", "Ties go to", inputs.tie_break), field("tick", "Diagonals", diagonal)),
    h("div", {class: "result", "data-place": place}, map.element,
      h("div", {class: "row tally"}, h("span", {}, "Cost ", cost), h("span", {}, "Expanded ", expanded), h("span", {class: "bar"}, bar), pointed, zoom),
      verdict))

  const heading = h("h2", {class: "spoken"}), sentence = h("p", {class: "sentence"}), queue = h("p", {class: "queue faint"})
  const code = h("ol", {class: "code", tabindex: 0, "aria-label": `${place} code`})
  const why = h("section", {class: `why ${place.toLowerCase()}`, "aria-label": `${place} step`},
    heading, h("div", {class: "words"}, sentence, queue), code)

  /** While changes are on their way, the inputs already show them. */
  function load(next, settled) {
    side = next
    replay = Replay.of(side.scene)
    const byH = side.scene.score === "f"  // for the others, cells that tie have the same h
    for (const option of inputs.tie_break.options) option.hidden = option.disabled = !byH && option.value.endsWith("_h")
    if (settled) {
      for (const [name, input] of Object.entries(inputs)) input.value = side.settings[name] ?? ""
      if (!byH && side.settings.tie_break.endsWith("_h")) inputs.tie_break.value = "oldest"
      diagonal.checked = side.settings.diagonal
      weight.max = Math.max(5, side.settings.weight)
      weight.follow(side.settings.weight)
      weighs.textContent = side.settings.weight
    }
    numbers.textContent = side.scene.own ? "" : `Numbers: ${numbersOf(side.scene) ?? "the order of finding"}`
    usual.textContent = side.usual
    inputs.heuristic.disabled = weight.disabled = !side.informed
    inputs.tie_break.disabled = !side.scene.score
    setAttributes(verdict, {"data-grade": side.grade})
    grade.textContent = GRADES[side.grade]
    verdictText.textContent = unbroken(side.verdict)
    heading.textContent = `${place}: ${side.title}`
    code.classList.toggle("source", side.scene.own)
    code.hidden = !side.code.length
    code.replaceChildren(...side.code.map((line) => h("li", {}, h("span", {}, line), h("b"))))
  }

  function show({at, last, told, draft, cursor, keyed, held, flagged, quiz, playing}) {
    replay.seek(at)
    const done = at >= replay.steps - 1
    map.show({
      ...draft, replay, cursor, closeUp, held, follows: keyed ? cursor : null, hints: Boolean(quiz), wrong: quiz?.side === index && quiz.wrong,
      path: done ? side.scene.path : null, cheapest: done && side.cheapest,
      flagged: flagged && at < replay.steps && replay.cell(replay.current),
    })
    expanded.textContent = (replay.at + 1).toLocaleString("en")
    cost.textContent = done ? side.cost : "…"
    bar.style.width = `${100 * (replay.at + 1) / (last + 1)}%`
    pointed.replaceChildren(cursor ? describe(cursor, draft) : numbers)

    const [text, lit] = done ? side.ending : told ?? [`Take ${named(replay.cell(replay.current))}.`, {}]
    sentence.setAttribute("aria-live", playing ? "off" : "polite")
    const said = unbroken(at >= replay.steps && replay.steps ? `Step ${expanded.textContent} was its last. ${text}` : text)
    if (sentence.textContent !== said) sentence.textContent = said
    const next = done || quiz || side.scene.own ? [] : replay.frontier(3).map((number) => replay.node(number))
    queue.replaceChildren(...next.length ? ["Next: ", ...next.map(({cell, f}) => h("span", {}, `${named(cell)} `, h("b", {}, short(f))))] : [])
    for (const [offset, line] of [...code.children].entries()) {
      const note = lit[side.firstLine + offset]
      setAttributes(line, {"aria-current": note !== undefined && "step"})
      line.lastChild.textContent = note ?? ""
      if (note !== undefined && side.scene.own) code.scrollTop = line.offsetTop - code.clientHeight / 2
    }
  }

  function describe(cell, draft) {
    const mark = draft.lines[cell[0]][cell[1]], number = replay.best[cell[0] * replay.cols + cell[1]]
    if (mark === "#") return `${named(cell)}: a wall`
    const price = replay.price(cell, mark) && `, costs ${replay.price(cell, mark)}`
    if (number < 0) return `${named(cell)}: not reached${price}`
    const {g, h, f} = replay.node(number), state = replay.taken[number] > replay.at ? "open" : "closed"
    const guess = `${side.scene.hName} ${short(replay.h[number], 2)}`, weighted = side.scene.weight === 1 ? "" : ` = ${short(h, 2)}`
    const score = {f: `g ${short(g, 2)} + ${guess} = ${short(f, 2)}`, g: `g ${short(g, 2)}`, h: guess + weighted}[side.scene.score]
    return `${named(cell)}: ${state}${side.scene.own ? "" : `, ${score ?? `found as no. ${f}`}`}${price}`
  }

  return {card, why, load, show, pointed, steps: () => replay.steps}
}
