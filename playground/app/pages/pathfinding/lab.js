// The pathfinding lab: two searches on one grid and one timeline.
import {connect, h, reducedMotion, sender, setAttributes} from "../../../ui/part.js"
import {upload} from "../../../ui/toolbar/files.js"
import {keepKeys, noticeBox, projectorButton, watchKernel} from "../../../ui/frame.js"
import {quizScore} from "../../../ui/stepper/quiz.js"
import {transport} from "../../../ui/stepper/transport.js"
import {changeLine, sketch, stepBook, tabMemory} from "./line.js"
import {optionsOf, searchSide} from "./side.js"
import {labHeader, labTools} from "./tools.js"

const PACES = {slow: () => 900, medium: (steps) => Math.min(160, 20000 / steps), fast: (steps) => Math.min(45, 4000 / steps)}
const NEW_QUESTION = {wrong: null, says: ""}
const PRAISE_MS = 2500, LOOK_MS = 150
const HOW_TO = "Draw on either map, and drag S and G. Play or scrub the steps below."
const LEGEND = {current: "taken now", open: "open", closed: "closed", route: "path", cheapest: "cheapest, if missed"}

export function render({model}) {
  const root = h("div", {class: "frame lab"})
  let load
  connect(model, (state) => (load ??= build(root, model, state.menu))(state))
  return root
}

