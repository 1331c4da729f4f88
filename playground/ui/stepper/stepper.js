import {connect, h, reducedMotion, sender, setAttributes, slider} from "../part.js"
import {saveStepButton} from "./save_step.js"
import {tabulate} from "./table.js"
import {transport} from "./transport.js"
import {drawnTree} from "./tree.js"

const STEP_MS = 900
const LONGEST_PLAY_MS = 20000

/** A stepper's `render`. Each of `pictures` draws one kind: (scene, step, index) => {figure, table?, legend?}. */
export const stepper = (pictures) => ({model}) => {
  const send = sender(model)
  let story
  let reading = Infinity  // the step that was last read in a story that had several

  const tabs = h("div", {class: "tabs", role: "tablist"})
  const title = h("h2", {class: "grow"})
  const action = h("button", {class: "primary", onclick: () => send("act", {number: story.number})})
  const controls = transport(draw, (steps, pace = STEP_MS) => Math.min(pace, LONGEST_PLAY_MS / steps))
  const sentence = h("p", {class: "sentence", "aria-live": "polite"})
  const stage = h("div", {class: "stage"})
  const legend = h("div", {class: "legend faint"})
  const dialName = h("b")
  const showDial = () => { dialName.textContent = `${story.dial.setting} ${dial.value}${story.dial.auto && +dial.value === story.dial.value ? " (auto)" : ""}` }
  const dial = slider({class: "grow", oninput: showDial}, (value) => send("dial", {value}))
  const dialRow = h("div", {class: "row dial"}, dialName, dial)
  const save = saveStepButton(model, () => ({number: story.number, ...story.tree ? tree.shown() : {step: Number(root.dataset.step)}}))
  const body = h("div", {class: "body"})
  const chart = h("div", {class: "curve"}, model.get_child("chart"))
  const root = h("div", {class: "steps"}, tabs, h("div", {class: "row heading"}, title, action, save),
    dialRow, body, chart)
  const tree = drawnTree(model)

  function draw(at, last) {
    if (last) reading = at === last ? Infinity : at
    const step = story.steps[at]
    const kind = step.picture?.kind ?? story.scene?.kind
    const drawn = pictures[kind]?.(story.scene, step, at) ?? {}
    const table = drawn.table ?? step.table
    sentence.textContent = step.text
    setAttributes(root, {"data-step": at, "data-picture": kind})
    stage.replaceChildren(...[drawn.figure && h("figure", {}, drawn.figure), table && tabulate(table)].filter(Boolean))
    legend.replaceChildren(...(drawn.legend ?? []))
    root.dispatchEvent(new CustomEvent("step", {detail: step.picture, bubbles: true, composed: true}))
    const lit = stage.querySelector("tr.lit")
    if (lit) lit.closest(".sheet").scrollTop = lit.offsetTop - 4 * lit.offsetHeight
  }

  connect(model, (state) => {
    story = state
    if (!tabs.children.length) {
      tabs.append(...story.tabs.map((tab) => h("button", {role: "tab", onclick: () => send("open", {tab})}, tab)))
    }
    for (const tab of tabs.children) tab.setAttribute("aria-selected", tab.textContent === story.tab)
    tabs.hidden = story.tabs.length < 2
    title.textContent = story.title
    action.textContent = story.action
    action.hidden = !story.action
    save.hidden = !story.saves
    dialRow.hidden = !story.dial
    chart.hidden = !story.charted
    if (story.dial) {
      setAttributes(dial, {min: story.dial.min, max: story.dial.max, "aria-label": story.dial.setting})
      dial.follow(story.dial.value)
      showDial()
    }
    const parts = story.tree ? [tree.element] : [controls.element, sentence, stage, legend]
    if (body.firstChild !== parts[0]) body.replaceChildren(...parts)
    if (story.tree) {
      controls.pause()
      root.dispatchEvent(new CustomEvent("step", {bubbles: true, composed: true}))
      if (story.asked && body.firstChild.getBoundingClientRect().top > innerHeight) tree.element.scrollIntoView({block: "center"})
      return tree.open(story.number, story.opens, story.quiz)
    }
    tree.close()
    controls.element.hidden = story.steps.length < 2 && !story.scene
    const playing = story.opens === "playing" && story.steps.length > 1 && !reducedMotion()
    controls.pause()
    controls.load(story.steps.length, story.opens === "same" ? reading : story.opens === "first" || playing ? 0 : Infinity)
    if (playing) controls.play(STEP_MS / 2)
    // On a phone the stepper is below the board, out of sight.
    if (story.asked && sentence.getBoundingClientRect().top > innerHeight) sentence.scrollIntoView({block: "center"})
  })
  model.on("remove", controls.pause)
  return root
}
