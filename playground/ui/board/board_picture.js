// A position's SVG, in which the elements that carry a legal `data-move` can be clicked, or reached by arrows.

/** @typedef {{svg?: string, moves: string[], changed?: number[], played?: string}} PictureScene */
/** @typedef {{x: number, y: number}} Point */

/** @type {Record<string, Point | undefined>} */
const ARROW_WAYS = {ArrowLeft: {x: -1, y: 0}, ArrowRight: {x: 1, y: 0}, ArrowUp: {x: 0, y: -1}, ArrowDown: {x: 0, y: 1}}

/** Notation ignores letter case and extra spaces. @param {string} move */
const tidyMove = (move) => move.trim().toLowerCase().split(/\s+/).join(" ")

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
  /** The elements of each legal move. The first one takes the focus for all. @type {Map<string, SVGElement[]>} */
  let offers = new Map()
  /** Where the keyboard last was, so that it comes back there after a bot's turn. @type {Point | undefined} */
  let cursor
  let drawn = ""

  /** @param {Event} event */
  const moveAt = ({target}) => (target instanceof Element && target.closest("[data-move]")?.getAttribute("data-move")) || undefined

  /** @param {string | undefined} move */
  function light(move) {
    for (const [each, elements] of offers) for (const element of elements) element.classList.toggle("lit", each === move)
  }

  /** @param {(centre: Point) => number} distance */
  function nearest(distance) {
    const [best] = [...offers.values()].map((elements) => ({elements, far: distance(centreOf(elements))}))
      .filter(({far}) => far < Infinity).sort((a, b) => a.far - b.far)
    return best?.elements[0]
  }

  stage.addEventListener("click", (event) => {
    const move = moveAt(event)
    if (move === undefined) return
    offers.get(move)?.[0].focus({preventScroll: true})
    play(move)
  })
  stage.addEventListener("pointerover", (event) => light(moveAt(event)))
  stage.addEventListener("pointerleave", () => light(undefined))
  stage.addEventListener("focusout", () => light(undefined))
  stage.addEventListener("focusin", (event) => {
    const move = moveAt(event), elements = offers.get(move ?? "")
    if (!elements) return
    cursor = centreOf(elements)
    for (const [first] of offers.values()) first.tabIndex = first === elements[0] ? 0 : -1
    if (elements[0].matches(":focus-visible")) light(move)
  })
  stage.addEventListener("keydown", (event) => {
    const way = ARROW_WAYS[event.key], move = moveAt(event), elements = offers.get(move ?? "")
    if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return
    if (way && elements) {
      const from = centreOf(elements), next = nearest((to) => distanceAlong(from, to, way)) ?? elements[0]
      next.focus()
      light(next.dataset.move)
    } else if (way) offers.values().next().value?.[0].focus()
    else if (event.key !== "Enter" && event.key !== " ") return
    else if (move !== undefined && !event.repeat) play(move)
    event.preventDefault()
    event.stopPropagation()  // or JupyterLab would take the key as well
  })

  /** Only a legal move keeps its `data-move`. @param {PictureScene} scene @param {string} [hint] */
  function markMoves({moves, played}, hint) {
    const legal = new Map(moves.map((move) => [tidyMove(move), move]))
    offers = new Map()
    for (const element of /** @type {NodeListOf<SVGElement>} */ (stage.querySelectorAll("[data-move]"))) {
      const written = tidyMove(element.dataset.move ?? ""), move = legal.get(written)
      if (played && written === tidyMove(played) && !element.matches("[data-piece]")) element.classList.add("played")
      if (move === undefined) {
        element.removeAttribute("data-move")
        continue
      }
      element.dataset.move = move
      element.classList.toggle("hinted", move === hint)
      if (!offers.has(move)) {
        element.setAttribute("role", "button")
        element.setAttribute("aria-label", move === hint ? `${move}, the hint` : move)
        element.tabIndex = offers.size ? -1 : 0
        offers.set(move, [])
      }
      offers.get(move)?.push(element)
    }
  }

  /**
   * @param {PictureScene} scene Its SVG has been rid of scripts and links, in drawing/pictures.py.
   * @param {string | undefined} hint
   * @param {boolean} animate
   * @returns {string[]} The legal moves that the picture does not offer.
   */
  function show(scene, hint, animate) {
    const news = JSON.stringify([scene.svg, scene.moves, scene.changed, scene.played, hint])
    if (news !== drawn) draw(scene, hint, animate)  // drawing the same again would lose a click that has begun
    drawn = news
    return scene.moves.filter((move) => !offers.has(move))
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

  return {stage, show}
}
