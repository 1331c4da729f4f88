// The characters on the board. Each keeps its element as its column drops, so a click means that character.
import {s, setAttributes} from "../../../ui/part.js"
import {character, colorName} from "./art.js"
import {perform, pop, put, travel} from "./stage.js"

const DROP = {ms: 240, delay: 110}

export class Crowd {
  element = s("g")
  members = []  // each {element, cell, color, look, free}
  #made = 0

  at([row, col]) {
    return this.members.find(({cell}) => cell[0] === row && cell[1] === col)
  }

  clear(layout) {
    this.layout = layout
    this.members = []
    this.element.replaceChildren()
  }

  /** Take somebody off the board, and hand over their element. */
  release(cell) {
    const member = this.at(cell)
    this.members = this.members.filter((other) => other !== member)
    setAttributes(member.element, {class: "walker", "data-move": null, "data-cell": null, role: null, tabindex: null, "aria-label": null})
    member.element.querySelector(".halo").remove()
    return member
  }

  vanish(cell) {
    const {element} = this.release(cell)
    perform(element.lastChild, {scale: [1, 1.3, 0], rotate: ["0deg", "0deg", "200deg"]}, 450).then(() => element.remove())
  }

  drop([row, col], color) {
    const newcomer = this.#add([-1, col], color)
    perform(newcomer.element.lastChild, {opacity: [0, 0, 1]}, DROP.delay + DROP.ms)
    for (const member of this.members) {
      if (member.cell[1] === col && member.cell[0] < row) this.#move(member, [member.cell[0] + 1, col], DROP)
    }
  }

  exchange([one, other]) {
    const [first, second] = [this.at(one), this.at(other)]
    this.#move(first, other, {ms: 420})
    this.#move(second, one, {ms: 420})
  }

  /** Match the board, whatever came before. */
  settle(board, free, animated) {
    for (const {element, cell: [row, col]} of this.members) if (board[row][col] === ".") element.remove()
    this.members = this.members.filter(({element}) => element.parentNode)
    const canLeave = new Set(free.map(String))
    board.forEach((line, row) => [...line].forEach((color, col) => {
      if (color === ".") return
      const known = this.at([row, col])
      const member = known ?? this.#add([row, col], color)
      const repainted = member.color !== color
      if (repainted) member.element.lastChild.replaceWith(character(color, member.look))
      if (animated && (repainted || !known)) pop(member.element.lastChild)
      Object.assign(member, {color, free: canLeave.has(String([row, col]))})
      setAttributes(member.element, {
        "data-cell": `${row} ${col}`, "data-color": color,
        "aria-label": `${colorName(color)}, row ${row}, column ${col}, ${member.free ? "can leave" : "blocked"}`,
      })
    }))
  }

  #add(cell, color) {
    const look = (this.#made++ * 7) % 11
    const element = s("g", {role: "button"},
      s("rect", {class: "halo", x: -48, y: -48, width: 96, height: 96, rx: 15}), character(color, look))
    this.element.append(put(element, this.layout.cell(cell)))
    this.members.push({element, cell, color, look})
    return this.members.at(-1)
  }

  #move(member, cell, {ms, delay = 0}) {
    member.cell = cell
    travel(member.element, [this.layout.cell(cell)], ms, {delay})
  }
}