function build(root, model, menu) {
  const send = sender(model), memory = menu.links && tabMemory(), book = stepBook(send, menu.page)
  let state, draft, at = 0, last = 0, cursor = null, keyed = false, held = false, quiz = null, looking, praising
  const stepToKeep = () => at === last ? null : at
  const line = changeLine(send, stepToKeep, (busy) => root.setAttribute("aria-busy", busy))

  const lab = {
    send, guess, pause: () => controls.pause(), draft: () => draft, cursor: () => cursor, brush: () => tools.brush(), quizzing: () => Boolean(quiz),
    stepToShare: () => at === last ? null : at + 1,
    act(name, details) {
      notice.hidden = true
      header.sharing.withdraw()
      if (quiz) Object.assign(quiz, NEW_QUESTION)
      line.push([name, details])
      if (!state) return
      sketch(draft, name, details)
      draw()
    },
    /** Nothing may push a map about under the brush, so sentences keep their height meanwhile. */
    hold(on) {
      held = on
      for (const box of root.querySelectorAll("header, .banner, .verdict")) {
        Object.assign(box.style, on ? {height: getComputedStyle(box).height, overflow: "hidden"} : {height: "", overflow: ""})
      }
    },
    point(cell, byKey = false) {
      [cursor, keyed] = [cell, byKey]
      draw()
      if (byKey) spoken.textContent = sides.find(({card}) => card.matches(":focus-within"))?.pointed.textContent ?? ""
    },
    open(file) {
      if (file) upload(file, menu.limit, (content) => lab.act("open", content))
    },
    quiz(on) {
      quiz = on ? {score: quizScore(), says: ""} : null
      tools.quiz.setAttribute("aria-pressed", on)
      controls.pause()
      controls.go(on && at === last ? 0 : at)
    },
  }

  const header = labHeader(menu, lab, projectorButton(root, Boolean(menu.links))), tools = labTools(menu, lab)
  const sides = [0, 1].map((index) => searchSide(index, menu, lab))
  const banner = h("p", {class: "grow", role: "status"}), score = h("b", {class: "score"})
  const spoken = h("p", {class: "spoken", "aria-live": "polite"})
  const notice = noticeBox()

  const speed = h("select", {"aria-label": "Speed", onchange: () => controls.playing() && controls.play()},
    optionsOf({slow: "Slow", medium: "Medium", fast: "Fast"}))
  speed.value = "medium"
  const controls = transport((step, end) => {
    if (quiz && step !== at) Object.assign(quiz, NEW_QUESTION)
    header.sharing.follow(step)
    ;[at, last] = [step, end]
    clearTimeout(looking)
    if (!menu.links) looking = setTimeout(() => send("look", {step: lab.stepToShare()}), LOOK_MS)  // for `lab.link()`
    draw()
  }, (steps, pace) => PACES[pace ?? speed.value](steps))
  const pin = h("i", {class: "pin"}), track = h("span", {class: "track grow"}, pin)
  controls.scrubber.replaceWith(track)
  track.append(controls.scrubber)
  const parting = h("button", {class: "parting", onclick: () => { controls.pause(); controls.go(state.difference[0]) }})

  root.classList.toggle("served", Boolean(menu.links))
  root.append(h("div", {class: "layout"}, header.element, tools.element,
    h("div", {class: "row banner"}, banner, score, h("span", {class: "working"}, "Searching…"),
      h("div", {class: "legend faint"}, Object.entries(LEGEND).map(([name, text]) => h("span", {}, h("i", {class: `swatch ${name}`}), text)))),
    sides.map(({card}) => card), sides.map(({why}) => why),
    h("div", {class: "row timeline"}, controls.element, speed, parting)), notice, spoken)

  function draw() {
    if (!state) return
    const told = book.told(at), flagged = !quiz && state.difference?.[0] === at
    sides.forEach((side, index) => side.show({at, last, told: told[index], draft, cursor, keyed, held, flagged, quiz, playing: controls.playing()}))
    const question = at === last ? "Both searches are over. Go back, or take a new map." : "Which cell is expanded next? Pick it on either map."
    const says = quiz ? quiz.wrong ? `${quiz.says} Try again.` : quiz.says || question : flagged ? state.difference[1] : state.lesson || HOW_TO
    if (banner.textContent !== says) banner.textContent = says
    score.textContent = quiz?.score.text() ?? ""
    setAttributes(root, {"data-step": at, "data-mood": quiz ? quiz.wrong ? "wrong" : "quiz" : flagged && "parted"})
  }

  function guess(side, cell) {
    controls.pause()
    if (at + 1 < sides[side].steps()) return send("guess", {revision: state.revision, side, step: at + 1, cell})
    Object.assign(quiz, {says: "That search is over.", wrong: null})
    draw()
  }

  function judged({side, step, cell, right, why}) {
    if (!quiz || step !== at + 1) return
    quiz.score.mark(`${state.revision} ${step}`, right)
    if (right) controls.go(step)
    Object.assign(quiz, {side, says: `${right ? "✓" : "✕"} ${why}`, wrong: !right && cell})
    clearTimeout(praising)
    if (right) praising = setTimeout(askNext, PRAISE_MS * Math.ceil(why.length / 40))
    draw()
  }

  function askNext() {
    if (quiz && !quiz.wrong) Object.assign(quiz, NEW_QUESTION)
    draw()
  }

  keepKeys(root)
  if (!menu.links) watchKernel(root, model, notice)
  root.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return
    event.preventDefault()
    event.stopPropagation()
    lab.act(event.shiftKey ? "redo" : "undo", {})
  })
  root.addEventListener("dragover", (event) => event.preventDefault())
  root.addEventListener("drop", (event) => { event.preventDefault(); lab.open(event.dataTransfer.files[0]) })
  model.on("remove", controls.pause)
  model.on("msg:custom", (answer) => {
    header.hear(answer)
    if (answer.notice) notice.say(answer.notice)
    if (answer.judged) judged(answer.judged)
    if ("page" in answer) { book.add(answer); if (answer.page) draw() }
  })

  const recalled = memory?.recall()
  let warned = false
  function remember() {
    if (!memory || !state || memory.keep({packed: state.packed, preset: state.preset, step: stepToKeep()}) || warned) return
    warned = true
    notice.say("This browser keeps nothing across a reload. Use Download or Link to keep a grid.")
  }
  if (memory) {
    addEventListener("pagehide", remember)
    line.push(...recalled ? [["restore", {packed: recalled.packed, preset: recalled.preset}]] : [])
  }

  return (next) => {
    const done = line.answered(next), did = (...names) => done.some(([name]) => names.includes(name))
    if (!next.sides) return
    const first = !state, renewed = did("preset", "make") || (did("open") && !next.refusals.length)
    const stays = (first && recalled ? recalled.step : stepToKeep()) ?? Infinity
    state = next
    draft = line.draft(state.sides[0].scene)
    if (cursor && !draft.lines[cursor[0]]?.[cursor[1]]) cursor = null
    sides.forEach((side, index) => side.load(state.sides[index], line.settled()))
    tools.load(state, done)
    const steps = Math.max(1, ...sides.map((side) => side.steps()))
    book.open(state, steps)

    parting.disabled = pin.hidden = !state.difference
    parting.textContent = state.difference ? `◆ First difference: step ${(state.difference[0] + 1).toLocaleString("en")}` : "No difference"
    pin.style.setProperty("--at", state.difference && state.difference[0] / (steps - 1 || 1))

    const plays = renewed && !quiz && state.opens === null && !did("open") && !reducedMotion()
    if (renewed) controls.pause()
    controls.load(steps, plays || (renewed && quiz) ? 0 : renewed || (first && !recalled) ? state.opens ?? Infinity : stays)
    if (plays && steps > 1) controls.play("fast")
    if (done.length && state.refusals.length) notice.say(state.refusals.join(" "))
    else if (did("open")) notice.hidden = true
    root.dataset.revision = state.revision
    remember()
  }
}
