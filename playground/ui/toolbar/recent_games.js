// Recent games as pictures: a list for the front page, and a dialog for a dashboard. Its styles are in recent_games.css.
import {h} from "../part.js"
import {iconButton} from "../icons.js"

/** @typedef {{id: string, touched: number, page: string, title: string, about: string, svg: string}} RecentGame */
/** @typedef {{games: RecentGame[], more: boolean}} Listed */

const LISTED_AT_A_TIME = 12

/**
 * @param {Listed} listed
 * @param {(game: RecentGame, ...children: HTMLElement[]) => HTMLElement} control makes the link or button that opens one
 * @param {(count: number) => void} askFor
 */
export function recentList({games, more}, control, askFor) {
  /** @param {RecentGame} game */
  const item = (game) => h("li", {}, control(game,
    h("img", {alt: "", src: `data:image/svg+xml,${encodeURIComponent(game.svg)}`}),
    h("b", {}, game.title), h("span", {}, game.about),
    h("span", {class: "faint"}, new Date(1000 * game.touched).toLocaleString("en-GB", {day: "numeric", month: "short", hour: "2-digit", minute: "2-digit"}))))
  return h("div", {class: "recent"}, h("ul", {}, games.map(item)),
    more && h("button", {type: "button", class: "older", onclick: () => askFor(games.length + LISTED_AT_A_TIME)}, "Older games"))
}

/**
 * @param {(count: number) => void} askFor
 * @param {(id: string) => void} open
 * @returns {HTMLDialogElement & {begin: () => void, draw: (listed: Listed) => void}}
 */
export function recentDialog(askFor, open) {
  const body = h("div")
  const close = iconButton("close", "Close", {onclick: () => dialog.close()})
  const dialog = h("dialog", {
    class: "recent-dialog", "aria-label": "Recent games",
    onclick: (/** @type {Event} */ event) => event.target === dialog && dialog.close(),
  }, h("div", {}, h("div", {class: "row"}, h("h2", {class: "grow"}, "Recent games"), close), body))

  /** @type {(game: RecentGame, ...children: HTMLElement[]) => HTMLElement} */
  const control = ({id}, ...children) => h("button", {type: "button", onclick: () => { dialog.close(); open(id) }}, ...children)

  dialog.begin = () => {
    body.replaceChildren(h("p", {class: "faint"}, "Looking…"))
    dialog.showModal()
    askFor(LISTED_AT_A_TIME)
  }
  dialog.draw = (/** @type {Listed} */ listed) => {
    const shown = body.querySelectorAll("li").length
    body.replaceChildren(listed.games.length ? recentList(listed, control, askFor)
      : h("p", {class: "faint"}, "None yet. A game that you leave, or that Edit or Upload replaces, is kept here."))
    body.querySelectorAll("li > button")[shown]?.focus()
  }
  return dialog
}
