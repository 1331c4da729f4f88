// Eel's workbench: arrows, keys and swipes become shifts. It holds no rules.
import {connect, h, s, sender, setAttributes} from "../../../ui/part.js"
import {markMistake, markVotes} from "../../../ui/board/mistake_mark.js"
import {CHOSEN, CRAFTS, PIECE_NAMES, centreOf, laneBox, laneOf, piecesOf} from "./art.js"
import {Clock} from "./clock.js"
import {onward, pointsChip, verdict} from "./ending.js"
import {Pieces} from "./pieces.js"

const MARGIN = 78  // room for the arrows, in a board whose cells have side 100
const WAYS = {left: [0, -1], right: [0, 1], up: [-1, 0], down: [1, 0]}
const KEYS = {ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down"}
const SWIPE_PX = 24
const PUSHING = matchMedia("(pointer: coarse)").matches ? "Tap an arrow, or swipe." : "Click an arrow, swipe, or press Shift and an arrow key."

export function render({model, view}) {
  const send = sender(model)
  const clock = new Clock()
  let state, scene, cursor = [0, 0], swipe, planned, pointed, closed = false, asked

  const pieces = new Pieces(announce, settled)
  const [cells, arrows, ghost] = [s("g"), s("g"), s("g", {class: "ghost"})]
  const square = s("rect", {class: "cursor", width: 96, height: 96, rx: 12})
  const stage = s("svg", {tabindex: 0, role: "application", onkeydown: press}, cells, pieces.element, ghost, square, arrows)
  const labour = h("div", {class: "labour grow", role: "progressbar", "aria-label": "Labour Bar", "aria-valuemin": 0})
  const [tally, score, rank, points] = [h("b"), h("b", {class: "score"}), h("div", {class: "row rank"}), h("div", {class: "points", "aria-live": "polite"})]
  const guide = h("div", {class: "row guide"})
  const craft = h("select", {onchange: () => { setLook(craft.value); pieces.jump(scene, craft.value); send("look", {name: craft.value}) }},
    Object.keys(CRAFTS).map((name) => h("option", {selected: name === CHOSEN.craft}, name)))
  const examples = h("div", {class: "row examples"})
  const chart = h("div", {class: "chart"}, model.get_child("chart"))
  const ending = h("div", {class: "ending", hidden: true}, chart)
  const bench = h("div", {class: "workbench"}, h("div", {class: "row"}, tally, labour, score), rank, h("div", {class: "stage"}, stage),
    points, guide, h("div", {class: "row tools"}, examples, h("span", {class: "grow"}), h("label", {class: "row"}, "Look:", craft)))
  const spoken = h("p", {class: "spoken", "aria-live": "polite"})
  const root = h("div", {class: "eel", "data-craft": CHOSEN.craft}, bench, ending, spoken)
  const setLook = (look) => { root.dataset.craft = CHOSEN.craft = craft.value = look }

  // Input

  function shift(move) {
    if (!scene.shifts.some((each) => each.move === move && each.after)) return
    pointed = null
    send("move", {move: `${move} after ${clock.take().toFixed(1)}`, revision: state.revision})
  }
  const through = ([row, col], way) => shift(WAYS[way][0] ? `col ${col} ${way}` : `row ${row} ${way}`)

  function press(event) {
    const way = KEYS[event.key]
    if (!way) return
    event.preventDefault()
    if (event.shiftKey) return through(cursor, way)
    cursor = cursor.map((at, axis) => Math.max(0, Math.min(scene.size - 1, at + WAYS[way][axis])))
    showCursor()
  }

  stage.addEventListener("pointerdown", ({clientX, clientY}) => {
    const {x, y} = new DOMPoint(clientX, clientY).matrixTransform(stage.getScreenCTM().inverse())
    swipe = {clientX, clientY, cell: [y, x].map((at) => Math.floor(at / 100))}
  })
  stage.addEventListener("pointerup", ({clientX, clientY}) => {
    const [right, down] = swipe ? [clientX - swipe.clientX, clientY - swipe.clientY] : [0, 0]
    if (Math.max(Math.abs(right), Math.abs(down)) >= SWIPE_PX) {
      through(swipe.cell, Math.abs(right) > Math.abs(down) ? (right > 0 ? "right" : "left") : down > 0 ? "down" : "up")
    }
    swipe = null
  })
  view.el.addEventListener("attention", ({detail}) => clock.attend(detail))
  view.el.addEventListener("picture", ({detail}) => { planned = detail?.ghost; showGhost() })

  // Drawing

  /** A step of a bot's plan over the whole board, or else where the pointed arrow's pieces would land. */
  function showGhost() {
    const arrow = !pieces.busy && scene.shifts.find(({move, after}) => move === pointed && after)
    const {size} = scene, side = 100 * size
    const plan = planned?.to.length === scene.board.length && planned
    const lane = arrow && laneOf(arrow.move, size)
    ghost.replaceChildren(...(arrow ? [laneBox(lane, size, {class: "lane"}), ...piecesOf(arrow.after, size, craft.value, lane)]
      : plan ? [s("rect", {class: "veil", width: side, height: side}), laneBox(plan.lane, size, {class: "lane"}),
        s("g", {class: "planned"}, piecesOf(plan.to, size, craft.value))] : []))
  }

  function showCursor() {
    const cell = scene.board[cursor[0] * scene.size + cursor[1]]
    setAttributes(square, {x: 100 * cursor[1] + 2, y: 100 * cursor[0] + 2})
    stage.setAttribute("aria-label", `Board, at row ${cursor[0]}, column ${cursor[1]}: ${PIECE_NAMES[cell] ?? cell}. Arrows move, and Shift with an arrow pushes.`)
  }

  function layOut({size, shifts}) {
    const side = 100 * size
    cursor = [0, 0]
    stage.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${side + 2 * MARGIN} ${side + 2 * MARGIN}`)
    cells.replaceChildren(s("rect", {class: "frame", x: -7, y: -7, width: side + 14, height: side + 14, rx: 18}),
      ...Array.from({length: size * size}, (_, cell) => laneBox([cell], size, {class: "cell"})))
    arrows.replaceChildren(...shifts.map(({move}) => {
      const [, index, way] = move.split(" "), [down, right] = WAYS[way], [x, y] = centreOf(laneOf(move, size)[0], size)
      const point = (at) => () => { pointed = at; showGhost() }
      return s("g", {
        class: "arrow", role: "button", "aria-label": move, transform: `translate(${x + 92 * right} ${y + 92 * down})`,
        onclick: () => shift(move), onpointerenter: point(move), onpointerleave: point(null),
      }, s("rect", {x: down ? -44 : -31, y: down ? -31 : -44, width: down ? 88 : 62, height: down ? 62 : 88, rx: 16}),
      s("path", {d: "M-9-17L10 0L-9 17", transform: `rotate(${Math.atan2(down, right) * 180 / Math.PI})`}),
      s("text", {x: down ? -30 : 0, y: down ? 7 : -23}, index))
    }))
  }

  function offer() {
    const {shifts, example, career, players} = scene, hint = example?.move ?? state.hint
    shifts.forEach(({move, after}, n) => setAttributes(arrows.children[n], {
      "data-move": after && move, "aria-disabled": String(!after), class: move === hint ? "arrow hinted" : "arrow",
    }))
    const seat = (player, n) => h("label", {class: n === scene.turn ? "row seat turn" : "row seat"}, ["Rows", "Columns"][n],
      state.table ? h("span", {class: "sitter"}, state.table.names[n]) : h("select", {disabled: state.task, onchange: ({target}) => send("seat", {seat: n, player: target.value})},
        scene.choices.map((name) => h("option", {selected: name === player}, name))))
    const merit = career.merit === null ? "" : ` · merits ${"●".repeat(career.merit)}${"○".repeat(career.promotion - career.merit)}`
    rank.replaceChildren(...(example ? [h("b", {}, `Example: ${example.name}`)] : players.length > 1 ? [h("b", {}, "Construction"), ...players.map(seat)]
      : state.task ? [h("b", {}, "Task")]
      : career.counts ? [h("b", {}, `Stage ${career.stage} of ${career.stages}`), h("span", {title: "Finished rounds fill these, faster for good ratings"}, `${career.news}${merit}`)]
        : [h("b", {}, "Sandbox"), h("button", {onclick: () => send("deal", {career: true})}, `Go to the career, stage ${career.stage}`)]))
    guide.replaceChildren(...(example
      ? [h("p", {class: "grow"}, example.text),
        scene.moves > 0 && h("button", {onclick: () => send("example", {name: example.name})}, "Again"), h("button", {class: "primary", onclick: () => send("example", {name: null})}, "Back to the game")]
      : scene.end ? [h("p", {class: "grow"}, "The round is over."), h("button", {class: "primary", onclick: () => { closed = false; showEnd() }}, "Show the result")]
      : state.paused ? [h("p", {class: "grow"}, "Paused before the bot’s turn. “Play it” or “Bot move” goes on.")]
      : state.table && state.table.seat !== scene.turn ? [h("p", {class: "grow faint"}, `Waiting for ${state.table.names[scene.turn]} to push a ${["row", "column"][scene.turn]}.`)]
      : scene.shuffle ? [h("p", {class: "grow"}, "Stuck? A shuffle costs no points."), !state.table && !state.task && h("button", {onclick: () => send("hint")}, "Show me a move"),
        h("button", {class: hint === "shuffle" && "primary", "data-move": "shuffle", onclick: () => send("move", {move: "shuffle", revision: state.revision})}, "Shuffle")]
        : [h("p", {class: "grow faint"}, `Fill ${scene.goal} rows or columns with one kind. ${PUSHING}`)]).filter(Boolean))
    markMistake(root, [...root.querySelectorAll("[data-move]")].filter(({dataset}) => dataset.move === state.mistake))
    markVotes(root, state.votes, (move) => [...root.querySelectorAll("[data-move]")].find(({dataset}) => dataset.move === move))
    if (!examples.children.length && !state.table) {
      examples.append("Learn:", ...scene.examples.map((name) => h("button", {onclick: () => send("example", {name})}, name)))
    }
  }

  function announce(chain) {
    const banner = bench.appendChild(h("p", {class: "chain", role: "status"}, `${chain}!`))
    setTimeout(() => banner.remove(), 1400)
  }

  /** The bar, the score and the end follow the pieces. */
  function settled(shown) {
    tally.textContent = `${shown.lines} / ${shown.goal} lines`
    score.textContent = `${shown.score} point${Math.abs(shown.score) === 1 ? "" : "s"}`.replace("-", "−")
    if (labour.children.length !== shown.goal) labour.replaceChildren(...Array.from({length: shown.goal}, () => h("i")))
    for (const [n, notch] of [...labour.children].entries()) notch.classList.toggle("done", n < shown.lines)
    setAttributes(labour, {"aria-valuenow": shown.lines, "aria-valuemax": shown.goal})
    points.replaceChildren(...shown.events.filter(({kind}) => kind === "scores").map(({reason, points}) => pointsChip([reason, points])))
    showGhost()
    showEnd()
  }

  function showEnd() {
    const opening = ending.hidden
    bench.inert = !(ending.hidden = !scene.end || closed || pieces.busy)
    if (ending.hidden) return
    if (!state.table && (asked !== (asked = state.revision) || !state.rival && opening)) send("rival")
    const focused = opening ? root.dataset.keys : ending.matches(":focus-within")
    for (const child of [...ending.children]) if (child !== chart) child.remove()
    chart.before(verdict(scene))
    const close = () => { closed = true; showEnd() }
    chart.after(state.table ? h("div", {class: "verdict"}, h("button", {onclick: close}, "See the board")) : onward(scene, state.rival, {
      deal: (career) => send("deal", {career}), example: (name) => send("example", {name}), close,
      restart: state.task && (() => send("restart")),
    }))
    if (focused) ending.querySelector("button").focus({preventScroll: true})
  }

  connect(model, (next) => {
    const news = next.revision !== state?.revision || next.scene.example?.name !== scene.example?.name || next.scene.board !== scene.board
    const continuous = next.follows && next.revision === state?.revision + 1
    if (!scene && next.scene.look in CRAFTS) setLook(next.scene.look)
    if (next.scene.size !== scene?.size) layOut(next.scene)
    state = next
    scene = next.scene
    setAttributes(root, {"data-ply": state.ply, "data-board": scene.board})
    root.dispatchEvent(new CustomEvent("spotlight", {detail: !!scene.example, bubbles: true, composed: true}))
    offer()
    showCursor()
    if (!news) return showEnd()
    setAttributes(root, {"data-keys": stage.matches(":focus-visible") && "on"})
    spoken.textContent = `${state.entry || "The start"}. ${scene.lines} of ${scene.goal} lines.`
    planned = null
    closed = false
    clock.restart(scene.moves > 0)
    if (continuous) pieces.play(scene, craft.value)
    else pieces.jump(scene, craft.value)
    showGhost()
    showEnd()
  })
  return root
}
