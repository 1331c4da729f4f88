// A grid and one search on it, on a canvas: tile by tile while cells are large, and a pixel a cell when they are not.
import {h} from "../../../ui/part.js"
import {short, towards} from "../../../pathfinding/view/replay.js"

const TILED = 9, NUMBERED = 19, ARROWED = 26, CORNERED = 40, CLOSE_UP = 34, LARGEST = 72  // a cell's side, in pixels
const AXIS = 20, RIM = 6
const COLOURS = ["ground", "seam", "wall", "sand", "swamp", "early", "late", "open", "open-edge", "route",
  "start", "goal", "card", "ink", "faint", "mark", "mark-ink", "bad", "accent"]

const blend = (one, other, share) => one.map((value, at) => value + (other[at] - value) * share)
const css = (colour, alpha = 1) => `rgb(${colour.join(" ")} / ${alpha})`

/** `onFit` hears whether the whole grid's cells are too small for their numbers. */
export function gridMap(attributes, onFit) {
  const canvas = h("canvas", attributes), pen = canvas.getContext("2d")
  const pixels = document.createElement("canvas")
  const element = h("div", {class: "map"}, canvas)
  let view, side, margin, colour, frame, image
  let shown, corner = [0, 0]  // how many rows and columns are in view, and the first of them

  /** `view` is {lines, start, goal, replay, path, cheapest, cursor, flagged, wrong, hints, closeUp, follows, held}. */
  function show(next) {
    view = next ?? view
    frame ??= requestAnimationFrame(paint)
  }
  new ResizeObserver(() => view && show()).observe(element)

  function paint() {
    frame = null
    const rows = view.lines.length, cols = view.lines[0].length
    element.style.setProperty("--shape", cols / rows)
    if (!fit(rows, cols)) return
    const size = [shown[1], shown[0]].map((cells) => cells * side + margin + RIM)
    ;[canvas.width, canvas.height] = size.map((length) => Math.ceil(length * devicePixelRatio))
    Object.assign(canvas.style, {width: `${size[0]}px`, height: `${size[1]}px`})
    Object.assign(canvas.dataset, {side, margin, step: view.replay.at})
    pen.scale(devicePixelRatio, devicePixelRatio)
    pen.translate(margin - corner[1] * side, margin - corner[0] * side)
    pen.lineJoin = pen.lineCap = "round"
    colour = palette()
    if (margin > RIM) axes()
    if (shown[0] < rows || shown[1] < cols) {
      pen.rect(corner[1] * side, corner[0] * side, shown[1] * side, shown[0] * side)
      pen.clip()
    }
    if (side >= TILED) tiles()
    else dots(rows, cols)
    routes()
    if (side >= NUMBERED) labels()
    marks()
  }

  /** The whole grid; or close up, as much as fits around the cell that is being taken. */
  function fit(rows, cols) {
    const room = (edge) => [element.clientHeight - edge - RIM, element.clientWidth - edge - RIM]
    const fitted = (edge) => Math.min(LARGEST, room(edge)[0] / rows, room(edge)[1] / cols)
    const small = fitted(AXIS) < NUMBERED, close = small && view.closeUp
    onFit(small)
    margin = close || fitted(AXIS) >= 15 ? AXIS : RIM
    side = close ? CLOSE_UP : fitted(margin) >= TILED ? Math.floor(fitted(margin)) : fitted(margin)
    shown = [rows, cols].map((all, axis) => close ? Math.min(all, Math.floor(room(margin)[axis] / side)) : all)
    const focus = view.follows ?? (view.replay.steps ? view.replay.cell(view.replay.current) : view.start)
    corner = [rows, cols].map((all, axis) => {
      const inside = focus[axis] > corner[axis] && focus[axis] < corner[axis] + shown[axis] - 1
      const wanted = inside || view.held ? corner[axis] : focus[axis] - (shown[axis] >> 1)
      return Math.max(0, Math.min(all - shown[axis], wanted))
    })
    return side > 0
  }

  const along = (axis) => Array.from({length: shown[axis]}, (_, at) => corner[axis] + at)

  /** Visits each cell in view, with its mark and the number of its node. */
  function eachCell(visit) {
    const {lines, replay} = view, cols = along(1)
    for (const row of along(0)) for (const col of cols) visit([row, col], lines[row][col], replay.best[row * replay.cols + col])
  }

  /** The style sheet's colours as numbers, which can be blended. */
  function palette() {
    return Object.fromEntries(COLOURS.map((name) => {
      pen.canvas.style.color = `var(--${name})`  // a canvas cannot read light-dark() itself
      pen.fillStyle = getComputedStyle(pen.canvas).color
      return [name, [1, 3, 5].map((at) => parseInt(pen.fillStyle.slice(at, at + 2), 16))]
    }))
  }

  const ground = (mark) => mark === "#" ? colour.wall : mark > "1" ? blend(colour.sand, colour.swamp, (mark - 2) / 7) : colour.ground
  const closed = (taken) => blend(colour.early, colour.late, taken / (view.replay.at || 1))
  const centre = ([row, col]) => [(col + 0.5) * side, (row + 0.5) * side]

  function dots(rows, cols) {
    const {best, taken, at} = view.replay
    if (image?.width !== cols || image.height !== rows) image = new ImageData(pixels.width = cols, pixels.height = rows)
    // For each mark: the bare ground, open, and then closed from early to late.
    const SHADES = 32, inks = []
    for (const mark of "#.0123456789") {
      const over = (top) => mark === "#" ? colour.wall : blend(top, ground(mark), mark > "1" ? 0.45 : 0)
      const shades = [ground(mark), mark === "#" ? colour.wall : colour["open-edge"],
        ...Array.from({length: SHADES + 1}, (_, shade) => over(closed(shade / SHADES * at)))]
      inks[mark.charCodeAt(0)] = new Uint32Array(new Uint8Array(shades.flatMap((shade) => [...shade, 255])).buffer)
    }
    const dot = new Uint32Array(image.data.buffer), scale = SHADES / (at || 1)
    for (let row = 0, spot = 0; row < rows; row++) {
      for (let col = 0; col < cols; col++, spot++) {
        const node = best[spot]
        dot[spot] = inks[view.lines[row].charCodeAt(col)][node < 0 ? 0 : taken[node] > at ? 1 : 2 + (taken[node] * scale | 0)]
      }
    }
    pixels.getContext("2d").putImageData(image, 0, 0)
    pen.imageSmoothingEnabled = side * devicePixelRatio < 2
    pen.drawImage(pixels, 0, 0, cols * side, rows * side)
  }

  function tiles() {
    const {taken, at, current} = view.replay
    pen.fillStyle = css(colour.seam)
    pen.fillRect(corner[1] * side, corner[0] * side, shown[1] * side, shown[0] * side)
    eachCell(([row, col], mark, node) => {
      const gap = mark === "#" ? 0 : 0.5
      pen.fillStyle = css(ground(mark))
      pen.fillRect(col * side + gap, row * side + gap, side - 2 * gap, side - 2 * gap)
      if (node < 0 || mark === "#") return
      // Costly ground shows round the edge, and through.
      const inset = side * (mark > "1" ? 0.11 : 0.06), alpha = mark > "1" ? 0.72 : 1
      if (node === current) square([row, col], inset, css(colour.mark), colour["mark-ink"], 2)
      else if (taken[node] > at) square([row, col], inset + 0.5, css(colour.open, alpha), colour["open-edge"], 1.5, [3, 3])
      else square([row, col], inset, css(closed(taken[node]), alpha))
    })
  }

  function square([row, col], inset, fill, edge, width, dashes = []) {
    pen.beginPath()
    pen.roundRect(col * side + inset, row * side + inset, side - 2 * inset, side - 2 * inset, side / 7)
    if (fill) { pen.fillStyle = fill; pen.fill() }
    if (edge) stroke(css(edge), width, dashes)
  }

  function stroke(style, width, dashes = []) {
    Object.assign(pen, {strokeStyle: style, lineWidth: width})
    pen.setLineDash(dashes)
    pen.stroke()
  }

  function routes() {
    const trace = (cells) => { pen.beginPath(); for (const cell of cells) pen.lineTo(...centre(cell)) }
    const {replay, path, cheapest} = view
    if (replay.scene.jumps) {
      pen.beginPath()
      for (const number of replay.best) {
        if (number < 1) continue
        pen.moveTo(...centre(replay.cell(number)))
        pen.lineTo(...centre(replay.cell(replay.parents[number])))
      }
      stroke(css(colour.accent, 0.3), Math.max(1, side / 14))
    }
    if (cheapest) {
      trace(cheapest)
      stroke(css(colour.ink, side >= NUMBERED ? 0.55 : 1), Math.max(2.5, side / 9), [0.1, Math.max(5, side / 5)])
    }
    if (!path && (!replay.steps || replay.scene.own)) return
    trace(path ?? replay.wayTo(replay.current))
    const width = Math.max(path ? 3 : 2, side * (path ? 0.5 : 0.2))
    stroke(css(colour.route, side >= NUMBERED ? 0.62 : 1), width)
  }

  function write(text, x, y, size, ink, weight = 600, align = "center") {
    Object.assign(pen, {font: `${weight} ${size}px system-ui, sans-serif`, fillStyle: css(ink), textAlign: align, textBaseline: "middle"})
    pen.fillText(text, x, y + size / 14)
  }

  function labels() {
    const {replay} = view, {score, own} = replay.scene
    eachCell((cell, mark, number) => {
      if (mark === "#") return
      const [x, y] = centre(cell)
      const price = replay.price(cell, mark), edge = side * (mark > "1" ? 0.31 : 0.35)
      if (number < 0 || own) return price && write(`×${price}`, x, y, side * Math.min(0.33, 1.25 / (price.length + 1)), mark > "6" ? colour.card : colour["mark-ink"], 500)
      const node = replay.node(number), open = replay.taken[number] >= replay.at
      if (side >= ARROWED && node.parent) arrow(node)
      if (isEnd(node.cell)) return
      const cornered = score === "f" && (side >= CORNERED || (view.hints && open && side >= ARROWED))
      const text = short(node.f), size = Math.min(side * (cornered ? 0.38 : 0.42), side * 1.1 / text.replace(".", "").length)
      write(text, x, y + (cornered ? side * 0.16 : 0), size, colour.ink, open ? 800 : 500)
      const letters = (side >= CORNERED ? short(node.g) : "").length + short(node.h).length
      const small = Math.min(Math.max(8, side * 0.22), 3.2 * edge / letters)
      if (cornered && side >= CORNERED) write(short(node.g), x - edge, y - side * 0.22, small, colour.ink, 500, "left")
      if (cornered) write(short(node.h), x + edge, y - side * 0.22, small, colour.ink, 500, "right")
    })
  }

  const isEnd = (cell) => [view.start, view.goal].some((end) => end[0] === cell[0] && end[1] === cell[1])

  /** On the edge between a cell and its parent, pointing at the parent. */
  function arrow({cell, parent}) {
    const [x, y] = centre(cell), [px, py] = centre(towards(cell, parent)), size = side / 13
    pen.save()
    pen.translate((x + px) / 2, (y + py) / 2)
    pen.rotate(Math.atan2(py - y, px - x))
    pen.fillStyle = css(colour.ink, 0.7)
    pen.fill(new Path2D(`M${-size} ${-size * 1.2}L${size * 1.2} 0L${-size} ${size * 1.2}z`))
    pen.restore()
  }

  function axes() {
    for (const row of along(0)) write(row, corner[1] * side - 2, (row + 0.5) * side, 9.5, colour.faint, 400, "right")
    for (const col of along(1)) write(col, (col + 0.5) * side, corner[0] * side - 8, 9.5, colour.faint, 400)
  }

  function marks() {
    const radius = Math.max(7, side * 0.4), {replay} = view
    const ring = (cell, size, ink, width) => {
      pen.beginPath()
      pen.arc(...centre(cell), size, 0, 2 * Math.PI)
      stroke(css(colour.card), width + 3)
      stroke(css(ink), width)
    }
    if (side < TILED && replay.steps) ring(replay.cell(replay.current), 5, colour["mark-ink"], 2)
    for (const [name, letter] of [["start", "S"], ["goal", "G"]]) {
      ring(view[name], radius, colour[name], 0.1)
      pen.fillStyle = css(colour[name])
      pen.fill()
      write(letter, ...centre(view[name]), radius * 1.25, colour.card, 800)
    }
    if (view.flagged) {
      // A frame, with a diamond on its corner as on the timeline.
      const [x, y] = centre(view.flagged), half = Math.max(6, side / 2), reach = Math.max(6, side / 6)
      square(view.flagged, side / 2 - half, null, colour.goal, 3)
      pen.beginPath()
      for (const [right, down] of [[0, -1], [1, 0], [0, 1], [-1, 0]]) pen.lineTo(x + half + right * reach, y - half + down * reach)
      pen.closePath()
      stroke(css(colour.card), 3)
      pen.fillStyle = css(colour.goal)
      pen.fill()
    }
    if (view.wrong) {
      ring(view.wrong, radius * 1.2, colour.bad, 3)
      write("✕", centre(view.wrong)[0] + radius, centre(view.wrong)[1] - radius * 1.3, radius * 1.2, colour.bad, 800)
    }
    if (view.cursor) square(view.cursor, Math.min(1, side / 2 - 4), null, colour.accent, 2.5)
  }

  /** The nearest cell to a pointer. */
  function cellAt({clientX, clientY}) {
    const box = canvas.getBoundingClientRect()
    return [clientY - box.top, clientX - box.left].map((offset, axis) =>
      corner[axis] + Math.max(0, Math.min(shown[axis] - 1, Math.floor((offset - margin) / side))))
  }

  /** Whether a pointer there would pick up what stands on this cell. Tiny cells get some slack. */
  const reaches = (from, cell) => Math.hypot(from[0] - cell[0], from[1] - cell[1]) * side < 9

  return {element, canvas, show, cellAt, reaches}
}
