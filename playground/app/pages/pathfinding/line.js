// The line to Python. One batch of changes travels at a time, so a slow search never builds up a backlog.
import {newGesture} from "./brush.js"

export function changeLine(send, step, onBusy) {
  let waiting = [], sent = [], token = null

  function flush() {
    token = newGesture()
    ;[sent, waiting] = [waiting, []]
    send("change", {token, actions: sent, step: step()})
    onBusy(true)
  }

  function push(...actions) {
    waiting.push(...actions)
    if (!token) flush()
  }

  /** The actions that this state answers. */
  function answered(state) {
    if (!token || state.token !== token) return []
    const done = sent
    ;[sent, token] = [[], null]
    if (waiting.length) flush()
    else onBusy(false)
    return done
  }

  /** A scene's grid and ends, with the strokes that Python has yet to answer. */
  function draft({grid, start, goal, costs}) {
    const drafted = {lines: [...grid], start, goal, shaded: Boolean(costs)}
    for (const action of [...sent, ...waiting]) sketch(drafted, ...action)
    return drafted
  }

  return {push, answered, draft, settled: () => !token}
}

export function sketch(draft, name, {cells, mark, start, goal}) {
  if (name === "move") Object.assign(draft, {start: start ?? draft.start, goal: goal ?? draft.goal})
  for (const [row, col] of name === "paint" ? cells : []) {
    const line = draft.lines[row]
    if (line?.[col]) draft.lines[row] = line.slice(0, col) + mark + line.slice(col + 1)
  }
}

/** Steps' sentences and lit lines, fetched a page at a time and a little ahead. */
export function stepBook(send, size) {
  let pages, revision, steps, asking = false
  const pageOf = (step) => step - step % size

  function told(step) {
    const missing = [step, step + size / 2].find((near) => near < steps && !pages.has(pageOf(near)))
    if (missing !== undefined && !asking) {
      asking = true
      send("tell", {revision, step: missing})
    }
    return (pages.get(pageOf(step)) ?? [[], []]).map((side) => side[step % size])
  }

  function add(answer) {
    asking = false
    if (answer.page && answer.revision === revision) pages.set(answer.page.first, answer.page.told)
  }

  function open(state, length) {
    ;[pages, revision, steps] = [new Map(), state.revision, length]
    add(state)
  }

  return {told, add, open}
}

/** What this tab shows, kept across a reload. Following an address that names a grid starts from there. */
export function tabMemory() {
  const key = `playground.lab${location.search}`, query = new URLSearchParams(location.search)
  const followed = performance.getEntriesByType("navigation")[0]?.type === "navigate"
  const fresh = followed && ["grid", "preset", "game"].some((name) => query.has(name))
  const tried = (action) => { try { return action() } catch { return null } }  // storage may be blocked or full
  return {
    recall: () => fresh ? null : tried(() => JSON.parse(sessionStorage.getItem(key))),
    keep: (what) => tried(() => { sessionStorage.setItem(key, JSON.stringify(what)); return true }),
  }
}
