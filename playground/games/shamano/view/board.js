// Shamano's table: draws a scene, and turns a card and then a target or a colour into a move. It holds no rules.
import {connect, h, reducedMotion, sender, setAttributes} from "../../../ui/part.js"
import {button} from "../../../ui/icons.js"
import {markMistake, markVotes} from "../../../ui/board/mistake_mark.js"
import {PAINT, cardBack, cardFace, mask, maskColor, symbol} from "./art.js"
import {Plate} from "./plate.js"
import {curtain, finale, help} from "./overlays.js"

const HOLD_MS = 500

const includes = (ways, wanted) => ways.some(({move}) => move === wanted)

export function render({model}) {
  const send = sender(model)
  let state, scene, plates = []
  let chosen = null  // {key, ways, text}: a card or a rage that still needs its target or colour
  let sheet = null  // "help", or "table" once the end screen has been put away
  const play = (way) => { chosen = null; send("move", {move: way.move, revision: state.revision}) }

  const opponents = h("div", {class: "opponents"})
  const pile = h("button", {class: "pile", onclick: () => draw() && play(draw())})
  const top = h("div", {class: "top", role: "img"})
  const facts = h("div", {class: "facts"})
  const log = h("div", {class: "log", role: "log", tabindex: 0, "aria-label": "What has happened"})
  new ResizeObserver(() => { log.scrollTop = log.scrollHeight }).observe(log)  // it has no height until it is in the page
  const says = h("p", {class: "grow", "aria-live": "polite"})
  const actions = h("div", {class: "row actions"})
  const aside = h("p", {class: "aside"})  // in a lesson, what the guide would have said
  const guide = h("div", {class: "row guide"}, says, actions, aside)
  const mine = h("div", {class: "mine"})
  const hand = h("div", {class: "hand", tabindex: -1, role: "group", "aria-label": "Your cards"})
  const reveal = h("input", {type: "checkbox", onchange: () => send("reveal", {on: reveal.checked})})
  const open = (name) => () => { sheet = name; cover() }
  const learn = () => { sheet = null; send("lesson", {on: true}) }
  const sandboxOnly = [h("button", {onclick: learn}, "Learn to play"), h("label", {class: "row"}, reveal, "Show all hands")]
  const tools = h("div", {class: "row tools"}, sandboxOnly[0],
    button("why", "Cards and skills", {onclick: open("help")}), h("span", {class: "grow"}), sandboxOnly[1])
  const felt = h("div", {class: "felt"}, opponents, h("div", {class: "middle"}, pile, top, facts, log), guide,
    h("div", {class: "near"}, mine, hand), tools)
  const overlay = h("div", {class: "overlay", hidden: true})
  const chart = h("div", {class: "chart"}, model.get_child("health_chart"), model.get_child("cards_chart"))
  const ending = h("div", {class: "overlay finale", hidden: true}, chart)
  const root = h("div", {class: "shamano"}, felt, overlay, ending)
  root.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !(chosen || sheet === "help")) return
    event.preventDefault()
    chosen = sheet = null
    offer()
    cover()
  })

  // A finger cannot point, so it holds a card down to read it. That is no tap.
  let pressed = 0, held = false
  hand.addEventListener("pointerdown", ({timeStamp}) => { pressed = timeStamp })
  hand.addEventListener("pointerup", ({timeStamp, pointerType}) => { held = pointerType === "touch" && timeStamp - pressed > HOLD_MS })
  hand.addEventListener("click", (event) => { if (held) event.stopPropagation(); held = false }, true)

  const draw = () => scene.others.find(({verb}) => verb === "draw")
  const maySkip = () => scene.watching && state.table?.seat !== null
  function say(text) {
    says.textContent = scene.lesson?.text ?? text
    aside.textContent = text === prompt() ? "" : text
  }
  const telling = (text) => ({onpointerenter: () => say(text), onfocus: () => say(text), onpointerleave: () => say(prompt())})

  function prompt() {
    const mover = scene.players[scene.turn].name
    if (scene.ending) return scene.ending
    if (chosen) return chosen.ways[0].color ? chosen.text : `${chosen.text} Choose a target.`
    if (scene.viewer !== scene.turn) {
      if (state.paused) return `Paused before ${mover}’s turn. “Play it” or “Bot move” goes on.`
      if (maySkip()) return "You are out. Watch on, or skip to the end."
      return `It is ${mover}’s turn${state.table ? ` (${state.table.names[scene.turn]})` : ""}.`
    }
    if (scene.lesson) return ""
    if (!draw()) return "The card that you drew fits. Play it, or pass."
    const fits = scene.hand.some(({ways}) => ways.length)
    if (scene.pending) return fits ? `Answer the penalty, or draw ${scene.pending}.` : `You have no answer to the penalty: draw ${scene.pending}.`
    return fits ? "Your turn. Play a raised card, or draw." : "Your turn. No card fits, so draw one."
  }

  function choose(key, ways, text) {
    if (ways[0].target === null && !ways[0].color) return play(ways[0])
    chosen = chosen?.key === key ? null : {key, ways, text}
    const keyboard = root.querySelector(":focus-visible")
    offer()
    if (keyboard) (root.querySelector(".target:not([hidden]), .colour") ?? hand.querySelector(`[data-key="${key}"]`))?.focus()
  }

  /** Everything that can be clicked now. */
  function offer() {
    const hinted = (ways) => includes(ways, scene.lesson ? scene.lesson.move : state.hint)
    const mover = (way, attributes, ...children) => h("button", {
      "data-move": way.move, onclick: () => play(way), ...(way.preview && telling(way.preview)), ...attributes,
    }, ...children)

    hand.replaceChildren(...scene.hand.map((card, key) => {
      const {ways, name, text} = card, direct = ways.length && ways[0].target === null && !ways[0].color
      const fits = scene.viewer === scene.turn && !scene.ending && !card.why_not
      const refusal = card.why_not ?? (fits && !ways.length ? "It fits too, but the lesson goes on with the marked move." : "")
      const about = `${name[0].toUpperCase()}${name.slice(1)}. ${text} ${refusal}`.trim()
      return h("span", {}, h("button", {
        class: ["card", fits ? "fits" : card.why_not && "unfit", hinted(ways) && "hinted"].filter(Boolean).join(" "),
        "data-key": key, "data-card": card.card, "data-move": direct ? ways[0].move : null,
        "aria-pressed": ways.length && !direct ? String(chosen?.key === key) : null,
        onclick: () => ways.length ? choose(key, ways, text) : say(about), ...telling(about),
      }, cardFace(card), h("span", {class: "spoken"}, about)))
    }))

    for (const [seat, plate] of plates.entries()) {
      const way = chosen?.ways.find(({target}) => target === seat)
      const target = way ? mover(way, {class: hinted([way]) ? "target hinted" : "target"}, h("span", {}, way.preview))
        : h("button", {class: "target", hidden: true})
      plate.target.replaceWith(plate.target = target)
    }

    const other = (verb) => scene.others.filter((way) => way.verb === verb)
    const rages = other("rage")
    const lessonOver = scene.lesson && scene.ending
    actions.replaceChildren(...[
      (chosen?.ways ?? []).filter(({color}) => color).map((way) => mover(way,
        {class: `colour ${way.color} ${hinted([way]) ? "hinted" : ""}`, style: `background: ${PAINT[way.color]}`}, symbol(way.color), way.color)),
      other("pass").map((way) => mover(way, {class: hinted([way]) && "hinted"}, "Pass")),
      rages.length > 0 && h("button", {class: hinted(rages) ? "rage hinted" : "rage", onclick: () => choose("rage", rages, "Rage!")}, "Rage: attack"),
      other("rage heal").map((way) => mover(way, {class: hinted([way]) && "hinted"}, "Rage: heal")),
      maySkip() && !scene.ending && h("button", {class: "primary", onclick: () => send("skip")}, "Skip to the end"),
      scene.lesson && !scene.lesson.move && !lessonOver && h("button", {class: "primary", onclick: () => send("next", {ply: state.ply})}, "Next"),
      scene.lesson && h("button", {class: lessonOver && "primary", onclick: () => send("lesson", {on: false})}, lessonOver ? "Play for real" : "Skip lesson"),
    ].flat().filter(Boolean))

    pile.replaceChildren(cardBack(), h("b", {}, draw() ? `Draw ${scene.pending || ""}` : `${scene.pile} left`))
    setAttributes(pile, {"data-move": draw()?.move, disabled: !draw(), class: hinted(other("draw")) ? "pile hinted" : "pile"})
    const mistaken = [...felt.querySelectorAll("[data-move]")].filter(({dataset}) => dataset.move === state.mistake)
    const card = hand.querySelector(`[data-key="${scene.hand.findIndex(({ways}) => includes(ways, state.mistake))}"]`)
    const rage = includes(rages, state.mistake) && actions.querySelector(".rage")
    markMistake(felt, mistaken.length ? mistaken : [card, rage].filter(Boolean))
    markVotes(felt, state.votes, (move) => hand.querySelector(`[data-key="${scene.hand.findIndex(({ways}) => includes(ways, move))}"]`)
      ?? [...felt.querySelectorAll("[data-move]")].find(({dataset}) => dataset.move === move))
    say(prompt())
  }

  /** Where a mistake and its better move differ only in their target or colour, both are shown. */
  function chooseWhatDiffers() {
    const key = scene.hand.findIndex(({ways}) => includes(ways, state.mistake) && includes(ways, state.hint))
    const rages = scene.others.filter(({verb}) => verb === "rage")
    if (key >= 0) chosen = {key, ways: scene.hand[key].ways, text: scene.hand[key].text}
    else if (includes(rages, state.mistake) && includes(rages, state.hint)) chosen = {key: "rage", ways: rages, text: "Rage!"}
  }

  function cover() {
    const content = scene.curtain ? curtain(scene.players[scene.turn], () => send("lift", {seat: scene.turn}))
      : sheet === "help" ? help(scene, !state.table && learn, open(null)) : null
    overlay.replaceChildren(...(content ?? []))
    setAttributes(overlay, {hidden: !content, class: scene.curtain ? "overlay curtain" : "overlay"})
    ending.hidden = !!(content || !scene.ending || scene.lesson || sheet === "table")
    if (!ending.hidden) {
      // The chart stays in place: Bokeh cannot lay out a plot that is not in the page.
      const [heading, buttons] = finale(scene, state.table?.names, state.task, () => send(state.task ? "restart" : "deal"), open("table"))
      for (const child of [...ending.children]) if (child !== chart) child.remove()
      chart.before(heading)
      chart.after(buttons)
    }
    felt.inert = !!content || !ending.hidden
  }

  function seatPlayers() {
    if (plates.length !== scene.players.length) {
      plates = scene.players.map(({seat}) => new Plate(seat, (player) => send("seat", {seat, player})))
    }
    scene.players.forEach((player, seat) => plates[seat].show(player, scene, state.table?.names[seat], state.task))
    // Play goes upward, from the near seat round the others from left to right.
    const near = scene.viewer ?? -1
    const far = plates.map((_, n) => plates[(near + 1 + n) % plates.length]).filter((plate) => plate !== plates[near])
    for (const [place, wanted] of [[opponents, far], [mine, plates[near] ? [plates[near]] : []]]) {
      const same = wanted.length === place.children.length && wanted.every(({element}, n) => element === place.children[n])
      if (!same) place.replaceChildren(...wanted.map(({element}) => element))
    }
  }

  function showMiddle() {
    top.replaceChildren(cardFace(scene.top))
    setAttributes(top, {"aria-label": `On the pile: ${scene.top.name}`, style: `--paint: ${PAINT[scene.color]}`})
    facts.replaceChildren(...[
      h("span", {class: `fact ${scene.color}`, style: `background: ${PAINT[scene.color]}`}, symbol(scene.color), scene.color),
      h("span", {class: "fact", title: "Direction of play"}, scene.direction > 0 ? "↻ clockwise" : "↺ reversed"),
      scene.pending > 0 && h("span", {class: "fact penalty"}, `penalty +${scene.pending}`),
    ].filter(Boolean))
    const tip = state.table ? "“Cards and skills”, below, has the rules." : "“Learn to play”, below, takes three minutes."
    const lines = scene.log.length ? scene.log : [`New to this? ${tip}`]
    log.replaceChildren(...(scene.lesson && !scene.log.length ? [] : lines).map((line) => h("p", {}, line)))
    log.scrollTop = log.scrollHeight
  }

  function actOut() {
    if (state.scene.laid && !reducedMotion()) {
      const from = plates[scene.mover].element.getBoundingClientRect(), to = top.getBoundingClientRect()
      const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) rotate(-25deg) scale(.6)`
      top.firstChild.animate({transform: [start, "none"]}, {duration: 350, easing: "ease-out"})
    }
    for (const event of scene.events) {
      plates[event.seat]?.feel(event)
      if (event.kind !== "casts") continue
      const banner = felt.appendChild(h("div", {class: "cast", style: `--glow: ${maskColor(event.shaman)}`, "aria-hidden": "true"}, mask(event.shaman), event.skill))
      setTimeout(() => banner.remove(), 1300)
    }
  }

  /** Whoever plays by keyboard keeps the focus: on the next thing to press, or on the table while others move. */
  function refocus() {
    const choices = [".overlay:not([hidden]) button", ".hinted", ".card.fits", ".pile:enabled", ".actions button"]
    ;(choices.map((choice) => root.querySelector(choice)).find(Boolean) ?? hand).focus({preventScroll: true})
  }

  connect(model, (next) => {
    const news = next.revision !== state?.revision || !next.scene.lesson !== !scene.lesson
    const keyboard = root.querySelector(":focus-visible:not(select, input, .log)")
    state = next
    scene = next.scene
    if (news || !scene.hand.length) chosen = null
    if (state.mistake) chooseWhatDiffers()
    if (!scene.ending && sheet === "table") sheet = null
    reveal.checked = scene.reveal
    reveal.disabled = state.task
    tools.hidden = !!scene.lesson
    for (const tool of sandboxOnly) tool.hidden = !!state.table
    setAttributes(root, {"data-ply": state.ply, "data-lesson": scene.lesson && `Lesson ${scene.lesson.step} of ${scene.lesson.steps}`})
    guide.dataset.title = root.dataset.lesson ?? ""
    root.dispatchEvent(new CustomEvent("spotlight", {detail: !!scene.lesson, bubbles: true, composed: true}))
    seatPlayers()
    showMiddle()
    offer()
    cover()
    if (news && state.follows) actOut()
    if (keyboard) refocus()
  })
  return root
}
