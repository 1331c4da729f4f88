// Car Chaos Jam's board: turns scenes into movement, and clicks and keys into moves. It holds no rules.
import {h, s, setAttributes} from "../../../ui/part.js"
import {button} from "../../../ui/icons.js"
import {markMistake, markVotes} from "../../../ui/board/mistake_mark.js"
import {colorName, disc, toyCar} from "./art.js"
import {STAGE, measure, perform, scenery} from "./stage.js"
import {Crowd} from "./crowd.js"
import {Station} from "./station.js"

const ARROWS = {ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1]}
const PROMPTS = {
  tap: "Tap who glows. Fill the front car before the spots run out.",
  look: "Tap anybody to see A* search for their way out. Nobody moves.",
  exchange: "Pick two characters of different colours.",
}

/**
 * `endCard(outcome)` is called once the last move has been acted out, and may return a card to lay over the board.
 * With no `stepper` there is no looking first. With no `send`, it is somebody else's board, only to be watched.
 */
export function jamBoard({send, endCard = () => null, stepper = false}) {
  let state, layout, mode = "tap", picked, pressed, cursor
  const ask = (action, move) => send(action, {move, revision: state.revision})

  const crowd = new Crowd()
  const station = new Station(showStation)
  const backdrop = s("g", {"aria-hidden": "true"})
  const stage = s("svg", {viewBox: `0 0 ${STAGE.width} ${STAGE.height}`, role: "group", "aria-label": "Board"},
    backdrop, crowd.element, station.element)
  const reserve = queueStrip("Reserve", disc), cars = queueStrip("Cars", toyCar)
  const prompt = h("p", {class: "prompt"})
  const ending = h("div", {class: "ending", hidden: true})
  const spoken = h("p", {class: "spoken", "aria-live": "polite"})
  const switchTo = (name) => () => { mode = mode === name ? "tap" : name; picked = null; mark() }
  const tools = {
    look: button("look", "Look first", {title: "See anybody’s search before they move (right click, or L)", onclick: switchTo("look")}),
    exchange: button("swap", "Exchange", {title: "Swap the colours of two characters", onclick: switchTo("exchange")}),
    delete: button("wand", "Delete", {title: "Clear the front car’s colour from the board", onclick: () => ask("move", "delete")}),
    unlock: button("unlock", "Unlock", {title: "Open one more waiting spot", onclick: () => ask("move", "unlock")}),
  }
  const root = h("div", {class: "jam", inert: !send}, prompt, reserve.element, h("div", {class: "scene"}, stage, ending),
    cars.element, h("div", {class: "row tools"}, Object.values(tools)), spoken)
  if (!stepper) tools.look.remove()

  // Input

  const memberAt = (event) => crowd.members.find(({element}) => element.contains(event.target))
  const tapOf = (member) => `tap ${member.cell.join(" ")}`

  function choose(member, looking) {
    if (!crowd.members.includes(member)) return
    cursor = member
    if (stepper && (looking || mode === "look")) ask("look", tapOf(member))
    else if (mode === "tap") {
      ask("move", tapOf(member))  // even if blocked: a move on its way may free it, and if not, A* shows why
      if (!member.free) return shrug(member)
    } else if (!picked || picked.color === member.color) picked = picked === member ? null : member
    else {
      ask("move", exchangeWith(member))
      mode = "tap"
      picked = null
    }
    mark()
  }

  function shrug(member) {
    mark()
    prompt.textContent = `Walled in! ${stepper ? "The stepper shows A* running out of cells." : "Clear a way to the platform first."}`
    perform(member.element.lastChild, {rotate: ["0deg", "-12deg", "12deg", "-8deg", "0deg"]}, 320)
  }

  const exchangeWith = (member) => `exchange ${picked.cell.join(" ")} ${member.cell.join(" ")}`

  // A column can drop between press and release. The click is for whoever was pressed.
  stage.addEventListener("pointerdown", (event) => { pressed = memberAt(event) })
  stage.addEventListener("click", (event) => choose(event.detail ? pressed : memberAt(event), event.shiftKey))
  stage.addEventListener("contextmenu", (event) => {
    if (!stepper || !memberAt(event)) return
    event.preventDefault()
    event.stopPropagation()
    choose(memberAt(event), true)
  })
  stage.addEventListener("keydown", (event) => {
    const member = memberAt(event)
    if (!member || event.ctrlKey || event.metaKey || event.altKey) return
    if (event.key in ARROWS) focusOn(nearest(crowd.members, member.cell, ARROWS[event.key]) ?? member)
    else if (event.key === "Enter" || event.key === " ") choose(member, event.shiftKey)
    else if (stepper && event.key.toLowerCase() === "l") choose(member, true)
    else if (event.key === "Escape" && mode !== "tap") switchTo("tap")()
    else return
    event.preventDefault()
  })

  function focusOn(member) {
    cursor = member
    mark()
    member?.element.focus({preventScroll: true})
  }

  // Drawing

  /** What each click would do now, and who is singled out. */
  function mark() {
    const {outcome, locked} = state.scene
    const open = !!send && !outcome && !state.held
    if (!crowd.members.includes(picked)) picked = null
    for (const member of crowd.members) {
      const move = !open ? null : mode === "tap" ? member.free && tapOf(member)
        : mode === "exchange" && picked && picked.color !== member.color && exchangeWith(member)
      const classes = {character: true, free: member.free, picked: member === picked, hinted: state.hint === tapOf(member)}
      setAttributes(member.element, {
        "data-move": move, tabindex: member === cursor ? 0 : -1,
        class: Object.keys(classes).filter((name) => classes[name]).join(" "),
      })
    }
    root.dataset.mode = mode
    prompt.textContent = PROMPTS[mode]
    setAttributes(tools.look, {"aria-pressed": String(mode === "look")})
    setAttributes(tools.exchange, {"aria-pressed": String(mode === "exchange"), disabled: !open})
    setAttributes(tools.delete, {disabled: !open, "data-move": open && "delete"})
    const unlocks = open && locked > 0 && !state.task
    setAttributes(tools.unlock, {disabled: !unlocks, "data-move": unlocks && "unlock"})
    const mistaken = crowd.members.find((member) => tapOf(member) === state.mistake)?.element ?? tools[state.mistake?.split(" ")[0]]
    markMistake(root, mistaken ? [mistaken] : [])
    markVotes(root, state.votes, (move) => crowd.members.find((member) => tapOf(member) === move)?.element)
  }

  function showStation(scene) {
    cars.show(scene.cars)
    if (scene !== state.scene || !scene.outcome) return
    const focused = root.matches(":focus-within") || root.dataset.keys
    const card = endCard(scene.outcome, () => ask("move", "continue"))
    if (!card) return
    ending.replaceChildren(card)
    ending.hidden = false
    if (focused) ending.querySelector("button").focus({preventScroll: true})
  }

  function advance(next) {
    const {scene} = next
    const resized = layout?.rows !== scene.board.length || layout.cols !== scene.board[0].length
    const continuous = next.follows && next.revision === state?.revision + 1 && !resized
    const focused = stage.matches(":focus-within") || ending.matches(":focus-within")
    state = next
    layout = measure(scene)
    if (!continuous && mode === "exchange") [mode, picked] = ["tap", null]
    ending.hidden = true
    ending.replaceChildren()
    if (resized) {
      backdrop.replaceChildren(...scenery(layout))
      crowd.clear(layout)
    }
    if (continuous) station.play(scene, layout, actOut(scene))
    crowd.settle(scene.board, scene.free, !resized)
    reserve.show(scene.reserve)
    if (!crowd.members.includes(cursor)) {
      const free = crowd.members.filter((member) => member.free)
      cursor = nearest(free.length ? free : crowd.members, cursor?.cell ?? [layout.rows, 0])
    }
    setAttributes(root, {"data-ply": send && state.ply, "data-outcome": scene.outcome, "data-keys": focused && "on"})
    spoken.textContent = summary(state)
    if (focused) focusOn(cursor)
    if (!continuous) station.jump(scene, layout)
  }

  /** What happens on the board starts at once. Returns the walker's arrival, for the station to wait on. */
  function actOut({events, path}) {
    let arrival
    for (const {kind, cell, cells, color, spot} of events) {
      if (kind === "walks") arrival = station.walk(crowd.release(cell), path, spot, layout)
      if (kind === "vanishes") crowd.vanish(cell)
      if (kind === "drops") crowd.drop(cell, color)
      if (kind === "exchanges") crowd.exchange(cells)
    }
    return arrival
  }

  function show(next) {
    if (next.revision === state?.revision) Object.assign(state, {hint: next.hint, mistake: next.mistake, votes: next.votes, held: next.held})
    else advance(next)
    mark()
  }
  return {element: root, tools, show, focus: () => focusOn(cursor)}
}

