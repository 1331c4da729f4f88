// The lab's left side: which experiment, and its settings.
import {h, setAttributes} from "../../ui/part.js"

export const fill = (select, options, value) => {
  const entries = Array.isArray(options) ? options.map((name) => [name, name]) : Object.entries(options)
  if (select.filled !== String(entries)) select.replaceChildren(...entries.map(([key, text]) => h("option", {value: key}, text)))
  select.filled = String(entries)
  select.value = value
}

/** What is being typed is left alone. */
const follow = (input, value) => { if (!input.matches(":focus")) input.value = value }

/** Buttons of which some are pressed. They are kept while their names stay, and so is the focus. */
export function chooser(label, choose) {
  const group = h("div", {class: "choices", role: "group", "aria-label": label})
  group.show = (titles, pressed) => {
    const entries = Object.entries(titles)
    if (group.filled !== String(entries)) {
      group.replaceChildren(...entries.map(([key, title]) => h("button", {onclick: () => choose(key)}, title)))
    }
    group.filled = String(entries)
    entries.forEach(([key], n) => group.children[n].setAttribute("aria-pressed", pressed.includes(key)))
  }
  return group
}

export function setup(send) {
  const set = (name) => (value) => send("setting", {name, value})
  const field = (label, control) => h("label", {class: "field"}, h("span", {class: "faint"}, label), control)
  const typed = (name) => h("input", {type: "text", inputmode: "numeric", onchange: ({target}) => set(name)(target.value)})

  const experiments = chooser("Experiment", set("experiment"))
  const sides = chooser("Rules to change", set("side"))
  const entrants = chooser("Bots in the tournament", set("entrant"))
  const studies = chooser("Study", set("study"))
  studies.classList.add("studies")
  const bot = h("select", {onchange: () => set("bot")(bot.value)})
  const games = typed("games"), seed = typed("seed")
  const botField = field("Played by", bot)
  const axes = ["Sweep", "And also"].map((label, axis) => {
    const rule = h("select", {onchange: () => send("vary", {axis, rule: rule.value})})
    const text = h("input", {
      type: "text", "aria-label": `Values of rule ${axis + 1}`, title: "Such as 3, 4, 5, or 20:40:5 for 20 to 40 in fives",
      onchange: () => send("vary", {axis, rule: rule.value, text: text.value}),
    })
    return {rule, text, row: h("div", {class: "axis"}, field(label, rule), text)}
  })
  const only = {compare: sides, sweep: h("div", {class: "stack"}, axes.map(({row}) => row)), tournament: entrants, study: studies}

  const element = h("div", {class: "stack settings"}, experiments,
    h("div", {class: "fields"}, botField, field("Games each", games), field("Seed", seed)), Object.values(only))
  element.show = (bench) => {
    experiments.show(bench.experiments, [bench.experiment])
    sides.show({A: "Change A", B: "Change B"}, [bench.side])
    entrants.show(Object.fromEntries(bench.bots.map((name) => [name, name])), bench.entrants)
    studies.show(bench.studies, [bench.study])
    fill(bot, bench.bots, bench.bot)
    follow(games, bench.games)
    follow(seed, bench.seed)
    axes.forEach(({rule, text}, axis) => {
      const [name, values] = bench.axes[axis] ?? ["", ""]
      fill(rule, axis ? {"": "no second rule", ...bench.rules} : bench.rules, name)
      follow(text, values)
      text.hidden = !name
    })
    for (const [name, part] of Object.entries(only)) setAttributes(part, {hidden: name !== bench.experiment})
    botField.hidden = !["compare", "sweep"].includes(bench.experiment)
  }
  return element
}
