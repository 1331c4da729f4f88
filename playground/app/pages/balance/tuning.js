// Tuning on the lab's page: the rules and goals to give it, and what it has found.
import {h} from "../../../ui/part.js"
import {button} from "../../../ui/icons.js"
import {fill, follow} from "./fields.js"

/**
 * @typedef {(action: string, details?: object) => void} Send
 * @typedef {{axes: string[][], goals: string[][], rules: Record<string, string>, measures: string[], most: number}} Asked
 * @typedef {object} Found
 * @property {string} best
 * @property {string[][]} goals Each one's measure, range, figure, interval and verdict.
 * @property {string} conclusion
 * @property {boolean} met
 * @property {string} tried
 * @property {boolean} confirming
 * @property {string[]} measures
 * @property {string} measure
 * @property {string | null} other
 * @property {[string, number, string][]} mattered
 */

/**
 * Rows of a choice and its texts, and one more row to add another.
 * @param {string} title
 * @param {string} noun
 * @param {string[]} texts What each text is.
 * @param {(place: number, name: string, typed?: string[]) => void} changed
 */
function rowsOf(title, noun, texts, changed) {
  const element = h("div", {class: "asked", role: "group", "aria-label": title}, h("b", {}, title))
  /** @type {{select: HTMLSelectElement, inputs: HTMLInputElement[], row: HTMLElement}[]} */
  const rows = []

  /** @param {number} place */
  function newRow(place) {
    const select = h("select", {"aria-label": `${title}, ${noun} ${place + 1}`, onchange: () => changed(place, select.value)})
    /** @type {HTMLInputElement[]} */
    const inputs = texts.map((text) => h("input", {
      type: "text", placeholder: text, title: text, "aria-label": `${title}, ${noun} ${place + 1}, ${text}`,
      onchange: () => changed(place, select.value, inputs.map(({value}) => value)),
    }))
    return {select, inputs, row: element.appendChild(h("div", {class: "row"}, select, inputs))}
  }

  /**
   * @param {string[][]} given
   * @param {Record<string, string>} choices
   * @param {number} most
   */
  function show(given, choices, most) {
    const count = Math.min(given.length + 1, most)
    while (rows.length > count) rows.pop()?.row.remove()
    while (rows.length < count) rows.push(newRow(rows.length))
    rows.forEach(({select, inputs}, place) => {
      const [name, ...typed] = given[place] ?? [""]
      fill(select, given.length > 1 || place ? {"": name ? "Remove" : `Add a ${noun}…`, ...choices} : choices, name)
      inputs.forEach((input, n) => {
        follow(input, typed[n] ?? "")
        input.hidden = !name
      })
    })
  }
  return {element, show}
}

/** @param {Send} send */
export function tuningForm(send) {
  const goals = rowsOf("Goals", "measure", ["from", "to"], (place, measure, ends) => send("aim", {place, measure, ends: ends ?? null}))
  const axes = rowsOf("May change", "rule", ["3:6 or 3, 5"], (axis, rule, typed) => send("vary", {axis, rule, text: typed?.[0] ?? null}))
  return {
    element: h("div", {class: "stack"}, goals.element, axes.element),
    /** @param {Asked} asked */
    show(asked) {
      goals.show(asked.goals, Object.fromEntries(asked.measures.map((name) => [name, name])), asked.most)
      axes.show(asked.axes, asked.rules, asked.most)
    },
  }
}

/**
 * @param {Send} send
 * @param {(name: string) => HTMLElement} slot
 */
export function tuningResults(send, slot) {
  const best = h("p", {class: "grow best"}), conclusion = h("p", {class: "conclusion"}), tried = h("span", {class: "faint small"})
  const play = button("play", "Play these rules", {onclick: () => send("play")})
  const verdicts = h("tbody"), mattered = h("tbody"), matteredNote = h("p", {class: "faint small"})
  const measure = h("select", {onchange: () => send("choose", {measure: measure.value})})
  const other = h("select", {onchange: () => send("choose", {other: other.value})})
  const head = h("thead", {}, h("tr", {}, ["Measure", "Goal", "On fresh seeds", "Verdict"].map((title) => h("th", {}, title))))
  const main = h("div", {class: "found tuned scroll"}, h("div", {class: "row"}, best, play), conclusion,
    h("table", {class: "verdicts"}, head, verdicts),
    h("div", {class: "row"}, h("label", {class: "row"}, h("b", {}, "The search, by"), measure), tried), slot("search"),
    h("p", {class: "faint small"}, "A dot is a set of rules, the diamond is the best, and the shaded part is the goal. "
      + "Few games can flatter any rules, so close rivals get more, and the best is measured again."))
  const tradeOff = h("div", {}, h("h2", {}, "The trade-off"), h("label", {class: "row"}, "Against", other), slot("trade_off"),
    h("p", {class: "faint small"}, "Estimated from all the games. Rules in the box meet both goals."))
  const side = h("section", {class: "behind tuned", "aria-label": "What the search found"}, h("div", {class: "scroll stack"}, tradeOff,
    h("div", {}, h("h2", {}, "Which rules mattered"), matteredNote, h("table", {class: "mattered"}, mattered))))

  /**
   * @param {Found | null} found
   * @param {boolean} going
   */
  function show(found, going) {
    main.hidden = side.hidden = !found
    if (!found) return
    best.replaceChildren(going && !found.confirming ? "Best so far: " : "Best found: ", h("b", {}, found.best))
    conclusion.textContent = !going ? found.conclusion : found.confirming ? "Measuring them again, on fresh seeds…" : "Searching…"
    conclusion.classList.toggle("real", !going)
    tried.textContent = found.tried
    verdicts.replaceChildren(...found.goals.map(([name, goal, figure, interval, verdict]) => h("tr", {},
      h("th", {scope: "row"}, name), h("td", {}, goal), h("td", {}, h("b", {}, figure), " ", h("span", {class: "faint small"}, interval)),
      h("td", {class: verdict === "met" ? "real" : "faint"}, going || !found.confirming ? "" : verdict))))
    fill(measure, found.measures, found.measure)
    fill(other, found.measures.filter((name) => name !== found.measure), found.other ?? "")
    tradeOff.hidden = !found.other
    matteredNote.textContent = `About how far each alone moves “${found.measure}”, over the values given.`
    mattered.replaceChildren(...found.mattered.map(([label, share, size]) => h("tr", {}, h("th", {scope: "row"}, label),
      h("td", {}, h("div", {class: "bar", style: `width: ${100 * share}%`})), h("td", {}, size))))
  }
  return {main, side, show}
}
