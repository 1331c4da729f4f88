// The pieces in motion: slide, fall, spill, clear and refill, in that order. Quick moves queue, and hurry.
import {reducedMotion, s} from "../../../ui/part.js"
import {centreOf, piece, piecesOf} from "./art.js"

export class Pieces {
  element = s("g", {class: "pieces"})
  #queue = Promise.resolve()
  #backlog = 0
  #era = 0

  constructor(announce, onShown) {
    Object.assign(this, {announce, onShown})
  }

  get busy() {
    return this.#backlog > 0
  }

  jump(scene, craft) {
    this.#era++
    this.#backlog = 0
    this.#queue = Promise.resolve()
    this.#draw(scene, craft)
    this.onShown(scene)
  }

  play(scene, craft) {
    const era = this.#era
    this.#backlog++
    this.#queue = this.#queue.then(async () => {
      for (const event of scene.events) if (era === this.#era) await this[event.kind]?.(event)
      if (era !== this.#era) return
      const before = this.board
      this.#draw(scene, craft)
      const arrived = [...this.element.children].filter(({dataset: {cell}}) => before[cell] !== scene.board[cell])
      await Promise.all(arrived.map((each) => this.#act(each, {scale: [0, 1.15, 1]}, 300)))
      if (era !== this.#era) return
      this.#backlog--
      this.onShown(scene)
    })
  }

  async slides({paths}) {
    await Promise.all(paths.map(async ([from, to, falls]) => {
      const moving = this.#at(from), kind = this.board[from], hole = falls && this.#at(to)
      const [[x, y], [endX, endY]] = [from, to].map((cell) => centreOf(cell, this.size))
      this.board[from] = "."
      this.board[to] = falls ? "." : kind
      delete hole?.dataset?.cell
      moving.dataset.cell = falls ? "" : to
      moving.setAttribute("transform", `translate(${endX} ${endY})`)
      this.element.append(moving)
      await this.#act(moving, {translate: [`${x - endX}px ${y - endY}px`, "0 0"]}, 260)
      if (!falls) return
      await Promise.all([moving, hole].map((each) => this.#act(each, {scale: [1, 0], rotate: ["0deg", "160deg"]}, 380)))
      for (const each of [moving, hole]) each.remove()
    }))
  }

  spills({pieces}) {
    return Promise.all(pieces.map(([cell, kind]) => {
      this.board[cell] = kind
      this.#at(cell).replaceChildren(piece(kind, this.craft))
      return this.#act(this.#at(cell), {scale: [0.3, 1.4, 1]}, 520)
    }))
  }

  async clears({cells, chain}) {
    if (chain) this.announce(chain)
    const going = cells.map((cell) => this.#at(cell))
    for (const cell of cells) this.board[cell] = "."
    await Promise.all(going.map((each) => this.#act(each, {scale: [1, 1.22, 1.22, 0], filter: ["none", "brightness(1.5)"]}, 560)))
    for (const each of going) each.remove()
  }

  #at(cell) {
    return this.element.querySelector(`[data-cell="${cell}"]`)
  }

  async #act(placed, frames, ms) {
    if (reducedMotion()) return
    await placed.firstChild.animate(frames, {duration: ms / Math.max(1, this.#backlog) ** 2, easing: "ease-out"}).finished.catch(() => {})
  }

  #draw({board, size}, craft) {
    Object.assign(this, {board: [...board], size, craft})
    this.element.replaceChildren(...piecesOf(board, size, craft))
  }
}
