import {connect, h, sender} from "../../../ui/part.js"
import {button} from "../../../ui/icons.js"
import {download} from "../../../ui/toolbar/files.js"
import {keepKeys, noticeBox, watchKernel} from "../../../ui/frame.js"
import {pageMenu} from "../../../ui/toolbar/menu.js"
import {fill} from "./fields.js"
import {chooser, setup} from "./setup.js"
import {tuningResults} from "./tuning.js"

const INVITATIONS = {
  compare: "Change a rule of B. The lab then plays A and B on the same seeds, and says whether they differ by more than the noise.",
  sweep: "Choose a rule and the values to try, and press Run. A second rule makes a heat map.",
  tune: "Say what you want to happen and which rules may change, and press Run. The lab looks for the smallest change that does it, and checks it on fresh seeds.",
  tournament: "Choose the bots, and press Run. They take turns in the seats.",
  study: "Choose a question, or press Run.",
}

/** Rows are rewritten in place as the figures sharpen, so that a click or the focus is never lost. */
function rewrite(body, rows, cellsOf, pick) {
  while (body.rows.length > rows.length) body.lastChild.remove()
  rows.forEach((row, n) => {
    const tr = body.rows[n] ?? body.appendChild(h("tr", {onclick: ({target}) => pick(tr.row, target.closest("td")?.cellIndex)}, h("th", {scope: "row"}, h("button", {class: "link"}))))
    if (JSON.stringify(tr.row) === JSON.stringify(row)) return
    const [name, ...cells] = cellsOf(tr.row = row)
    tr.cells[0].firstChild.textContent = name
    const focused = [...tr.cells].findIndex((cell) => cell.matches(":focus-within"))
    while (tr.cells.length > 1) tr.lastChild.remove()
    tr.append(...cells)
    if (focused > 0) tr.cells[focused]?.querySelector("button")?.focus()
    tr.ariaCurrent = row.chosen ? "true" : null
  })
}

