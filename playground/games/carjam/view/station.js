// The waiting spots and the cars. Moves can come faster than they are shown, so they queue here, and hurry.
import {s} from "../../../ui/part.js"
import {car, carLength, character, seatAt} from "./art.js"
import {STAGE, perform, put, travel} from "./stage.js"

const NOSE = 440  // where the first car stops
const CARS_IN_SIGHT = 8

export class Station {
  #spots = s("g")
  #cars = s("g")
  #people = s("g")
  element = s("g", {}, this.#spots, this.#cars, this.#people)
  #waiting = []  // each {element, look}
  #queue = Promise.resolve()
  #backlog = 0
  #era = 0  // grows when the history jumps, which calls off whatever is queued

  constructor(onShown) {
    this.onShown = onShown
  }

  /** Show a scene at once. */
  jump(scene, layout) {
    this.#era++
    this.#queue = Promise.resolve()
    this.#backlog = 0
    this.#people.replaceChildren()
    this.#waiting = []
    this.#draw(scene, layout)
  }

  /** Start somebody along their A* path now, whatever the station is still busy with. */
  walk(member, path, spot, layout) {
    this.#people.append(member.element)
    const places = [...path.slice(1).map(layout.cell), layout.spot(spot)]
    const ms = Math.min(140 + 85 * places.length, 1200)
    perform(member.element.lastChild, {rotate: ["-8deg", "8deg"]}, ms / places.length,
      {iterations: places.length, direction: "alternate"})
    return travel(member.element, places, ms, {easing: "linear"}).then(() => member)
  }

  /** Act out what happened at the station, after everything before it. */
  play(scene, layout, arrival) {
    const era = this.#era
    this.#backlog++
    this.#queue = this.#queue.then(async () => {
      const walker = await arrival
      for (const event of scene.events) {
        if (era !== this.#era) return
        if (event.kind === "walks") this.#waiting.push(walker)
        if (event.kind === "boards") await this.#board(event)
        if (event.kind === "departs") await this.#depart()
      }
      if (era !== this.#era) return
      this.#backlog--
      this.#draw(scene, layout)
    })
  }

  #ms(unhurried) {
    return unhurried / this.#backlog ** 1.5
  }

  async #board({spot, seat}) {
    const [{element}] = this.#waiting.splice(spot, 1)
    const {cars, capacity} = this.shown, first = this.#cars.firstChild, {x, y, scale} = this.#parking(0)
    this.#waiting.forEach((other, place) => {
      if (place >= spot) travel(other.element, [this.layout.spot(place)], this.#ms(240))
    })
    await travel(element, [{x: x + seatAt(seat) * scale, y: y - 48 * scale, scale: 0.45 * scale}], this.#ms(260))
    element.remove()
    first.replaceChildren(car(cars[0], capacity, seat + 1))
  }

  async #depart() {
    const [first, ...others] = this.#cars.children
    this.shown = {...this.shown, cars: this.shown.cars.slice(1)}
    const last = this.shown.cars[CARS_IN_SIGHT - 1]
    if (last) others.push(this.#cars.appendChild(put(s("g", {}, car(last, this.shown.capacity)), this.#parking(CARS_IN_SIGHT))))
    const pause = {delay: this.#ms(120)}
    await Promise.all([
      travel(first, [{...this.#parking(0), x: NOSE + 560}], this.#ms(480), {...pause, easing: "ease-in"}),
      ...others.map((other, place) => travel(other, [this.#parking(place)], this.#ms(480), pause)),
    ])
    first.remove()
  }

  #parking(place) {
    const length = carLength(this.shown.capacity)
    const scale = Math.min(1, 220 / length), small = Math.min(0.52, 86 / length)
    if (!place) return {x: NOSE, y: STAGE.road + 88, scale}
    return {x: NOSE - length * scale - 14 - (place - 1) * (length * small + 8), y: STAGE.road + 76, scale: small}
  }

  #draw(scene, layout) {
    this.shown = scene
    this.layout = layout
    this.#spots.replaceChildren(...drawSpots(scene, layout))
    this.#cars.replaceChildren(...[...scene.cars.slice(0, CARS_IN_SIGHT)].map((color, place) =>
      put(s("g", {}, car(color, scene.capacity, place ? 0 : scene.aboard)), this.#parking(place))))
    const before = this.#waiting
    for (const {element} of before) element.remove()
    this.#waiting = [...scene.waiting].map((color, spot) => {
      const look = before[spot]?.look ?? spot
      const element = put(s("g", {class: "waiter"}, character(color, look)), layout.spot(spot))
      this.#people.prepend(element)
      return {element, look}
    })
    this.onShown(scene)
  }
}

function drawSpots({slots, locked, waiting, outcome}, layout) {
  const width = layout.spotWidth - 5
  const lastChance = !outcome && waiting.length === slots - 1
  return Array.from({length: Math.min(slots + locked, layout.places)}, (_, spot) => {
    const {x} = layout.spot(spot)
    const kind = spot >= slots ? "locked" : outcome === "lost" || (lastChance && spot === slots - 1) ? "spot danger" : "spot"
    return s("g", {class: kind, transform: `translate(${x} ${STAGE.spots + 31})`},
      s("rect", {x: -width / 2, y: -30, width, height: 60, rx: 9}),
      kind === "locked" && s("path", {d: "M-7-1h14v11h-14zM-4-1v-4a4 4 0 0 1 8 0v4"}),
      kind === "spot danger" && spot >= waiting.length && s("text", {y: 9}, "!"))
  })
}
