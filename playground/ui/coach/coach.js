import {connect, h, sender, slider} from "../part.js"
import {button, icon} from "../icons.js"

const PACES = {
  Run: "The AI plays by itself", Pause: "Stop before each AI turn, at its conclusion",
  Step: "Stop before each AI turn, at its first step",
}

export function render({model}) {
  const send = sender(model)
  let state

  const bots = h("select", {onchange: () => send("choose", {name: bots.value})})
  const pace = h("span", {class: "pace faint"})
  const showPace = () => { pace.textContent = `${speed.value}/s` }
  const speed = slider({
    class: "grow", step: 0.5, "aria-label": "Speed", title: "Moves a second",
    oninput: showPace,
  }, (value) => send("speed", {speed: value}))
  const autoplay = button("play", "Autoplay", {onclick: () => send("autoplay", {on: !state.running})})
  const buttons = [
    button("hint", "Hint", {title: "Show the bot’s move on the board", onclick: () => send("hint")}),
    button("why", "Why?", {title: "Step through the bot’s decision", onclick: () => send("why")}),
    button("step", "Bot move", {title: "Let the bot make one move", "data-repeats": true, onclick: () => send("move")}),
    autoplay,
  ]
  const paces = h("div", {class: "row paces", role: "group", "aria-label": "AI turns"})
  const paceButton = (name) => h("button", {title: PACES[name], onclick: () => send("pace", {pace: name})}, name)
  const busy = h("div", {class: "busy", role: "progressbar", "aria-label": "The bot is thinking"})

  connect(model, (next) => {
    state = next
    if (!bots.children.length) bots.append(...state.bots.map((name) => h("option", {}, name)))
    bots.value = state.bots.includes(state.bot) ? state.bot : state.bot.split("(")[0]  // with its dial turned
    if (paces.children.length < 2) paces.replaceChildren(h("b", {}, "AI turns"), ...state.paces.map(paceButton))
    paces.hidden = !state.paces.length
    for (const choice of paces.querySelectorAll("button")) choice.setAttribute("aria-pressed", choice.textContent === state.pace)
    ;[speed.min, speed.max] = state.speeds
    speed.follow(state.speed)
    showPace()
    autoplay.setAttribute("aria-pressed", state.running)
    autoplay.firstChild.replaceWith(icon(state.running ? "pause" : "play"))
    for (const control of buttons) control.disabled = state.over || state.locked
    busy.hidden = !state.thinking
  })
  return h("div", {class: "coaching"},
    h("div", {class: "row"}, h("label", {class: "row"}, h("b", {}, "Bot"), bots),
      h("span", {class: "faint speed"}, "Speed"), speed, pace),
    h("div", {class: "row buttons"}, buttons), paces, busy)
}
