// The top 20, and the player's own rank if it is lower.
import {h} from "../../../../ui/part.js"
import {candy, figure, named, redrawn, signed} from "./pieces.js"

export function leaderboardScreen(app) {
  const {win, loss} = app.fixed.points
  const line = ({rank, name, wins, losses, score, you}, n) => h("tr", {class: `${you ? "you" : ""} ${rank > n + 1 ? "lower" : ""}`},
    h("td", {}, h("span", {class: `rank rank${rank}`}, rank)),
    h("th", {scope: "row"}, h("div", {class: "row"}, named(name), you && h("small", {class: "tag"}, "You"))),
    [wins, losses, figure(score)].map((number) => h("td", {}, number)))

  function draw(leaders) {
    if (app.fixed.unsaved) return h("p", {}, "The leaderboard holds only saved profiles, and this one cannot be saved.")
    if (!leaders) return h("p", {class: "faint"}, "Counting the scores…")
    return [
      leaders.length > 0 && h("table", {},
        h("thead", {}, h("tr", {}, ["Rank", "Name", "Won", "Lost", "Score"].map((name) => h("th", {scope: "col"}, name)))),
        h("tbody", {}, leaders.map(line))),
      !leaders.some(({you}) => you) && h("div", {class: "unranked"},
        h("p", {}, leaders.length ? "Finish a PK race to get your rank." : "Nobody has raced yet. First place is free!"),
        candy("orange", "flag", "Race the AI", () => app.go("pk"))),
    ]
  }
  const table = redrawn(h("div", {class: "leaders"}), () => app.state.leaders, draw)
  const element = h("div", {class: "sheet"}, h("h2", {}, "Top 20"),
    h("p", {class: "faint"}, `By PK score: ${signed(win)} for a win, ${signed(loss)} for a loss.`), table.element)
  return {title: "Leaderboard", element, update: table.update}
}
