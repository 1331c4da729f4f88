import {connect, h, s, sender, setAttributes, slider} from "../part.js"
import {iconButton} from "../icons.js"

// Each makes a control, and a function that shows a value in it.
const CONTROLS = {
  slider({label, min, max, step}, {set, readout}) {
    const input = slider({min, max, step, "aria-label": label, oninput: () => { readout.textContent = input.value }}, set)
    return [input, (value) => { input.follow(value); readout.textContent = value }]
  },
  number({label}, {set}) {
    const onchange = () => set(input.value.trim() && isFinite(input.value) ? +input.value : input.value)
    const input = h("input", {type: "text", inputmode: "decimal", "aria-label": label, onchange})
    return [input, (value) => { input.value = value }]
  },
  switch({label}, {set}) {
    const input = h("input", {type: "checkbox", "aria-label": label, onchange: () => set(input.checked)})
    const word = h("span")
    return [h("label", {class: "row"}, input, word), (on) => { input.checked = on; word.textContent = on ? "on" : "off" }]
  },
  choice({label, options}, {set}) {
    const select = h("select", {"aria-label": label, onchange: () => set(options[select.selectedIndex])},
      options.map((option) => h("option", {}, String(option))))
    return [select, (value) => { select.selectedIndex = options.indexOf(value) }]
  },
  order({label}, {set}) {
    const list = h("ol", {class: "order", "aria-label": label})
    let moved
    return [list, unlessSame((names) => {
      const raise = (place) => {
        moved = names[place]
        set(names.toSpliced(place - 1, 2, moved, names[place - 1]))
      }
      const focused = list.matches(":focus-within")
      list.replaceChildren(...names.map((name, place) => h("li", {class: "row"}, h("span", {class: "grow"}, `${place + 1}. ${name}`),
        iconButton("up", `Move ${name} up`, {"aria-disabled": String(!place), onclick: () => place && raise(place)}))))
      if (focused) list.children[names.indexOf(moved)]?.lastChild.focus()
    })]
  },
  lineup({label, options, longest}, {set}) {
    const places = Array.from({length: longest}, (_, place) => h("select",
      {"aria-label": `${label}, place ${place}`, onchange: () => set(places.map(({value}) => value).filter(Boolean))},
      place > 0 && h("option", {value: ""}, "…"), options.map((option) => h("option", {}, option))))
    return [h("div", {class: "chips"}, places), (names) => places.forEach((select, place) => {
      select.value = names[place] ?? ""
      select.hidden = place > names.length
    })]
  },
  names({label, options}, {toggle, readout}) {
    const chips = options.map(({name, fill, ink, mark}) => h("button",
      {class: fill ? "chip swatch" : "chip", "aria-label": name, title: name, onclick: () => toggle(name)},
      !fill ? name : s("svg", {viewBox: "-16 -16 32 32", style: `--fill: ${fill}; --on-fill: ${ink}`},
        s("circle", {r: 14}), s("path", {d: mark}))))
    return [h("div", {class: "chips", role: "group", "aria-label": label}, chips), (names) => {
      chips.forEach((chip, n) => chip.setAttribute("aria-pressed", names.includes(options[n].name)))
      readout.textContent = names.length
    }]
  },
}

function unlessSame(show) {
  let shown
  return (value) => { if (shown !== (shown = String(value))) show(value) }
}

const NO_RULES = "This game has none to change yet. Each Parameter of its Rules class gets a control here."

export function render({model}) {
  const send = sender(model)
  let list = h("div", {class: "list"})
  const resetAll = h("button", {class: "small", onclick: () => send("reset")}, "Reset all")
  const presets = h("div", {class: "row presets"})
  const note = h("p", {class: "note"}, "This game began from a given position. Rules marked “next deal” may not be true of it, and changing one deals afresh.")
  const root = h("div", {class: "rules"},
    h("div", {}, h("div", {class: "row"}, h("h2", {class: "grow"}, "Rules"), resetAll), presets, note), list)
  let updates

  function widgetFor(rule) {
    const {name, label, help} = rule
    if (rule.group) root.append(h("details", {open: root.children.length === 2}, h("summary", {}, rule.group), list = h("div", {class: "list"})))
    const readout = h("output", {"aria-hidden": "true"})
    const hint = h("p", {class: "faint help"})
    const timing = h("span", {class: "timing"})
    const reset = iconButton("reset", `Reset ${label.toLowerCase()}`, {onclick: () => send("reset", {name})})
    const [control, show] = CONTROLS[rule.kind](rule, {
      readout, set: (value) => send("set", {name, value}), toggle: (option) => send("toggle", {name, option}),
    })
    const controls = h("fieldset", {class: "row control"}, control, reset)
    list.append(h("div", {class: "rule", "data-rule": name},
      h("div", {class: "row"}, h("b", {title: `game.rules.${name}`}, label), readout, h("span", {class: "grow"}), timing),
      controls, hint))
    return ({values, dealing, locked, set_up: setUp}) => {
      const deals = dealing?.includes(name) ?? false
      const changed = String(values[name]) !== String(rule.default)
      show(values[name])
      timing.textContent = !deals ? "at once" : setUp ? "next deal" : "deals again"
      hint.textContent = deals && setUp ? `For the next deal. ${help}` : help
      readout.classList.toggle("later", deals && setUp)
      timing.classList.toggle("deals", deals)
      timing.hidden = !dealing
      controls.disabled = locked.includes(name)
      setAttributes(reset, {disabled: !changed})
      return changed
    }
  }

  connect(model, (state) => {
    const names = Object.keys(state.presets)
    if (!updates && names.length) presets.append(h("span", {class: "faint"}, "Preset"),
      ...names.map((name) => h("button", {class: "small", onclick: () => send("preset", {name})}, name)))
    presets.querySelectorAll("button").forEach((chip, n) => chip.setAttribute("aria-pressed", state.presets[names[n]]))
    if (!updates && !state.widgets.length) list.append(h("p", {class: "faint"}, NO_RULES))
    updates ??= state.widgets.map(widgetFor)
    note.hidden = !state.set_up || !state.dealing?.length
    resetAll.hidden = state.locked.length > 0 || !state.widgets.length
    presets.hidden = resetAll.hidden || !names.length
    resetAll.disabled = !updates.map((update) => update(state)).includes(true)
  })
  return root
}
