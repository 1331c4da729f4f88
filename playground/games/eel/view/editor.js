// Eel's editor: pieces to place, and what is left of the round.
import {h, s} from "../../../ui/part.js"
import {editor} from "../../../ui/editor/editor.js"
import {checkbox, counter, dropdown, emptied, painted, paintGrid, palette, resized} from "../../../ui/editor/editor_controls.js"
import {icon} from "../../../ui/icons.js"
import {CHOSEN, PIECE_NAMES, piece} from "./art.js"

/**
 * @typedef {{board: string[], lines: number, moves: number, turn: number,
 *   rules: {lines_to_finish: number, move_limit: number, holes: boolean, players: number}}} Draft
 * @typedef {import("../../../ui/editor/editor.js").Editing<Draft, {bounds: Record<string, number[]>}>} Editing
 */

const NO_PIECE = "."

/** @type {Record<string, string>} */
const NAMES = {a: "red", b: "blue", c: "yellow", d: "green", e: "purple", f: "orange", ...PIECE_NAMES}

/** @param {string} kind */
const placed = (kind) => kind === NO_PIECE ? "" : s("svg", {viewBox: "-50 -50 100 100", "aria-hidden": "true"}, piece(kind))

export const render = editor(() => {
  let brush = "a"
  return (/** @type {Editing} */ {draft, scene: {bounds}, edit, redraw}) => {
    /** The rule is moved, and the count so far only if the rule can go no higher.
     * @param {string} label @param {"lines" | "moves"} count @param {"lines_to_finish" | "move_limit"} rule */
    const remaining = (label, count, rule) => counter(label, Math.max(0, draft.rules[rule] - draft[count]), bounds[rule], (left) => edit((next) => {
      next.rules[rule] = Math.min(bounds[rule][1], next[count] + left)
      next[count] = next.rules[rule] - left
    }))

    const brushes = [..."abcdef*#O"].map((value) => ({value, name: NAMES[value], art: placed(value)}))
    return h("div", {class: "painting workbench", "data-craft": CHOSEN.craft},
      palette("Brush", [...brushes, {value: NO_PIECE, name: "Eraser", art: icon("close")}], brush, (value) => { brush = value; redraw() }),
      paintGrid({
        rows: draft.board, brush: () => brush, names: NAMES, art: placed,
        paint: (spots, kind) => edit((next) => { next.board = painted(next.board, spots, kind) }),
      }),
      h("div", {class: "settings"},
        h("p", {}, h("b", {}, "Brush: "), brush === NO_PIECE ? "eraser" : `${NAMES[brush]}, ${draft.board.join("").split(brush).length - 1} on the board`),
        counter("Size", draft.board.length, bounds.size, (value) => edit((next) => { next.board = resized(next.board, value, value) })),
        remaining("Lines to make", "lines", "lines_to_finish"),
        remaining("Moves left", "moves", "move_limit"),
        checkbox("New Holes open", draft.rules.holes, (on) => edit((next) => { next.rules.holes = on })),
        draft.rules.players > 1 && dropdown("To move", ["The rows move first", "The columns move first"], draft.turn, (turn) => edit((next) => { next.turn = turn })),
        h("div", {class: "row"},
          h("button", {"data-key": "clear", onclick: () => edit((next) => { next.board = emptied(next.board) })}, "Clear the board")),
        h("p", {class: "faint"}, "Refills are random, so a task that can surely be won has one line to make."),
        h("p", {class: "faint"}, "On the board, type a to f for a kind, * for a Bucket, # for an Immovable, O for a Hole, or Delete.")))
  }
})
