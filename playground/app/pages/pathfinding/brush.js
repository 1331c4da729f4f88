// Drawing on a map, dragging its ends and answering the quiz, by pointer or by keyboard.

const ENDS = ["start", "goal"]
const ARROWS = {ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1]}
const KEYS = {s: "start", g: "goal", w: "#", "#": "#", e: ".", 1: ".", delete: ".", backspace: "."}

export const newGesture = () => Math.random().toString(36).slice(2)

/** Every cell from one to another, with no diagonal gap that a search could slip through. */
function between([row, col], [toRow, toCol]) {
  const rows = Math.abs(toRow - row), cols = Math.abs(toCol - col), cells = [[row, col]]
  for (let down = 0, across = 0; down < rows || across < cols;) {
    if ((down + 0.5) * cols < (across + 0.5) * rows) { down++; row += Math.sign(toRow - row) }
    else { across++; col += Math.sign(toCol - col) }
    cells.push([row, col])
  }
  return cells
}

/** `lab` has draft(), brush(), quizzing(), cursor(), point(cell, byKey), hold(on), guess(cell) and act(name, details). */
export function drawOn(map, lab) {
  const {canvas} = map
  let held  // {tool, gesture, last} while the pointer is down
  let tools = []  // of the last two strokes

  const markAt = ([row, col]) => lab.draft().lines[row][col]
  const endAt = (cell) => ENDS.find((end) => map.reaches(cell, lab.draft()[end]))
  // A stroke that starts on its own kind rubs it out. A shade is no kind.
  const toolFor = (cell) => markAt(cell) === lab.brush() && (lab.brush() === "#" || !lab.draft().shaded) ? "." : lab.brush()

  function apply({tool, gesture}, from, to) {
    if (!ENDS.includes(tool)) return lab.act("paint", {cells: between(from, to).flatMap(widened), mark: tool, gesture})
    if (markAt(to) !== "#") lab.act("move", {[tool]: to, gesture})
  }

  /** On a large map, a line one cell wide could not be seen. */
  function widened([row, col]) {
    const {lines} = lab.draft(), reach = Math.floor(2.5 / canvas.dataset.side)
    const span = Array.from({length: 2 * reach + 1}, (_, at) => at - reach)
    return span.flatMap((down) => span.map((right) => [row + down, col + right])).filter(([r, c]) => lines[r]?.[c])
  }

  canvas.addEventListener("contextmenu", (event) => { event.preventDefault(); event.stopPropagation() })
  canvas.addEventListener("pointerdown", (event) => {
    const cell = map.cellAt(event)
    lab.point(cell)
    if (lab.quizzing()) return
    canvas.setPointerCapture(event.pointerId)
    const end = event.button === 0 && endAt(cell)
    held = {tool: end || (event.button === 2 ? "." : toolFor(cell)), gesture: newGesture(), last: cell}
    tools = [...tools.slice(-1), held.tool]
    lab.hold(true)
    if (!end) apply(held, cell, cell)
  })
  // A press does not tell whether it is the second of a double click, which reverses the first's stroke.
  canvas.addEventListener("dblclick", () => {
    if (!lab.quizzing() && new Set(tools).size === 2 && !tools.some((tool) => ENDS.includes(tool))) lab.act("undo", {})
  })
  canvas.addEventListener("click", (event) => lab.quizzing() && lab.guess(map.cellAt(event)))
  canvas.addEventListener("pointermove", (event) => {
    const cell = map.cellAt(event)
    canvas.style.cursor = lab.quizzing() ? "pointer" : ENDS.includes(held?.tool) ? "grabbing" : !held && endAt(cell) ? "grab" : ""
    if (String(cell) !== String(lab.cursor())) lab.point(cell)
    if (!held || String(cell) === String(held.last)) return
    apply(held, held.last, cell)
    held.last = cell
  })
  canvas.addEventListener("lostpointercapture", () => { held = null; lab.hold(false) })
  canvas.addEventListener("pointerleave", () => canvas.matches(":focus-visible") || lab.point(null))
  canvas.addEventListener("focus", () => !lab.cursor() && canvas.matches(":focus-visible") && lab.point(lab.draft().start, true))
  canvas.addEventListener("blur", () => canvas.matches(":hover") || lab.point(null))

  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return
    const cell = lab.cursor() ?? lab.draft().start, arrow = ARROWS[event.key]
    const use = (tool, to = cell) => lab.quizzing() || apply({tool, gesture: newGesture()}, cell, to)
    if (arrow) {
      const next = [cell[0] + arrow[0], cell[1] + arrow[1]]
      if (lab.draft().lines[next[0]]?.[next[1]]) {
        if (event.shiftKey) use(lab.brush(), next)
        lab.point(next, true)
      }
    } else if (event.key === " " || event.key === "Enter") {
      if (lab.quizzing()) event.repeat || lab.guess(cell)
      else use(toolFor(cell))
    } else if (KEYS[event.key.toLowerCase()] || /^\d$/.test(event.key)) use(KEYS[event.key.toLowerCase()] ?? event.key)
    else return
    event.preventDefault()
  })
}
