// Where a search stood after any of its steps, read from the trace that scene.py packs.

const NEVER = 2 ** 31 - 1
const replays = new WeakMap()

export const short = (number, decimals = 1) =>
  number === Infinity ? "∞" : String(+(Math.abs(number) < 0.1 ? number.toPrecision(decimals) : number.toFixed(decimals)))

/** The cell beside this one on the line to its parent, which a jump leaves further off. */
export const towards = (cell, parent) => cell.map((value, axis) => value + Math.sign(parent[axis] - value))

function unpacked(Kind, text) {
  const letters = atob(text), bytes = new Uint8Array(letters.length)
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at)
  return new Kind(bytes.buffer)
}

/** Nodes go by their numbers, in order of finding. A cell's spot is row * cols + col. */
export class Replay {
  static of(scene) {
    if (!replays.has(scene)) replays.set(scene, new Replay(scene))
    return replays.get(scene)
  }

  constructor(scene) {
    this.scene = scene
    this.cols = scene.cols
    this.costs = scene.costs && unpacked(Float64Array, scene.costs)
    for (const name of ["spots", "parents", "order", "expanded"]) this[name] = unpacked(Int32Array, scene[name])
    for (const name of ["g", "h"]) this[name] = unpacked(Float64Array, scene[name])
    this.steps = this.expanded.length
    this.at = -1
    // The step that took each node, and the step that found it.
    this.taken = new Int32Array(this.spots.length).fill(NEVER)
    this.expanded.forEach((number, step) => { this.taken[number] = step })
    this.born = this.parents.map((parent) => parent < 0 ? -1 : this.taken[parent])
    this.best = new Int32Array(scene.size)
    // Whether each node leads from the goal, and the step in which a better way from that end replaced it.
    this.backward = new Uint8Array(this.spots.length)
    this.replaced = new Int32Array(this.spots.length).fill(NEVER)
    const latest = new Int32Array(2 * scene.size).fill(-1)
    this.parents.forEach((parent, number) => {
      this.backward[number] = parent < 0 ? number > 0 : this.backward[parent]
      const slot = 2 * this.spots[number] + this.backward[number]
      if (latest[slot] >= 0) this.replaced[latest[slot]] = this.born[number]
      latest[slot] = number
    })
  }

  /** Sets `best` to each spot's node, or -1. A later way to a cell replaces an earlier one. */
  seek(step) {
    const {best, born, spots} = this
    this.at = Math.min(step, this.steps - 1)
    this.current = this.expanded[this.at]
    best.fill(-1)
    for (let number = 0; number < born.length && born[number] <= this.at; number++) best[spots[number]] = number
    // Where two searches meet, a cell that one has closed stays closed.
    if (this.scene.bidirectional) for (const number of this.expanded.subarray(0, this.at)) best[spots[number]] = number
    if (this.steps) best[spots[this.current]] = this.current
    return this
  }

  /** The open nodes, in the order in which the search would take them. */
  frontier(most = Infinity) {
    const open = []
    for (const number of this.order) {
      if (this.taken[number] > this.at && this.born[number] <= this.at && this.replaced[number] > this.at && open.push(number) >= most) break
    }
    return open
  }

  cell(number) {
    return [Math.floor(this.spots[number] / this.cols), this.spots[number] % this.cols]
  }

  /** A cell's cost in words, or "" for a wall or a cost of 1. Where there are `costs`, a mark is only a shade. */
  price([row, col], mark) {
    const cost = this.costs ? this.costs[row * this.cols + col] : Number(mark)
    return mark === "#" || cost === 1 || !Number.isFinite(cost) ? "" : short(cost, 2)
  }

  /** `h` is weighted, and `f` is what the search ranks by. Somebody's own search keeps its parents to itself. */
  way(number) {
    const g = this.g[number], h = this.scene.weight && this.scene.weight * this.h[number], parent = this.scene.own ? -1 : this.parents[number]
    const f = {f: g + h, g, h}[this.scene.score] ?? number + 1
    return {number, spot: this.spots[number], g, h, f, parent: this.spots[parent] ?? -1, backward: Boolean(this.backward[number])}
  }

  /** A way on a grid. */
  node(number) {
    const way = this.way(number)
    return {...way, cell: this.cell(number), parent: way.parent < 0 ? null : this.cell(this.parents[number])}
  }

  wayTo(number) {
    const cells = []
    for (; number >= 0; number = this.parents[number]) cells.push(this.cell(number))
    return cells.reverse()
  }
}
