// The finished games: a replay of each, and one's rating and comment. It turns to each game as that ends, unless a
// rating is being written, and keeps what was typed but not sent for the others.
import {h} from "../../../ui/part.js"
import {addressOf, refill} from "./pieces.js"

const GRADES = ["no fun", "dull", "fine", "good", "great"]

export function verdicts(send) {
  let state, number = 0, latest = 0
  const drafts = new Map()  // by the game's number
  const result = () => state.results[number - 1]

  const games = h("select", {class: "grow", "aria-label": "Finished game", onchange: () => choose(+games.value)})
  const replay = h("a", {class: "button", target: "_blank", title: "With all hands shown, and the bots’ reasons"}, "Replay")
  const review = h("a", {class: "button", target: "_blank", title: "Which moves gave something away?"}, "Review")
  const grades = GRADES.map((word, n) => h("input", {type: "radio", name: "rating", value: n + 1, required: true, "aria-label": `${n + 1}, ${word}`}))
  const comment = h("textarea", {rows: 2, "aria-label": "Comment", placeholder: "What would you change? Only the host reads this."})
  const receipt = h("span", {class: "faint grow", role: "status"})
  const rating = () => +grades.find(({checked}) => checked)?.value
  const form = h("form", {
    oninput: () => { drafts.set(number, {rating: rating(), comment: comment.value}); acknowledge() },
    onsubmit: (event) => { event.preventDefault(); send("rate", {number, rating: rating(), comment: comment.value}) },
  }, h("div", {class: "row grades", role: "radiogroup", "aria-label": "How was this game?"},
    grades.map((grade, n) => h("label", {}, grade, h("b", {}, `${n + 1}`), GRADES[n]))),
  comment, h("div", {class: "row"}, receipt, h("button", {type: "submit"}, "Send")))
  const question = h("summary")
  const details = h("details", {}, question, form)
  const element = h("section", {class: "verdicts", "aria-label": "Finished games", hidden: true}, h("div", {class: "row"}, games, replay, review), details)

  function choose(chosen) {
    games.value = number = chosen
    replay.href = `${addressOf(state.code)}&replay=${number}`
    review.href = `${replay.href}&review=${state.seat ?? 0}`
    question.textContent = `How was game ${number}?`
    const yours = drafts.get(number) ?? result().yours
    grades.forEach((grade, n) => { grade.checked = yours?.rating === n + 1 })
    comment.value = yours?.comment ?? ""
    acknowledge()
  }

  function acknowledge() {
    const {yours, ratings} = result()
    const sent = yours?.rating === rating() && yours.comment === comment.value.trim()
    if (sent) drafts.delete(number)
    const unsent = [...drafts.keys()].filter((other) => other !== number)
    receipt.textContent = `${sent ? "✓ Sent. " : ""}${ratings} rating${ratings === 1 ? "" : "s"} so far.`
    if (unsent.length) receipt.append(` Not sent yet: game ${unsent.join(", ")}.`)
    if (number < latest && !state.results[latest - 1].yours && !drafts.has(latest)) receipt.append(` Game ${latest} can be rated too.`)
  }

  return {element, show(next) {
    const turned = next.phase !== state?.phase
    state = next
    const {results} = state
    if (element.hidden = !results.length) return
    comment.maxLength = state.limits.comment
    refill(games, results.length, () => results.map(({number, outcome}) => h("option", {value: number}, `Game ${number}: ${outcome}`)))
    const writing = drafts.has(number) || comment.matches(":focus")
    if (latest !== (latest = results.length) && !writing) choose(latest)
    games.value = number
    if (turned) details.open = state.phase !== "playing" || writing
    acknowledge()
  }}
}