/** The member nearest to a cell, or the nearest that lies in a direction from it. */
function nearest(members, [row, col], [down, right] = [0, 0]) {
  const along = ({cell}) => (cell[0] - row) * down + (cell[1] - col) * right
  const distance = (member) => 3 * (Math.abs(member.cell[0] - row) + Math.abs(member.cell[1] - col)) - 2 * along(member)
  return members.filter((member) => !(down || right) || along(member) > 0).sort((a, b) => distance(a) - distance(b))[0]
}

/** A whole queue in plain view. */
function queueStrip(name, token) {
  const count = h("b")
  const tokens = h("div", {class: "tokens grow", role: "img"})
  let shown = ""
  return {
    element: h("div", {class: `row strip ${name.toLowerCase()}`}, h("span", {class: "name"}, name, " ", count), tokens),
    show(queue) {
      if (shown.endsWith(queue)) while (tokens.children.length > queue.length) tokens.firstChild.remove()
      else tokens.replaceChildren(...[...queue].map(token))
      shown = queue
      count.textContent = queue.length
      tokens.setAttribute("aria-label", `${name}: ${[...queue.slice(0, 12)].map(colorName).join(", ") || "none"}`)
    },
  }
}

function summary({entry, scene: {outcome, cars, aboard, capacity, waiting, slots}}) {
  if (outcome) return `${entry}. The game is ${outcome}.`
  return `${entry || "Ready"}. Front car ${colorName(cars[0])}, ${aboard} of ${capacity} aboard. ${waiting.length} of ${slots} spots taken.`
}
