// The lab's header (files and links) and its tools (maps, brushes, undo).
import {h} from "../../../ui/part.js"
import {button, iconButton} from "../../../ui/icons.js"
import {download} from "../../../ui/toolbar/files.js"
import {pageMenu} from "../../../ui/toolbar/menu.js"
import {sharingBox} from "../../../ui/toolbar/sharing.js"
import {optionsOf} from "./side.js"

const BRUSHES = [["#", "Wall"], ["2", "Sand"], ["5", "Mud"], ["9", "Swamp"], [".", "Erase"]]

export function labHeader(menu, lab, projector) {
  let waiting = false  // an answer reaches every view of this lab, but only one of them asked
  const ask = (action, details) => { waiting = action; lab.pause(); lab.send(action, {step: lab.stepToShare(), ...details}) }

  const picker = h("input", {type: "file", hidden: true, onchange: () => { lab.open(picker.files[0]); picker.value = "" }})
  const sharing = sharingBox("Link to this step", () => { if (waiting === "link") waiting = false })

  function hear(answer) {
    if (!waiting || !(answer.file || answer.link)) return
    waiting = false
    if (answer.file) return download(answer)
    sharing.offer(answer.link, answer.use)
  }

  const element = h("header", {class: "row"}, h("h1", {}, "Pathfinding lab"),
    h("div", {class: "grow"}, pageMenu(menu.links ?? {})),
    h("div", {class: "row files"},
      button("download", "Download", {title: "Save this grid and its settings as a text file", onclick: () => ask("save")}),
      button("upload", "Upload", {title: "Open a grid, a Moving AI map or a saved game of Car Chaos Jam", onclick: () => picker.click()}),
      button("picture", "Save picture", {class: "picture", title: "Save both searches at this step as a picture", onclick: () => ask("picture")}),
      button("link", "Link", {title: "Link to this step", onclick: () => ask("link", {address: location.origin + location.pathname})})),
    projector, picker, sharing)
  return {element, hear, sharing}
}

export function labTools(menu, lab) {
  let brush = "#", made = "maze"
  const make = () => { source.value = `make ${made}`; lab.act("make", {kind: made, size: size.value}) }
  const source = h("select", {
    "aria-label": "Map",
    onchange() {
      const [action, name] = source.value.split(" ")
      if (action === "preset") return lab.act("preset", {name})
      made = name
      make()
    },
  }, h("option", {value: "", hidden: true}, "Your own"),
    h("optgroup", {label: "Lessons"}, optionsOf(menu.presets, "preset ")),
    h("optgroup", {label: "A new map"}, optionsOf(menu.makers, "make ")))
  const size = h("select", {"aria-label": "Size of a new map", title: "Size of a new map", onchange: make}, Object.entries(menu.sizes).map(([value, title]) => h("option", {value}, `of ${title}`)))
  size.value = "medium"

  const brushes = BRUSHES.map(([mark, name]) => h("button", {
    type: "button", "aria-pressed": String(mark === brush),
    onclick({currentTarget}) {
      brush = mark
      for (const other of brushes) other.setAttribute("aria-pressed", other === currentTarget)
      lab.quiz(false)
    },
  }, h("i", {class: `swatch ${name.toLowerCase()}`}), name, mark > "1" && h("small", {}, `×${mark}`)))
  const [undo, redo] = ["Undo", "Redo"].map((name) => iconButton(name.toLowerCase(), name, {"data-repeats": true, onclick: () => lab.act(name.toLowerCase(), {})}))
  const quiz = button("why", "Quiz me", {"aria-pressed": "false", onclick: () => lab.quiz(!lab.quizzing())})

  /** Once a map is drawn in, choosing it again brings it back. */
  function load(state, done) {
    const [name, details] = done.findLast(([name]) => name !== "set") ?? []
    if (name === "make") source.value = `make ${details.kind}`
    else if (name || !source.value.startsWith("make")) source.value = state.preset ? `preset ${state.preset}` : ""
    undo.setAttribute("aria-disabled", !state.undo)
    redo.setAttribute("aria-disabled", !state.redo)
  }

  const element = h("div", {class: "row tools"},
    h("div", {class: "row maps"}, source, button("dice", "New map", {onclick: make}), size),
    h("div", {class: "row brushes", role: "group", "aria-label": "Brush"}, brushes),
    h("div", {class: "row grow"}, undo, redo, h("span", {class: "grow"}), quiz))
  return {element, load, brush: () => brush, quiz}
}
