import {connect, h, sender, slider} from "./part.js"
import {button, icon} from "./icons.js"

export function render({model}) {
  const send = sender(model)
  let state

  const bots = h("select", {onchange: () => send("choose", {bot: bots.value})})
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
    button("step", "Bot move", {title: "Let the bot make one move", onclick: () => send("move")}),
    autoplay,
  ]
  const busy = h("div", {class: "busy", role: "progressbar", "aria-label": "The bot is thinking"})

  connect(model, (next) => {
    state = next
    if (!bots.children.length) bots.append(...state.bots.map((name) => h("option", {}, name)))
    bots.value = state.bot
    ;[speed.min, speed.max] = state.speeds
    speed.follow(state.speed)
    showPace()
    autoplay.setAttribute("aria-pressed", state.running)
    autoplay.firstChild.replaceWith(icon(state.running ? "pause" : "play"))
    for (const control of buttons) control.disabled = state.over
    busy.hidden = !state.thinking
  })
  return h("div", {class: "coaching"},
    h("div", {class: "row"}, h("label", {class: "row"}, h("b", {}, "Bot"), bots),
      h("span", {class: "faint speed"}, "Speed"), speed, pace),
    h("div", {class: "row buttons"}, buttons), busy)
}
