// The end of a round: the rating, where the points came from, and what comes next.
import {h} from "../../../ui/part.js"
import {button} from "../../../ui/icons.js"

export const signed = (points) => `${points > 0 ? "+" : "−"}${Math.abs(points)}`

export function verdict({end, score, moves, lines}) {
  return h("div", {class: "verdict"},
    h("p", {class: "faint"}, end.won ? "The Labour Bar is full." : "The move limit came first."), h("h2", {}, end.rating),
    h("p", {}, `${score} points for ${lines} line${lines === 1 ? "" : "s"} in ${moves} move${moves === 1 ? "" : "s"}: ${end.a_line} a line.`),
    h("div", {class: "points"}, end.breakdown.map(pointsChip)))
}

export const pointsChip = ([reason, points]) => h("span", {class: points > 0 ? "gain" : "loss"}, h("b", {}, signed(points)), ` ${reason}`)

export function onward({career, examples}, rival, {deal, example, close, restart}) {
  const beam = !rival ? "Beam is playing the same deal…" : !rival.rating ? "Beam could not play this deal."
    : `On the same deal, beam scored ${rival.score} in ${rival.moves} moves: ${rival.rating}.`
  const standing = career.promoted ? `Promoted! Stage ${career.stage} brings ${career.news}.`
    : career.counted ? career.merit !== null && `It counts for your career: ${career.merit} of ${career.promotion} merits to the next stage.`
      : career.counts && "A round counts for your career when you fill the bar with a move of your own."
  return h("div", {class: "verdict"}, h("p", {class: "rival"}, beam),
    standing && h("p", {class: "promoted"}, standing),
    h("div", {class: "row"},
      career.promoted && examples.includes(career.news) && h("button", {class: "primary", onclick: () => example(career.news)}, `Meet the ${career.news}`),
      restart ? button("reset", "Play it again", {class: "primary", onclick: restart})
        : button("dice", "Next round", {class: "primary", onclick: () => deal(career.counts)}),
      h("button", {onclick: close}, "See the board")))
}
