// A position's SVG, in which the elements that carry a legal `data-move` can be clicked, or reached by arrows.
// On a board with `from_to`, a piece carries `data-from`. Once it is picked up, its targets carry `data-move`.

/** @typedef {{svg?: string, moves: string[], changed?: number[], played?: string, routes?: [string, string, string][]}} PictureScene */
/** @typedef {{x: number, y: number}} Point */

/** @type {Record<string, Point | undefined>} */
const ARROW_WAYS = {ArrowLeft: {x: -1, y: 0}, ArrowRight: {x: 1, y: 0}, ArrowUp: {x: 0, y: -1}, ArrowDown: {x: 0, y: 1}}

const OFFERED = "[data-move], [data-from]"

/** Notation ignores letter case and spacing, where no move is spelt exactly so. @param {string} move */
const tidyMove = (move) => move.trim().toLowerCase().replace(/\s+/g, " ").replace(/ ?([^\p{L}\p{N}_ ]) ?/gu, "$1")

/** What a click on an element does: play its move, or pick up its piece. @param {Element | null} element */
const offerOf = (element) => element?.hasAttribute("data-move") ? `move ${element.getAttribute("data-move")}`
  : element?.hasAttribute("data-from") ? `from ${element.getAttribute("data-from")}` : undefined

/** @param {SVGElement[]} elements @returns {Point} */
function centreOf(elements) {
  const boxes = elements.map((element) => element.getBoundingClientRect())
  return {
    x: boxes.reduce((sum, box) => sum + box.x + box.width / 2, 0) / boxes.length,
    y: boxes.reduce((sum, box) => sum + box.y + box.height / 2, 0) / boxes.length,
  }
}

/** How far `to` lies from `from` in this direction. Going sideways costs more. @param {Point} from @param {Point} to @param {Point} way */
function distanceAlong(from, to, way) {
  const x = to.x - from.x, y = to.y - from.y
  const ahead = x * way.x + y * way.y
  return ahead > 1 ? ahead + 3 * Math.abs(x * way.y - y * way.x) : Infinity
}

