// The lab's left side: which experiment, and its settings.
import {h, setAttributes} from "../../../ui/part.js"
import {fill, follow} from "./fields.js"
import {tuningForm} from "./tuning.js"

/** Buttons of which some are pressed. They are kept while their names stay, and so is the focus. */
export function chooser(label, choose) {
  const group = h("div", {class: "choices", role: "group", "aria-label": label})
  group.show = (titles, pressed, running = []) => {
    const entries = Object.entries(titles)
    if (group.filled !== String(entries)) {
      group.replaceChildren(...entries.map(([key, title]) => h("button", {onclick: () => choose(key)}, title)))
    }
    group.filled = String(entries)
    entries.forEach(([key], n) => setAttributes(group.children[n], {
      "aria-pressed": String(pressed.includes(key)), "aria-description": running.includes(key) && "running",
    }))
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
  const games = typed("games"), seed = typed("seed"), opening = typed("opening")
  opening.title = "Random moves before the bots take over, so that bots which use no chance play different games"
  const openingField = field("Opening", opening)
  const botField = field("Played by", bot)
  const axes = ["Sweep", "And also"].map((label, axis) => {
    const rule = h("select", {onchange: () => send("vary", {axis, rule: rule.value})})
    const text = h("input", {
      type: "text", "aria-label": `Values of rule ${axis + 1}`, title: "Such as 3, 4, 5, or 20:40:5 for 20 to 40 in fives",
      onchange: () => send("vary", {axis, rule: rule.value, text: text.value}),
    })
    return {rule, text, row: h("div", {class: "axis"}, field(label, rule), text)}
  })
  const tuning = tuningForm(send), gamesField = field("Games each", games)
  const only = {compare: sides, tune: tuning.element, sweep: h("div", {class: "stack"}, axes.map(({row}) => row)), tournament: entrants, study: studies}

  const element = h("div", {class: "stack settings"}, experiments,
    h("div", {class: "fields"}, botField, gamesField, field("Seed", seed), openingField), Object.values(only))
  element.show = (bench, running) => {
    experiments.show(bench.experiments, [bench.experiment], running)
    sides.show({A: "Change A", B: "Change B"}, [bench.side])
    entrants.show(Object.fromEntries(bench.bots.map((name) => [name, name])), bench.entrants)
    studies.show(bench.studies, [bench.study])
    fill(bot, bench.bots, bench.bot)
    for (const [name, input] of Object.entries({games, seed, opening})) {
      follow(input, bench.refused[name] ?? bench[name])
      input.ariaInvalid = String(name in bench.refused)
    }
    opening.placeholder = bench.experiment === "tournament" ? "if needed" : "none"
    openingField.hidden = bench.experiment === "study"
    gamesField.firstChild.textContent = bench.experiment === "tune" ? "Games in all" : "Games each"
    if (bench.experiment === "tune") tuning.show(bench)
    axes.forEach(({rule, text}, axis) => {
      const [name, values] = bench.axes[axis] ?? ["", ""]
      fill(rule, axis ? {"": "no second rule", ...bench.rules} : bench.rules, name)
      follow(text, values)
      text.hidden = !name
    })
    for (const [name, part] of Object.entries(only)) setAttributes(part, {hidden: name !== bench.experiment})
    botField.hidden = !["compare", "sweep", "tune"].includes(bench.experiment)
  }
  return element
}
