// The ends of two lines side by side, and what differs between them.
import {h} from "../part.js"

/** @typedef {{line: number, ending: string, picture: string | null, entries: string[][], more: number}} Side */
/** @typedef {{shared: number, sides: Side[], rules: string[][], position: string[][], more: number, note: string}} Comparison */

/**
 * @param {Comparison} comparison
 * @param {number[]} lines those that can be chosen
 * @param {(action: string, details?: object) => void} send
 */
export function comparisonOf({shared, sides, rules, position, more, note}, lines, send) {
  const choosers = sides.map((side, n) => h("select", {
    "aria-label": n ? "Second line" : "First line", "data-key": `side ${n}`,
    onchange: () => send("compare", {one: +choosers[0].value, other: +choosers[1].value}),
  }, lines.map((line) => h("option", {value: line, selected: line === side.line}, `Line ${line}`))))

  /** @type {(side: Side, n: number) => HTMLElement} */
  const end = ({line, ending, picture}, n) => h("div", {class: "end"},
    h("div", {class: "row"}, choosers[n], h("b", {class: "grow"}, ending),
      h("button", {"aria-label": `Follow line ${line}`, "data-key": `follow ${n}`, onclick: () => send("follow", {line})}, "Follow")),
    picture && h("img", {alt: `The end of line ${line}`, src: `data:image/svg+xml,${encodeURIComponent(picture)}`}))

  const entriesOf = (/** @type {Side} */ side) => h("ol", {start: shared + 1, tabindex: 0, "aria-label": `Entries of line ${side.line}`},
    side.entries.map(([words, notation]) => h("li", {}, words, words !== notation && h("small", {class: "faint"}, ` ${notation}`))),
    side.more > 0 && h("li", {class: "faint"}, `and ${side.more} more`))

  /** @type {(title: string, rows: string[][]) => HTMLElement} */
  const differences = (title, rows) => !rows.length ? h("p", {class: "faint"}, `${title}: no difference.`) : h("table", {},
    h("tr", {}, h("th", {}, title), sides.map(({line}) => h("th", {}, `Line ${line}`))),
    rows.map(([name, ...both]) => h("tr", {}, h("th", {scope: "row"}, name), both.map((value) => h("td", {}, value)))))

  return h("div", {class: "comparison"},
    h("div", {class: "pair"}, sides.map(end)),
    differences("Rules", rules),
    h("h3", {}, shared ? `They part after entry ${shared}` : "They part at the start"),
    h("div", {class: "pair"}, sides.map(entriesOf)),
    note ? h("p", {class: "faint"}, note) : differences("Position", position),
    more > 0 && h("p", {class: "faint"}, `And ${more} more differences.`))
}