export function render({model}) {
  const send = sender(model)
  let state, waiting = false
  const slot = (name) => {
    const element = h("div", {class: `slot ${name}`})
    const show = () => element.replaceChildren(...model[name] ? [model.get_child(name)] : [])
    model.on(name, show)
    show()
    return element
  }

  const games = chooser("Game", (key) => send("game", {key}))
  const header = h("header", {class: "row"}, h("h1", {}, "Balance lab"), h("span", {class: "grow"}), games)
  const settings = setup(send), form = slot("form")

  // Two buttons: leaving a field starts a run, and one would turn into Cancel in the middle of the click.
  const run = h("button", {class: "primary", onclick: () => send("run")}, "Run")
  const cancel = h("button", {onclick: () => send("cancel")}, "Cancel")
  const progress = h("progress", {class: "grow", "aria-label": "Games played"})
  const count = h("span", {class: "faint count"})
  const csv = button("download", "CSV", {title: "Download the table, with what it takes to repeat the run", onclick: () => { waiting = true; send("download") }})
  const trouble = h("p", {class: "trouble", role: "alert"})
  const subject = h("p", {class: "subject"})
  const method = h("p", {class: "faint small method"})
  const outdated = h("p", {class: "outdated"}, "The settings have changed since this run. Press Run to measure them.")
  const tuned = tuningResults(send, slot)
  const invitation = h("p", {class: "faint invitation"})
  const measure = h("select", {onchange: () => send("choose", {measure: measure.value})})
  const head = h("tr"), rows = h("tbody")
  const cautions = h("p", {class: "cautions"})
  const found = h("div", {class: "found"}, cautions, h("label", {class: "row"}, h("b", {}, "Measure"), measure), slot("chart"),
    h("div", {class: "scroll"}, h("table", {class: "findings"}, h("thead", {}, head), rows),
      h("p", {class: "faint small"}, "Intervals are 95%, so about one comparison in twenty looks real by chance.")))

  const behindTitle = h("h2"), behindNote = h("p", {class: "faint small"}), valueHead = h("th"), list = h("tbody")
  const behind = h("section", {class: "behind", "aria-label": "The games behind the number"}, behindTitle, behindNote, slot("dots"),
    h("div", {class: "scroll"}, h("table", {class: "games"}, h("thead", {}, h("tr", {}, h("th", {}, "Game"), h("th", {}, "Seed"), valueHead)), list)))

  const lab = h("div", {class: "layout"}, header,
    h("section", {class: "setup", "aria-label": "Experiment"}, settings, form),
    h("section", {class: "results", "aria-label": "Results"},
      h("div", {class: "row"}, run, cancel, progress, count, csv), trouble, outdated, h("div", {}, subject, method), invitation, found, tuned.main),
    behind, tuned.side)
  const back = button("back", "Back to the lab", {onclick: () => history.state?.game ? history.back() : send("back")})
  const opening = h("b"), wayOn = h("span", {class: "faint"})
  const game = h("div", {class: "game", hidden: true},
    h("div", {class: "row way-back"}, back, opening, wayOn), slot("opened"))
  const notice = noticeBox(), root = h("div", {class: "frame"}, lab, game, notice)
  keepKeys(root)

  const picked = ({detail: {chart, pick}}) => {
    if (chart === state.results?.charts[0]) send("choose", {point: pick})
    if (chart === state.results?.charts[1]) send("open", {number: pick})
  }
  document.addEventListener("playground-pick", picked)
  model.on("remove", () => document.removeEventListener("playground-pick", picked))
  addEventListener("popstate", () => state.links && state.open && send("back"))
  model.on("msg:custom", (answer) => { if (waiting && answer.file) { download(answer); waiting = false } })

  function showResults(results) {
    cautions.textContent = results.cautions.join(" ")
    cautions.hidden = !results.cautions.length
    fill(measure, results.measures, results.measure)
    head.replaceChildren(...results.table.head.map((title) => h(title ? "th" : "td", {}, title)))
    rewrite(rows, results.table.rows, (row) => [row.name,
      ...row.figures.map(([value, interval], side) => h("td", {class: row.side === side && "listed"},
        "side" in row && interval ? h("button", {class: "link figure", title: `List the games of ${"AB"[side]}`}, value) : h("b", {}, value),
        h("small", {class: "faint"}, interval))),
      h("td", {class: row.real ? "real" : "faint"}, row.verdict)],
    (row, cell) => send("choose", "side" in row && row.figures[cell - 1] ? {...row.pick, point: cell - 1} : row.pick))
    const {label, measure: name, of} = results.behind, drawn = results.games.length
    behindTitle.textContent = `The games behind “${label}”`
    behindNote.textContent = state.opening ? `Opening ${state.opening}…`
      : `${drawn < of ? `The first ${drawn} of ${of.toLocaleString("en")}` : "A dot for each"}. Click one to open it.`
    valueHead.textContent = name
    rewrite(list, results.games, ([number, seed, value]) => [`Game ${number + 1}`, h("td", {class: "faint"}, seed), h("td", {}, value)],
      ([number]) => send("open", {number}))
  }

  connect(model, (next) => {
    if (!state) header.firstChild.after(pageMenu(next.links ?? {}))
    if (!state && !next.links) watchKernel(lab, model, notice)
    const turned = state && state.open !== next.open
    const {bench, going, played, results} = state = next
    root.classList.toggle("served", Boolean(state.links))
    games.show(state.titles, [state.game], state.running.map(([key]) => key).filter((key) => key !== state.game))
    games.hidden = games.children.length < 2
    settings.show(bench, state.running.filter(([key]) => key === state.game).map(([, name]) => name))
    lab.classList.toggle("tuning", bench.experiment === "tune")
    form.hidden = bench.experiment === "study"

    cancel.disabled = !going
    if (going && !played) progress.removeAttribute("value")
    else progress.value = played ? played[0] / played[1] : 0
    const [done, wanted] = played?.map((n) => n.toLocaleString("en")) ?? []
    count.textContent = !played ? (going ? "Starting…" : "") : done === wanted ? `${done} games` : `${done} of ${wanted}${going ? "" : ", partial"}`
    csv.disabled = going || !played?.[0]
    trouble.textContent = state.trouble
    trouble.hidden = !state.trouble
    subject.textContent = state.subject
    invitation.textContent = going ? "Playing the first games…" : INVITATIONS[bench.experiment]
    invitation.hidden = Boolean(results || state.tuned)
    method.textContent = state.method
    outdated.hidden = !state.outdated
    tuned.show(state.tuned, going)
    found.hidden = behind.hidden = !results
    if (results) showResults(results)

    lab.hidden = state.open
    game.hidden = !state.open
    opening.textContent = state.moved_on ? "A game of your own" : state.opening
    wayOn.textContent = state.moved_on ? `It began as “${state.opening}”.` : state.tuned ? "" : "Redo steps through it."
    // A reload finds the same rules, and the browser's Back leaves a game for the lab.
    if (state.links && turned && state.open) history.pushState({game: true}, "")
    if (state.links && location.search !== state.address) history.replaceState(history.state, "", state.address)
    if (turned) (state.open ? back : run).focus()
  })
  return root
}
