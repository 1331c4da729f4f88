import {h} from "../part.js"

/** @typedef {{caption?: string, head: string[], rows: unknown[][], lit?: number, fresh?: number[]}} Table */

/** A step's table. `lit` and `fresh` are indices of rows. @param {Table} table */
export function tabulate({caption, head, rows, lit, fresh = []}) {
  /** @param {unknown[]} cells @param {number} index */
  const row = (cells, index) => h("tr", {class: index === lit ? "lit" : fresh.includes(index) && "fresh"},
    cells.map((cell) => h("td", {}, String(cell))))
  return h("div", {class: "sheet", tabindex: 0}, h("table", {},
    caption && h("caption", {}, caption),
    h("thead", {}, h("tr", {}, head.map((name) => h("th", {}, name)))),
    h("tbody", {}, rows.map(row))))
}
