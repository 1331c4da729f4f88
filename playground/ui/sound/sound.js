// The two switches. Nothing is heard, and no audio is opened, before a gesture.
import {connect, h, sender} from "../part.js"
import {iconButton} from "../icons.js"
import {speaker} from "./sound-speaker.js"

const SWITCHES = {music: "Music", effects: "Sound effects"}

export function render({model}) {
  const send = sender(model)
  let state, touched = false
  const buttons = Object.entries(SWITCHES).map(([name, label]) =>
    iconButton(name, label, {name, onclick: () => send("switch", {name, on: !state.on[name]})}))
  const root = h("div", {class: "row switches"}, buttons)

  function follow() {
    if (!touched) return
    if (state.on.music || state.on.effects) speaker.open()
    speaker.music(root, state.on.music && state.tune)
  }

  // In a notebook, only a gesture in this dashboard counts: running a cell asks for no sound.
  function gesture(event) {
    const around = root.getRootNode().host?.getRootNode()
    if (!state || !(state.served || event.composedPath().includes(around))) return
    touched ||= navigator.userActivation?.isActive ?? true
    follow()
  }
  const listening = new AbortController()
  for (const name of ["click", "keydown"]) addEventListener(name, gesture, {capture: true, signal: listening.signal})
  model.on("remove", () => {
    listening.abort()
    speaker.music(root, false)
  })

  connect(model, (next) => {
    const fresh = state && next.cue[0] !== state.cue[0]
    state = next
    for (const button of buttons) button.setAttribute("aria-pressed", String(state.on[button.name]))
    follow()
    if (fresh && touched && state.on.effects) speaker.effects(state.cue[1])
  })
  return root
}
