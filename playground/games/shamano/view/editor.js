// Shamano's editor: choose a hand or a pile, then the cards to put there.
import {h} from "../../../ui/part.js"
import {editor} from "../../../ui/editor/editor.js"
import {buttonRow, counter, dropdown, palette, spoken} from "../../../ui/editor/editor_controls.js"
import {iconButton} from "../../../ui/icons.js"
import {cardChip, cardFace, mask, PAINT, symbol} from "./art.js"

/**
 * @typedef {{shaman: string, hand: string[], health: number, shield: number, shield_age?: number, anger: number, lost_turns?: number}} Player
 * @typedef {{players: Player[], top: string, color: string, turn: number, direction: number, pending: number,
 *   pending_from: number | null, drawn: string | null, draw_pile: string[], discards: string[],
 *   rules: {max_health: number, anger: boolean, anger_limit: number}}} Draft
 * @typedef {{card: string, color: string | null, rank: string, name: string, skill: undefined}} Face
 * @typedef {{bounds: Record<string, number[]>, cards: Record<string, Face>, shamans: string[], people: number[]}} Scene
 * @typedef {number | "top" | "pile"} Place A number is a seat's hand.
 */

const PILE_SHOWN = 5, MOST_SHIELD = 999, MOST_PENALTY = 99

/** @param {string} word */
const titled = (word) => word[0].toUpperCase() + word.slice(1)

/** With the seat if there are two of a kind, as on the table. @param {Draft} draft @param {number} seat */
function nameAt({players}, seat) {
  const {shaman} = players[seat]
  return players.filter((player) => player.shaman === shaman).length > 1 ? `${titled(shaman)} ${seat}` : titled(shaman)
}

/** The card comes from the piles if they have one, so that the deck stays whole. @param {Draft} draft @param {string} card @param {number} spared */
function takeFromPiles(draft, card, spared) {
  const inPile = draft.draw_pile.lastIndexOf(card)
  if (inPile >= spared) draft.draw_pile.splice(inPile, 1)
  else if (draft.discards.includes(card)) draft.discards.splice(draft.discards.indexOf(card), 1)
}

