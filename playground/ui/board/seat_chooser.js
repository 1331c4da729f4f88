// Who plays each seat: a person, or a bot with its setting.
import {h} from "../part.js"

/** @typedef {{setting: string, value: number | null, min: number, max: number}} SeatDial */
/** @typedef {{player: string, dial: SeatDial | null}} SeatShown */

/** @param {number} seat @param {(action: string, details: object) => void} send */
function seatCard(seat, send) {
  const player = h("select", {"aria-label": `Who plays seat ${seat}`, onchange: () => send("seat", {seat, player: player.value})})
  const name = h("span"), setting = h("input", {type: "number", placeholder: "auto", step: 1, onchange: turnDial})
  const dialBox = h("label", {class: "row faint"}, name, setting)
  const card = h("div", {class: "seat row"}, h("b", {}, `Seat ${seat}`), player, dialBox)
  let shown = ""

  function turnDial() {
    if (setting.value !== "") setting.value = Math.min(+setting.max, Math.max(+setting.min, Math.round(+setting.value)))
    send("setting", {seat, value: setting.value === "" ? null : +setting.value})
  }

  /** @param {SeatShown} now @param {string[]} choices @param {boolean} toMove @param {boolean} locked */
  function show(now, choices, toMove, locked) {
    player.disabled = setting.disabled = locked
    card.classList.toggle("to-move", toMove)
    const news = JSON.stringify([now, choices])
    if (news === shown) return  // a bot's move must not close an open list, or undo what is being typed
    shown = news
    player.replaceChildren(...choices.map((choice) => h("option", {value: choice}, choice)))
    player.value = now.player
    dialBox.hidden = !now.dial
    if (!now.dial) return
    const {setting: label, value, min, max} = now.dial
    name.textContent = label
    Object.assign(setting, {min, max, value: value ?? "", title: `From ${min} to ${max}, or empty for the bot's own choice`})
    setting.setAttribute("aria-label", `${label} for seat ${seat}`)
  }
  return {card, show}
}

/** @param {(action: string, details: object) => void} send */
export function seatChooser(send) {
  const root = h("div", {class: "seats row"})
  /** @type {ReturnType<typeof seatCard>[]} */
  let cards = []

  /** @param {{seats: SeatShown[], choices: string[], turn: number, over: boolean}} scene @param {boolean} locked */
  function show({seats, choices, turn, over}, locked) {
    root.hidden = seats.length < 2
    if (cards.length !== seats.length) {
      cards = seats.map((_, seat) => seatCard(seat, send))
      root.replaceChildren(...cards.map(({card}) => card))
    }
    cards.forEach((card, seat) => card.show(seats[seat], choices, seat === turn && !over, locked))
  }
  return {root, show}
}
