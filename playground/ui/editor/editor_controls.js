// What the games' editors are made of. Each works by mouse, touch and keyboard.
import {h} from "../part.js"

/** @typedef {{value: string, name: string, art: Node | string}} Item */
/** @typedef {[row: number, col: number]} Spot */

/** @type {Record<string, Spot | undefined>} */
const STEPS = {ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0]}

/** The name of a button that shows only a picture. @param {string} name */
export const spoken = (name) => h("span", {class: "spoken"}, name)

/**
 * Buttons that are one stop for Tab, with the arrow keys between them.
 * @param {string} label @param {string} kind A class. @param {HTMLElement[]} buttons
 */
export function buttonRow(label, kind, buttons) {
  /** @param {unknown} stop */
  const stopAt = (stop) => buttons.forEach((each) => { each.tabIndex = each === stop ? 0 : -1 })
  stopAt(buttons.find((each) => each.matches('[aria-pressed="true"]')) ?? buttons[0])
  return h("div", {
    class: kind, role: "toolbar", "aria-label": label,
    onfocusin: (/** @type {FocusEvent} */ {target}) => stopAt(target),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      const step = STEPS[event.key]
      if (!step) return
      event.preventDefault()
      buttons[buttons.findIndex((each) => each === event.target) + step[0] + step[1]]?.focus()
    },
  }, buttons)
}

/** @param {string} label @param {Item[]} items @param {string | null} chosen @param {(value: string) => void} choose */
export const palette = (label, items, chosen, choose) => buttonRow(label, "palette", items.map(({value, name, art}) => h("button", {
  "data-key": `${label} ${value}`, "data-repeats": true, title: name, "aria-pressed": chosen !== null && String(value === chosen),
  onclick: () => choose(value),
}, art, spoken(name))))

/**
 * A whole number, typed or stepped.
 * @param {string} label @param {number} value @param {number[]} bounds @param {(value: number) => void} change
 * @param {string} [name] For a screen reader, where the label alone would not tell it from others.
 */
export function counter(label, value, [min, max], change, name = label) {
  /** @param {number} wanted */
  const set = (wanted) => change(Number.isNaN(wanted) ? value : Math.max(min, Math.min(max, Math.round(wanted))))
  const field = h("input", {type: "number", min, max, value, "aria-label": name, "data-key": name, onchange: () => set(field.valueAsNumber)})
  /** @param {string} sign @param {string} word @param {number} by */
  const step = (sign, word, by) => h("button", {
    "aria-label": `${name}: one ${word}`, "data-key": `${name} ${word}`, "data-repeats": true, tabindex: -1,
    "aria-disabled": String(by < 0 ? value <= min : value >= max), onclick: () => set(field.valueAsNumber + by),
  }, sign)
  return h("div", {class: "counter"}, h("span", {}, label), step("−", "less", -1), field, step("+", "more", 1))
}

/** @param {string} label @param {boolean} on @param {(on: boolean) => void} change */
export const checkbox = (label, on, change) => h("label", {class: "row switch"},
  h("input", {type: "checkbox", checked: on, "data-key": label, onchange: () => change(!on)}), label)

/** @param {string} label @param {string[]} names @param {number} chosen @param {(index: number) => void} choose */
export function dropdown(label, names, chosen, choose) {
  const list = h("select", {"aria-label": label, "data-key": label, onchange: () => choose(list.selectedIndex)},
    names.map((name, index) => h("option", {selected: index === chosen}, name)))
  return list
}

/**
 * A board to paint on. A whole drag is one stroke. Space paints, Delete erases, and a piece's own letter places it.
 * @param {{rows: string[], brush: () => string, names: Record<string, string>, art: (piece: string) => Node | string,
 *   paint: (spots: Spot[], piece: string) => void}} board `names` has every piece, and "." for an empty cell.
 */
