// One player at a glance: mask, health, shield, cards, and who plays the seat.
import {h, reducedMotion, setAttributes} from "../../../ui/part.js"
import {cardBack, cardChip, mask, symbol} from "./art.js"

const FLOATS = {
  "is hurt": ({lost, absorbed}) => ["hurt", [absorbed && `−${absorbed} shield`, (lost || !absorbed) && `−${lost}`].filter(Boolean).join(" ")],
  "heals": ({gained}) => ["heal", `+${gained}`],
  "shields": ({shield}) => ["guard", `shield ${shield}`],
  "loses shield": () => ["guard", "shield drops"],
  "resists": () => ["guard", "blocked"],
  "draws": ({count}) => ["draw", `+${count} card${count === 1 ? "" : "s"}`],
  "is stunned": () => ["draw", "loses a turn"],
  "plays again": () => ["heal", "again!"],
  "reflects": () => ["guard", "reflected!"],
  "burns": () => ["hurt", "burns back"],
  "swaps": () => ["heal", "health swapped"],
  "is out": () => ["hurt", "out!"],
}

export class Plate {
  #floats = h("div", {class: "floats", "aria-hidden": "true"})
  #fill = h("i")
  #health = h("b")
  #name = h("b", {class: "name"})
  #sitter = h("span", {class: "sitter"})
  #badges = h("div", {class: "badges"})
  #open = h("div", {class: "open"})
  #portrait = h("div", {class: "portrait"})
  target = h("button", {class: "target", hidden: true})

  constructor(seat, onSeat) {
    this.who = h("select", {"aria-label": `Who plays seat ${seat}`, onchange: () => onSeat(this.who.value)})
    this.element = h("div", {class: "plate", role: "group", "data-seat": seat},
      this.#portrait, h("div", {class: "who"}, this.#name, this.who, this.#sitter),
      h("div", {class: "health"}, this.#fill, this.#health), this.#badges, this.#open, this.target, this.#floats)
  }

  /** At a shared table, `sitter` names who plays in place of the choice. */
  show(player, scene, sitter, locked) {
    const {name, shaman, health, shield, shield_turns: turns, burning, anger, cards, lost_turns: lost} = player
    if (this.shaman !== shaman) this.#portrait.replaceChildren(mask(this.shaman = shaman), h("span", {class: "seat"}, player.seat))
    if (this.who.length !== scene.choices.length) this.who.replaceChildren(...scene.choices.map((choice) => h("option", {}, choice)))
    this.who.value = player.player
    this.who.disabled = !!scene.lesson || locked
    this.#sitter.hidden = !(this.who.hidden = !!sitter)
    this.#sitter.textContent = this.#sitter.title = sitter ?? ""
    this.#name.textContent = name
    this.#health.textContent = health ? `♥ ${health}` : "out"
    this.#fill.style.width = `${100 * health / scene.max_health}%`
    const classes = {plate: true, out: !health, turn: player.seat === scene.turn && !scene.ending, low: health * 3 <= scene.max_health}
    setAttributes(this.element, {"aria-label": name, class: Object.keys(classes).filter((key) => classes[key]).join(" ")})
    this.#badges.replaceChildren(...[
      health > 0 && h("span", {class: cards === 1 ? "count last" : "count", title: "Cards in hand"}, cardBack(), cards),
      shield > 0 && h("span", {class: burning ? "shield burning" : "shield", title: burning ? "Shield that burns attackers" : "Shield"},
        symbol("green"), shield, h("small", {}, `· ${burning ? "burns, " : ""}${turns} turn${turns > 1 ? "s" : ""}`)),
      lost > 0 && h("span", {class: "stunned"}, `skips ${lost}`),
      health > 0 && scene.anger_limit && h("span", {class: anger >= scene.anger_limit ? "anger full" : "anger"}, `anger ${anger}/${scene.anger_limit}`),
    ].filter(Boolean))
    const open = player.seat === scene.viewer ? [] : player.hand ?? []
    this.#open.replaceChildren(...open.map((card) => h("span", {title: card.name, role: "img", "aria-label": card.name}, cardChip(card))))
  }

  /** Show on the plate what an event did to its player. */
  feel(event) {
    const [kind, text] = FLOATS[event.kind]?.(event) ?? []
    if (!kind) return
    const float = this.#floats.appendChild(h("span", {class: kind}, text))
    setTimeout(() => float.remove(), 1700)
    if (event.kind === "is hurt" && !reducedMotion()) this.#portrait.animate({translate: ["0", "-5px", "5px", "-3px", "0"]}, 320)
  }
}
