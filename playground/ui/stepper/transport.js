// A stepper's buttons, scrubber and counter.
import {h, setAttributes} from "../part.js"
import {icon, iconButton} from "../icons.js"

const FRAME_MS = 20

/** Calls `draw(at, last)` for each step shown. `paceOf(steps, pace?)` gives the milliseconds that a step plays for. */
export function transport(draw, paceOf) {
  let at = 0, last = 0, timer

  const by = (steps) => () => { pause(); go(at + steps) }
  const backward = [iconButton("first", "First step", {onclick: by(-Infinity)}),
    iconButton("back", "Previous step", {"data-repeats": true, onclick: by(-1)})]
  const onward = [iconButton("forward", "Next step", {"data-repeats": true, onclick: by(1)}),
    iconButton("last", "Last step", {onclick: by(Infinity)})]
  const player = iconButton("play", "Play the steps", {class: "bare primary", onclick: () => timer ? pause() : play()})
  const scrubber = h("input", {
    type: "range", class: "grow", min: 0, "aria-label": "Step", oninput: () => { pause(); go(+scrubber.value) },
  })
  const counter = h("span", {class: "counter faint"})

  function go(index) {
    at = Math.max(0, Math.min(last, index))
    scrubber.value = at
    counter.textContent = `${(at + 1).toLocaleString("en")} / ${(last + 1).toLocaleString("en")}`
    for (const control of backward) control.setAttribute("aria-disabled", at === 0)
    for (const control of onward) control.setAttribute("aria-disabled", at === last)
    if (at === last) pause()
    draw(at, last)
  }

  function play(pace) {
    pause()
    if (at === last) go(0)
    const each = paceOf(last + 1, pace), stride = Math.ceil(FRAME_MS / each)
    timer = setInterval(() => go(at + stride), each * stride)
    labelPlayer("pause", "Pause the steps")
  }

  function pause() {
    if (!timer) return
    timer = clearInterval(timer)
    labelPlayer("play", "Play the steps")
  }

  function labelPlayer(name, text) {
    player.replaceChildren(icon(name))
    setAttributes(player, {"aria-label": text, title: text})
  }

  function load(steps, index) {
    scrubber.max = last = steps - 1
    go(index)
  }

  const element = h("div", {class: "row controls"}, backward, player, onward, scrubber, counter)
  return {element, scrubber, load, go, play, pause, playing: () => Boolean(timer)}
}
