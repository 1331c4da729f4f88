// Car Chaos Jam's editor: one brush paints the board, the cars, the reserve and those who wait.
import {h, s} from "../../../ui/part.js"
import {editor} from "../../../ui/editor/editor.js"
import {buttonRow, counter, emptied, painted, paintGrid, palette, resized} from "../../../ui/editor/editor_controls.js"
import {icon} from "../../../ui/icons.js"
import {character, disc, toyCar} from "./art.js"
import PALETTE from "../palette.json"

/**
 * @typedef {{board: string[], cars: string, reserve: string, waiting: string, aboard: number, slots: number,
 *   rules: {car_capacity: number}}} Draft
 * @typedef {import("../../../ui/editor/editor.js").Editing<Draft, {bounds: Record<string, number[]>}>} Editing
 */

const NOBODY = "."

/** @type {Record<string, string>} */
const NAMES = {...Object.fromEntries(Object.entries(PALETTE).map(([letter, {name}]) => [letter, name])), [NOBODY]: "nobody"}

/** @param {string} color */
const standing = (color) => color === NOBODY ? "" : s("svg", {viewBox: "-52 -52 104 104", "aria-hidden": "true"}, character(color))

/** As many cars as seat everybody. Those that are needed keep their order. @param {Draft} draft */
function fitCars(draft) {
  const everybody = [...draft.waiting + draft.board.toReversed().join("") + draft.reserve].filter((color) => color !== NOBODY)
  let unseated = everybody, cars = ""
  if (!everybody.includes(draft.cars[0])) draft.aboard = 0
  for (const color of [...draft.cars, ...everybody]) {
    if (!unseated.includes(color)) continue
    let seats = draft.rules.car_capacity - (cars ? 0 : draft.aboard)
    unseated = unseated.filter((each) => each !== color || seats-- <= 0)
    cars += color
  }
  draft.cars = cars
}

export const render = editor(() => {
  let brush = "R"
  return (/** @type {Editing} */ {draft, scene: {bounds}, edit: editDraft, redraw}) => {
    /** @param {(draft: Draft) => unknown} change */
    const edit = (change) => editDraft((next) => {
      change(next)
      next.aboard = next.cars ? Math.min(next.aboard, next.rules.car_capacity - 1) : 0
    })

    /** @param {"cars" | "reserve" | "waiting"} key @param {string} label @param {string} note @param {(color: string) => Node} art */
    function queue(key, label, note, art) {
      /** @param {number} place @param {string} color */
      const put = (place, color) => edit((next) => {
        next[key] = next[key].slice(0, place) + color.replace(NOBODY, "") + next[key].slice(place + 1)
      })
      /** @param {number} place @param {string} name @param {Node | string} drawn */
      const token = (place, name, drawn) => h("button", {
        "data-key": `${key} ${place}`, "aria-label": name, title: name, onclick: () => put(place, brush),
        onkeydown: (/** @type {KeyboardEvent} */ event) => ["Delete", "Backspace"].includes(event.key) && put(place, NOBODY),
      }, drawn)
      const end = token(draft[key].length, `${label}: add one`, "+")
      end.className = "add"
      end.setAttribute("aria-disabled", String(brush === NOBODY))
      return h("div", {}, h("p", {}, h("b", {}, `${label} (${draft[key].length})`), h("span", {class: "faint"}, ` ${note}`)),
        buttonRow(label, "queue", [...[...draft[key]].map((color, place) => token(place, `${label} ${place + 1}: ${NAMES[color]}`, art(color))), end]))
    }

    const brushes = Object.keys(NAMES).map((value) => value === NOBODY
      ? {value, name: "Eraser", art: icon("close")} : {value, name: `${NAMES[value]} (${value})`, art: standing(value)})
    return h("div", {class: "painting yard"},
      palette("Brush", brushes, brush, (value) => { brush = value; redraw() }),
      paintGrid({
        rows: draft.board, brush: () => brush, names: NAMES, art: standing,
        paint: (spots, color) => edit((next) => { next.board = painted(next.board, spots, color) }),
      }),
      h("div", {class: "settings"},
        queue("cars", "Cars", "the first is at the platform", toyCar),
        queue("reserve", "Reserve", "the first enters next", disc),
        queue("waiting", "Waiting", "they board if their car is first", disc),
        h("div", {class: "row"},
          h("button", {"data-key": "fit", title: "Add and remove cars until they seat everybody", onclick: () => edit(fitCars)}, "Fit the cars"),
          h("button", {
            "data-key": "clear", onclick: () => edit((next) => Object.assign(next, {board: emptied(next.board), cars: "", reserve: "", waiting: ""})),
          }, "Clear all")),
        counter("Rows", draft.board.length, bounds.rows, (value) => edit((next) => { next.board = resized(next.board, value, next.board[0].length) })),
        counter("Columns", draft.board[0].length, bounds.cols, (value) => edit((next) => { next.board = resized(next.board, next.board.length, value) })),
        counter("Waiting spots", draft.slots, bounds.slots, (value) => edit((next) => { next.slots = value })),
        counter("Seats in a car", draft.rules.car_capacity, bounds.car_capacity, (value) => edit((next) => { next.rules.car_capacity = value })),
        counter("Aboard the first car", draft.aboard, [0, draft.cars ? draft.rules.car_capacity - 1 : 0], (value) => edit((next) => { next.aboard = value })),
        h("p", {class: "faint"}, "The brush paints the board and the queues. On the board, type a colour’s letter, or Delete.")))
  }
})
