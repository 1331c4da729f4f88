import {connect, h, sender} from "../../ui/part.js"
import {recentList} from "../../ui/toolbar/recent_games.js"
import {themeSwitch} from "../../ui/theme.js"
import {poster} from "./posters.js"

const TOGETHER = ["table", "Play together"]

const GAMES = [
  ["carjam", "Car Chaos Jam", "Send everybody to their car before the station jams, and watch A* find each way.", ["campaign", "Levels and races"]],
  ["eel", "Eel", "Slide rows and columns to make lines, and see a beam search look ahead.", TOGETHER],
  ["shamano", "Shamano", "A card battle of four shamans. Stop the AI to see why it picks on you.", TOGETHER],
]
const LABS = [
  ["pathfinding", "Pathfinding lab", "Draw a maze, and race A* against Dijkstra and the others, one step at a time.", ["pathfinding&space=sliding-puzzle", "On a puzzle"]],
  ["trees", "Game tree lab", "Type a tree from a problem sheet, and step minimax beside alpha-beta."],
  ["lab", "Balance lab", "Move a rule, and see what it does over thousands of games."],
]

const tile = ([page, title, about, other], art = poster(page)) => h("li", {class: "tile"}, art,
  h("div", {class: "about"}, h("h3", {}, h("a", {href: `?page=${page}`}, title)), h("p", {class: "faint"}, about),
    other && h("a", {class: "other", href: `?page=${other[0]}`}, other[1])))

const drawnTile = ({page, title, about, svg}) =>
  tile([encodeURIComponent(page), title, about], h("img", {class: "drawn", alt: "", src: `data:image/svg+xml,${encodeURIComponent(svg)}`}))
const drawnGames = (heading, games) => games.length ? [h("h2", {}, heading), h("ul", {class: "small"}, games.map(drawnTile))] : []

const recentLink = ({page, id}, ...children) => h("a", {href: `?${new URLSearchParams({page, recent: id})}`}, ...children)

export function render({model}) {
  const recent = h("div"), own = h("div"), examples = h("div"), games = h("ul", {class: "games"}), labs = h("ul", {class: "labs"})
  const join = h("a", {href: "?page=table"}, "Join with a code"), ways = h("div", {class: "row ways"}, join, h("a", {href: "?page=pack"}, "Packs"))
  if (document.querySelector('link[rel="help"]')) ways.prepend(h("a", {href: "notebooks/"}, "Notebooks"))
  const askFor = (count) => sender(model)("recent", {count})
  connect(model, (state) => {
    const here = ([page, title, about, other]) => tile([page, title, state.absent[page] ?? about, state.absent[other?.[0]] ? null : other])
    join.hidden = !!state.absent.table
    games.replaceChildren(...GAMES.map(here))
    labs.replaceChildren(...LABS.map(here))
    recent.replaceChildren(...state.recent.games.length ? [h("h2", {}, "Recent games"), recentList(state.recent, recentLink, askFor)] : [])
    own.replaceChildren(...drawnGames("Your games", state.own))
    examples.replaceChildren(...drawnGames("Small games, to search and to copy", state.examples))
  })
  return frontPage(recent, own, games, labs, examples, ways)
}

const frontPage = (recent, own, games, labs, examples, ways) => h("div", {class: "front"}, h("div", {class: "column"},
  h("header", {class: "row"},
    h("div", {class: "grow"}, h("h1", {}, "Playground"), h("p", {class: "faint"}, "Games that you can play, look inside and change while they run.")),
    ways,
    themeSwitch()),
  own, h("h2", {}, "Games"), games, recent,
  h("h2", {}, "Labs"), labs, examples))