export const render = editor(() => {
  /** @type {Place} */
  let place = 0
  let suit = "red"
  return (/** @type {import("../../../ui/editor/editor.js").Editing<Draft, Scene>} */ {draft, scene, edit: editDraft, redraw}) => {
    if (typeof place === "number" && place >= draft.players.length) place = 0
    /** An edit starts the turn afresh. @param {(draft: Draft) => unknown} change */
    const edit = (change) => editDraft((next) => {
      change(next)
      next.drawn = null
      if (next.turn !== draft.turn || next.direction !== draft.direction || next.players.length !== draft.players.length) next.pending_from = null
    })
    /** @param {string} card @returns {Face} */
    const faceOf = (card) => scene.cards[card]
    /** @param {Place} where */
    const placeName = (where) => where === "top" ? "the top card" : where === "pile" ? "the draw pile" : `${nameAt(draft, where)}’s hand`

    /** @param {string} card */
    const put = (card) => edit((next) => {
      if (place === "top" ? card === next.top : place !== "pile" && !next.players[place]) return
      takeFromPiles(next, card, PILE_SHOWN)
      if (place === "pile") next.draw_pile.unshift(card)
      else if (place === "top") {
        next.discards.unshift(next.top)
        Object.assign(next, {top: card, color: faceOf(card).color ?? next.color})
      } else next.players[place].hand.push(card)
    })

    /** @param {Place} where @param {string} label @param {Node | string} drawn */
    const chooser = (where, label, drawn) => h("button", {
      class: where === "top" ? "top" : "add", "data-key": `place ${where}`, title: label, "aria-pressed": String(place === where),
      onclick: () => { place = where; redraw() },
    }, h("span", {"aria-hidden": "true", class: "shown"}, drawn), spoken(label))

    /** A card that is taken out goes under the draw pile. @param {number | "pile"} where @param {string[]} cards */
    const cardsIn = (where, cards) => buttonRow(titled(placeName(where)), "held", [
      ...cards.map((card, index) => h("button", {
        "data-key": index < cards.length - 1 ? `held ${where} ${index}` : `last held ${where}`,
        title: `Take out ${faceOf(card).name}`,
        onclick: () => edit((next) => next.draw_pile.push(...(where === "pile" ? next.draw_pile : next.players[where].hand).splice(index, 1))),
      }, cardChip(faceOf(card)), spoken(`Take ${faceOf(card).name} from ${placeName(where)}`))),
      chooser(where, `Add to ${placeName(where)}`, "+"),
    ])

    /** @param {Player} player @param {number} seat */
    function plate(player, seat) {
      const name = nameAt(draft, seat)
      /** @param {string} label @param {"health" | "shield" | "anger"} key @param {number} most */
      const number = (label, key, most) => counter(label, player[key], [0, most],
        (value) => edit((next) => Object.assign(next.players[seat], {[key]: value}, key === "shield" && {shield_age: 0})), `${name}’s ${key}`)
      return h("div", {class: `plate ${place === seat ? "chosen" : ""} ${player.health ? "" : "out"}`, role: "group", "aria-label": `Seat ${seat}`},
        h("div", {class: "row"}, mask(player.shaman),
          dropdown(`Shaman of seat ${seat}`, scene.shamans.map(titled), scene.shamans.indexOf(player.shaman),
            (index) => edit((next) => { next.players[seat].shaman = scene.shamans[index] })),
          h("span", {class: "grow"}, [scene.people.includes(seat) ? "human" : "bot", !player.health && "out",
            player.lost_turns && `loses ${player.lost_turns} of its turns`].filter(Boolean).join(", ")),
          iconButton("close", `Empty ${name}’s hand`, {
            "data-key": `empty ${seat}`,
            onclick: () => { place = seat; edit((next) => next.draw_pile.push(...next.players[seat].hand.splice(0))) },
          })),
        h("div", {class: "numbers"}, number("Health", "health", draft.rules.max_health), number("Shield", "shield", MOST_SHIELD),
          draft.rules.anger && number("Anger", "anger", draft.rules.anger_limit)),
        cardsIn(seat, player.hand))
    }

    /** @param {number} count */
    const seatPlayers = (count) => edit((next) => {
      for (const player of next.players.splice(count)) next.draw_pile.push(...player.hand)
      while (next.players.length < count) {
        const shaman = scene.shamans[next.players.length % scene.shamans.length]
        next.players.push({shaman, hand: next.draw_pile.splice(-3), health: next.rules.max_health, shield: 0, anger: 0})
      }
      if (next.turn >= count) next.turn = 0
    })

    const colors = Object.keys(PAINT)
    const middle = h("div", {class: "middle"},
      h("div", {class: `plate ${place === "top" ? "chosen" : ""}`}, h("b", {}, "Top card"), h("div", {class: "row"},
        chooser("top", `Change the top card, ${faceOf(draft.top).name}`, cardFace(faceOf(draft.top))),
        !faceOf(draft.top).color && dropdown("Colour named", colors, colors.indexOf(draft.color), (index) => edit((next) => { next.color = colors[index] })))),
      h("div", {class: `plate ${place === "pile" ? "chosen" : ""}`}, h("b", {}, `Draw pile (${draft.draw_pile.length})`),
        h("span", {}, "The first is drawn next."), cardsIn("pile", draft.draw_pile.slice(0, PILE_SHOWN))),
      h("div", {class: "plate turn"},
        dropdown("To move", draft.players.map((_, seat) => `${nameAt(draft, seat)} to move`), draft.turn, (turn) => edit((next) => { next.turn = turn })),
        dropdown("Direction", ["Clockwise", "Anticlockwise"], draft.direction > 0 ? 0 : 1, (index) => edit((next) => { next.direction = index ? -1 : 1 })),
        counter("Players", draft.players.length, scene.bounds.players, seatPlayers),
        counter("Penalty", draft.pending, [0, MOST_PENALTY], (value) => edit((next) => { next.pending = value }))))

    const offered = Object.values(scene.cards).filter(({color}) => !color || color === suit)
    const suits = Object.entries(PAINT).map(([value, paint]) => ({value, name: value, art: h("span", {style: `background: ${paint}`}, symbol(value))}))
    const tray = h("div", {class: "tray"},
      h("div", {class: "row suits"}, h("b", {}, place === "top" ? "Choose the top card" : `Add to ${placeName(place)}`),
        h("span", {class: "faint advice"}, "+ chooses where. Click a card on the table to take it out."),
        palette("Colour", suits, suit, (value) => { suit = value; redraw() })),
      palette("Cards", offered.map((face) => ({value: face.card, name: face.name, art: cardFace(face)})), null, put))
    return h("div", {class: "shamano felt"}, h("div", {class: "plates"}, draft.players.map(plate)), middle, tray)
  }
})