/** @param {(move: string) => void} play */
export function boardPicture(play) {
  const stage = document.createElement("div")
  stage.className = "picture"
  stage.tabIndex = -1
  /** The elements of each offer. The first one takes the focus for all. @type {Map<string, SVGElement[]>} */
  let offers = new Map()
  /** The move that the picture gives each element, legal or not. @type {Map<SVGElement, string>} */
  let written = new Map()
  /** @type {{scene: PictureScene, hint?: string}} */
  let shown = {scene: {moves: []}}
  /** The cell whose piece is picked up. @type {string | undefined} */
  let held
  /** Where the keyboard last was, so that it comes back there after a bot's turn. @type {Point | undefined} */
  let cursor
  let drawn = ""

  /** @param {Event} event */
  const offerAt = ({target}) => target instanceof Element ? offerOf(target.closest(OFFERED)) : undefined

  /** @param {string | undefined} offer */
  function light(offer) {
    for (const [each, elements] of offers) for (const element of elements) element.classList.toggle("lit", each === offer)
  }

  /** @param {string | undefined} cell */
  function pickUp(cell) {
    held = cell
    light(undefined)
    markOffers()
  }

  /** A second click on a piece puts it back. @param {string} offer */
  function accept(offer) {
    const [element] = offers.get(offer) ?? [], {move, from} = element.dataset
    if (move !== undefined) play(move)
    else pickUp(from === held ? undefined : from)
  }

  /** @param {(centre: Point) => number} distance */
  function nearest(distance) {
    const [best] = [...offers.values()].map((elements) => ({elements, far: distance(centreOf(elements))}))
      .filter(({far}) => far < Infinity).sort((a, b) => a.far - b.far)
    return best?.elements[0]
  }

  stage.addEventListener("click", (event) => {
    const offer = offerAt(event)
    if (offer === undefined) {
      if (held) pickUp(undefined)
      return
    }
    offers.get(offer)?.[0].focus({preventScroll: true})
    accept(offer)
  })
  stage.addEventListener("pointerover", (event) => light(offerAt(event)))
  stage.addEventListener("pointerleave", () => light(undefined))
  stage.addEventListener("focusout", () => light(undefined))
  stage.addEventListener("focusin", (event) => {
    const offer = offerAt(event), elements = offers.get(offer ?? "")
    if (!elements) return
    cursor = centreOf(elements)
    for (const [first] of offers.values()) first.tabIndex = first === elements[0] ? 0 : -1
    if (elements[0].matches(":focus-visible")) light(offer)
  })
  stage.addEventListener("keydown", (event) => {
    const way = ARROW_WAYS[event.key], offer = offerAt(event), elements = offers.get(offer ?? "")
    if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return
    if (way && elements) {
      const from = centreOf(elements), next = nearest((to) => distanceAlong(from, to, way)) ?? elements[0]
      next.focus()
      light(offerOf(next))
    } else if (way) offers.values().next().value?.[0].focus()
    else if (event.key === "Escape" && held) {
      cellAt(held)?.focus()
      pickUp(undefined)
    } else if (event.key !== "Enter" && event.key !== " ") return
    else if (offer !== undefined && !event.repeat) {
      accept(offer)
      if (offer === `from ${held}`) [...offers].find(([each]) => each.startsWith("move "))?.[1][0].focus()
    }
    event.preventDefault()
    event.stopPropagation()  // or JupyterLab would take the key as well
  })

  /** @param {string} cell @returns {SVGElement | null} */
  const cellAt = (cell) => stage.querySelector(`[data-cell="${cell}"]`)

  /** The elements that stand for a legal move, whether or not a piece is picked up. @param {string | undefined} move */
  function elementsOf(move) {
    const route = shown.scene.routes?.find((each) => each[2] === move) ?? []
    const own = [...written].filter(([, text]) => move !== undefined && legalMove(text) === move).map(([element]) => element)
    return [...own, ...route.slice(0, 2).reverse().flatMap((cell) => cellAt(cell) ?? [])]
  }

  /** @type {Map<string, string>} */
  let legal = new Map()
  /** @param {string} text */
  const legalMove = (text) => legal.get(text) ?? legal.get(`~${tidyMove(text)}`)

  /** @param {SVGElement} element @param {string} name @param {string} value @param {string} label */
  function offer(element, name, value, label) {
    element.setAttribute(name, value)
    const key = offerOf(element) ?? ""
    if (!offers.has(key)) {
      element.setAttribute("role", "button")
      element.setAttribute("aria-label", element.matches(".hinted") ? `${label}, the hint` : label)
      element.tabIndex = offers.size ? -1 : 0
      offers.set(key, [])
    }
    offers.get(key)?.push(element)
  }

  /** Only a legal move has a `data-move`, and only a piece that can go somewhere a `data-from`. */
  function markOffers() {
    const routes = shown.scene.routes ?? [], sources = new Set(routes.map(([source]) => source))
    const focused = /** @type {SVGElement | null} */ (stage.querySelector(":focus"))
    for (const element of stage.querySelectorAll(OFFERED)) {
      for (const name of ["data-move", "data-from", "role", "aria-label", "aria-pressed"]) element.removeAttribute(name)
      if (element !== focused) element.removeAttribute("tabindex")
    }
    offers = new Map()
    for (const [source, target, move] of routes) {
      const element = cellAt(target)
      if (element && source === held) offer(element, "data-move", move, move)
    }
    for (const [element, text] of written) {
      const move = legalMove(text), cell = element.dataset.cell ?? ""
      const free = held ? cell === held : !sources.has(cell)  // a piece's own move takes a second click
      if (move !== undefined && free) offer(element, "data-move", move, move)
    }
    for (const source of sources) {
      const element = cellAt(source)
      if (!element || element.hasAttribute("data-move")) continue
      offer(element, "data-from", source, `Pick up ${element.dataset.piece} at ${source}`)
      element.setAttribute("aria-pressed", String(source === held))
    }
    for (const element of stage.querySelectorAll("[data-cell]")) element.classList.toggle("held", element.getAttribute("data-cell") === held)
    stage.classList.toggle("holding", held !== undefined)
  }

  /** @param {PictureScene} scene @param {string} [hint] */
  function markMoves(scene, hint) {
    if (JSON.stringify([scene.svg, scene.routes]) !== JSON.stringify([shown.scene.svg, shown.scene.routes])) held = undefined
    shown = {scene, hint}
    legal = new Map([...scene.moves.map((move) => /** @type {const} */ ([`~${tidyMove(move)}`, move])), ...scene.moves.map((move) => /** @type {const} */ ([move, move]))])
    const elements = /** @type {NodeListOf<SVGElement>} */ (stage.querySelectorAll("[data-move]"))
    written = new Map([...elements].map((element) => [element, element.dataset.move ?? ""]))
    for (const [element, text] of written) {
      if (scene.played && tidyMove(text) === tidyMove(scene.played) && !element.matches("[data-piece]")) element.classList.add("played")
    }
    for (const element of elementsOf(hint)) element.classList.add("hinted")
    markOffers()
  }

  /**
   * @param {PictureScene} scene Its SVG has been rid of scripts and links, in drawing/pictures.py.
   * @param {string | undefined} hint
   * @param {boolean} animate
   * @returns {string[]} The legal moves that the picture does not offer.
   */
  function show(scene, hint, animate) {
    const news = JSON.stringify([scene.svg, scene.moves, scene.routes, scene.changed, scene.played, hint])
    if (news !== drawn) draw(scene, hint, animate)  // drawing the same again would lose a click that has begun
    drawn = news
    const offered = new Set([...[...written.values()].map(legalMove), ...(scene.routes ?? []).map(([, , move]) => move)])
    return scene.moves.filter((move) => !offered.has(move))
  }

  /** @param {PictureScene} scene @param {string | undefined} hint @param {boolean} animate */
  function draw(scene, hint, animate) {
    const focused = stage.matches(":focus-within"), from = cursor
    if (focused) stage.focus({preventScroll: true})
    stage.hidden = !scene.svg
    stage.innerHTML = scene.svg ?? ""
    stage.firstElementChild?.setAttribute("role", "group")  // as an image, it would hide its buttons from a screen reader
    stage.classList.toggle("moved", animate)
    const cells = stage.querySelectorAll("[data-piece]")
    for (const index of scene.changed ?? []) cells[index].classList.add("played")
    markMoves(scene, hint)
    if (focused && from) nearest((to) => Math.hypot(to.x - from.x, to.y - from.y))?.focus({preventScroll: true})
  }

  return {stage, show, elementsOf}
}
