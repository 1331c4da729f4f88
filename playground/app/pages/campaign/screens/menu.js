// The main menu, the level list and More Games.
import {h, s} from "../../../../ui/part.js"
import {icon, iconButton} from "../../../../ui/icons.js"
import {car, colorName, disc} from "../../../../games/carjam/view/art.js"
import {candy, forStamina, named, plural, redrawn, roundTitle, starRow} from "./pieces.js"
import {sharePopup} from "./popups.js"

const RESULTS = {won: "won", jammed: "jammed", left: "given up", outraced: "the AI won"}

export function menuScreen(app) {
  const {levels} = app.fixed
  const word = (text, first) => h("span", {}, [...text].map((letter, n) => h("i", {class: `tint${(first + n) % 5}`}, letter)))
  const mode = (tint, name, label, place, detail) => {
    const element = candy(`mode ${tint}`, name, label, () => app.go(place))
    element.lastChild.append(" ", h("small", {}, detail))
    return element
  }
  const read = () => {
    const {name, stars, pk, round} = app.state
    return {name, stars, pk, last: round && [roundTitle(round), round.result]}
  }
  const choices = redrawn(h("div", {class: "choices"}), read, ({name, stars, pk, last}) => [
    h("p", {class: "row hello"}, h("span", {}, "Hello, ", named(name), "!"),
      iconButton("pencil", "Change your name", {onclick: () => app.go("settings")})),
    mode("green", "play", "NORMAL", "levels",
      stars.length < levels.length ? `Level ${stars.length + 1} of ${levels.length}` : "Every level won!"),
    mode("orange", "flag", "PK", "pk", pk.wins + pk.losses ? `${pk.wins} won, ${pk.losses} lost` : "Race the AI"),
    h("div", {class: "tiles"},
      candy("", "sliders", "Settings", () => app.go("settings")),
      candy("", "cup", "Leaderboard", () => app.go("leaderboard")),
      candy("", "share", "Share", () => app.open(sharePopup)),
      candy("", "tiles", "More Games", () => app.go("more"))),
    last && (last[1] ? candy("quiet", "undo", `Last game: ${last[0]}, ${RESULTS[last[1]]}`, () => app.go("game"))
      : candy("yellow", "play", `Resume ${last[0].toLowerCase()}`, () => app.go("game"))),
  ])
  const logo = h("div", {class: "logo", "aria-hidden": "true"}, word("CAR", 0), word("CHAOS", 3), word("JAM", 3))
  return {title: "Car Chaos Jam", element: h("div", {class: "menu"}, logo, choices.element), update: choices.update}
}

export function levelsScreen(app) {
  function tile({number, name, colors, characters}, stars, playing) {
    const shut = number > stars.length + 1, resumes = number === playing
    const action = shut ? h("span", {class: "action"}, icon("lock"), `Win level ${number - 1}`)
      : resumes ? h("span", {class: "action"}, icon("play"), "Resume") : forStamina(h("span", {class: "action"}, "Play"))
    return h("button", {
      type: "button", class: `level ${number === stars.length + 1 ? "newest" : ""}`, disabled: shut,
      onclick: () => resumes ? app.go("game") : app.start("level", {number}),
    },
      h("b", {}, `Level ${number}`), h("span", {class: "faint"}, name),
      s("svg", {viewBox: "-172 -86 178 92", class: "model", "aria-hidden": "true"}, car(colors.at(-1), 3, stars[number - 1] ?? 0)),
      starRow(stars[number - 1] ?? 0),
      h("span", {class: "discs", "aria-hidden": "true", title: [...colors].map(colorName).join(", ")}, [...colors].map(disc)),
      h("small", {class: "faint"}, `${plural(colors.length, "colour")}, ${characters} to board`), action)
  }
  const read = () => [app.state.stars, app.state.round?.result === null && app.state.round.level]
  const list = redrawn(h("div", {class: "levels"}), read, (known) => app.fixed.levels.map((level) => tile(level, ...known)))
  return {title: "Levels", ...list}
}

const BLURBS = {
  front: ["tint0", "play", "All the games and labs."],
  carjam: ["tint0", "wand", "This game’s sandbox: change any rule, undo, and step through A*."],
  eel: ["tint3", "swap", "Slide the board and line up the pieces."],
  shamano: ["tint4", "bolt", "A card battle between shamans."],
  pathfinding: ["tint2", "look", "Draw a maze and watch searches find the way."],
  lab: ["tint3", "sliders", "Let bots play thousands of games, and see what a rule does."],
  table: ["tint1", "share", "Play with friends, each on their own screen."],
}

export function moreScreen(app) {
  const links = Object.entries(app.fixed.links).map(([href, title]) => {
    const [tint, name, blurb] = BLURBS[new URLSearchParams(href).get("page")] ?? ["tint3", "play", ""]
    return h("a", {href, class: "other"}, h("span", {class: `emblem ${tint}`}, icon(name)),
      h("span", {}, h("b", {}, title), h("span", {class: "faint"}, blurb)))
  })
  return {title: "More Games", element: h("div", {class: "others"}, links)}
}