export function paintGrid({rows, brush, names, art, paint}) {
  /** @type {Map<unknown, Spot>} */
  const spots = new Map()
  const cells = rows.map((pieces, row) => [...pieces].map((piece, col) => {
    const cell = h("div", {
      role: "gridcell", "data-key": `cell ${row} ${col}`, tabindex: row + col ? -1 : 0,
      "aria-label": `Row ${row}, column ${col}: ${names[piece]}`,
    }, art(piece))
    spots.set(cell, [row, col])
    return cell
  }))
  const grid = h("div", {class: "grid", role: "grid", "aria-label": "Board", style: `--rows: ${rows.length}; --cols: ${rows[0].length}`},
    cells.map((row) => h("div", {role: "row"}, row)))
  /** @type {{spots: Spot[], piece: string, x: number, y: number} | undefined} */
  let stroke

  /** Also over the cells that a quick drag jumps. @param {PointerEvent} event */
  function extend({clientX, clientY}) {
    if (!stroke) return
    const box = grid.getBoundingClientRect(), side = box.width / rows[0].length
    const steps = 1 + Math.floor(3 * Math.hypot(clientX - stroke.x, clientY - stroke.y) / side)
    for (let step = 1; step <= steps; step++) {
      const row = Math.floor((stroke.y + (clientY - stroke.y) * step / steps - box.top) / side)
      const col = Math.floor((stroke.x + (clientX - stroke.x) * step / steps - box.left) / side)
      if (!cells[row]?.[col] || stroke.spots.some(([r, c]) => r === row && c === col)) continue
      stroke.spots.push([row, col])
      cells[row][col].replaceChildren(art(stroke.piece))
    }
    Object.assign(stroke, {x: clientX, y: clientY})
  }

  grid.addEventListener("pointerdown", (/** @type {PointerEvent} */ event) => {
    if (!event.isPrimary) return
    stroke = {spots: [], piece: event.button === 2 ? "." : brush(), x: event.clientX, y: event.clientY}
    grid.setPointerCapture(event.pointerId)
    extend(event)
  })
  grid.addEventListener("pointermove", (/** @type {PointerEvent} */ event) => event.isPrimary && extend(event))
  for (const name of ["pointerup", "pointercancel"]) {
    grid.addEventListener(name, () => {
      if (stroke) paint(stroke.spots, stroke.piece)
      stroke = undefined
    })
  }
  grid.addEventListener("contextmenu", (/** @type {Event} */ event) => {
    event.preventDefault()
    event.stopPropagation()  // JupyterLab has a menu of its own
  })
  grid.addEventListener("focusin", (/** @type {FocusEvent} */ {target}) => {
    for (const cell of cells.flat()) cell.tabIndex = cell === target ? 0 : -1
  })
  grid.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    const spot = spots.get(event.target), step = STEPS[event.key]
    if (!spot || event.ctrlKey || event.metaKey || event.altKey) return
    /** @type {Record<string, string | undefined>} */
    const keys = {" ": brush(), Enter: brush(), Delete: ".", Backspace: "."}
    const piece = keys[event.key] ?? Object.keys(names).find((each) => each.toLowerCase() === event.key.toLowerCase())
    if (step) cells[spot[0] + step[0]]?.[spot[1] + step[1]]?.focus()
    else if (piece) paint([spot], piece)
    else return
    event.preventDefault()
  })
  return h("div", {class: "easel"}, grid)
}

/** @param {string[]} rows @param {Spot[]} spots @param {string} piece */
export const painted = (rows, spots, piece) =>
  rows.map((pieces, row) => [...pieces].map((old, col) => spots.some(([r, c]) => r === row && c === col) ? piece : old).join(""))

/** @param {string[]} rows */
export const emptied = (rows) => rows.map((row) => ".".repeat(row.length))

/** The bottom left corner stays. @param {string[]} rows @param {number} height @param {number} width */
export const resized = (rows, height, width) =>
  [...Array(height).fill(""), ...rows].slice(-height).map((row) => row.padEnd(width, ".").slice(0, width))
