// A row of numbered levels, with Next. Its styles are in pack.css.
import {h} from "../part.js"
import {button} from "../icons.js"

/** @typedef {{about: string, outcome: "won" | "begun" | "new"}} ListedLevel */

const OUTCOME_MARKS = {won: ["✓", "won"], begun: ["…", "begun"], new: ["", "not begun"]}

/** @param {(level: number) => void} open */
export function levelList(open) {
  let following = 0, shown = ""
  const list = h("ol", {class: "levels row", "aria-label": "Levels"})
  const tally = h("span", {class: "faint tally", role: "status"})
  const next = button("forward", "Next", {onclick: () => open(following)})
  const element = h("div", {class: "row grow level-list"}, list, next, tally)

  /** @param {ListedLevel[]} levels @param {number} number */
  function show(levels, number) {
    const news = JSON.stringify([levels, number])
    if (news === shown) return
    shown = news
    const focused = list.matches(":focus-within"), won = levels.filter(({outcome}) => outcome === "won").length
    list.replaceChildren(...levels.map(({about, outcome}, n) => h("li", {}, h("button", {
      class: outcome, title: about, "aria-label": `Level ${n + 1}, ${OUTCOME_MARKS[outcome][1]}`,
      "aria-current": n === number && "step", onclick: () => open(n),
    }, `${n + 1}${OUTCOME_MARKS[outcome][0]}`))))
    const current = list.querySelector("[aria-current]")
    if (focused) current?.focus()
    requestAnimationFrame(() => list.scrollTo({left: (current?.offsetLeft ?? 0) - list.clientWidth / 2}))
    following = number + 1
    next.disabled = following >= levels.length
    next.className = levels[number]?.outcome === "won" ? "primary" : ""
    tally.textContent = won === levels.length ? "You have won them all!" : `${won} of ${levels.length} won`
    element.hidden = !levels.length
  }
  return {element, show}
}
