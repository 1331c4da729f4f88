// The popups in which a game ends.
import {h, s} from "../../../../ui/part.js"
import {icon} from "../../../../ui/icons.js"
import {character, confetti} from "../../../../games/carjam/view/art.js"
import {candy, figure, forAnAd, forStamina, minutes, plural, robot, signed, starRow} from "./pieces.js"
import {sharePopup} from "./popups.js"

const huddle = (colors, mood) => s("svg", {viewBox: "-130 -56 260 108", class: `huddle ${mood}`, "aria-hidden": "true"},
  [...colors].map((color, n) => s("g", {transform: `translate(${(n - 1) * 80})`},
    s("g", {class: mood, style: `animation-delay: ${n * -0.3}s`}, character(color, n)))))

function playAgain(app, tint, label) {
  const {mode} = app.state.round
  if (mode === "race") return candy(tint, "flag", "Race again", () => app.go("pk"))
  const free = mode === "challenge", again = candy(tint, "reset", label, () => app.start("restart", {}, {free, sure: true}))
  return free ? again : forStamina(again)
}

/** The game is still open: it can be continued. */
export function jamPopup(app) {
  const {id, mode, board} = app.state.round
  const carryOn = () => app.send("move", {round_id: id, revision: board.ply, move: "continue"})
  return {
    title: "Jammed!", tint: "red", sudden: true, escape: () => app.go("menu"),
    content: [
      huddle(board.scene.waiting.slice(0, 3), "glum"),
      h("p", {}, "Every spot is taken. Continue sends those waiting to the back of the reserve."),
      mode === "race" && h("p", {}, h("b", {}, "The AI is still racing. Giving up counts as a loss.")),
      forAnAd(candy("green large", "play", "Continue", carryOn, {"data-move": "continue"})),
      h("div", {class: "row pair"}, mode !== "race" && playAgain(app, "", "Restart"),
        candy("", "flag", "Give up", () => app.send("give_up", {round_id: id}))),
    ],
  }
}

export function resultPopup(app) {
  const {round, pk, replay} = app.state, {levels, points} = app.fixed
  const won = round.result === "won", race = round.mode === "race"
  const next = won && round.level > 0 && levels[round.level]
  const helped = round.helps ? `with ${plural(round.helps, "help")}` : "without help"
  const aboard = `You boarded ${round.characters - round.board.remaining} of ${round.characters}.`
  const story = {
    won: race ? `You beat the AI in ${minutes(round.seconds)}, ${helped}.`
      : `All ${round.characters} boarded, ${helped}.${round.level === levels.length ? " That was the last level. You are the champion!" : ""}`,
    jammed: `The station jammed. ${aboard}`, left: `You left the game. ${aboard}`, outraced: `The AI finished first. ${aboard}`,
  }[round.result]
  return {
    title: won ? race ? "You win!" : "All aboard!" : race ? "The AI wins" : "Game over",
    tint: won ? "green" : "red", sudden: true, escape: () => app.go("menu"), behind: won && confetti(),
    content: [
      won && round.level ? starRow(round.stars) : race && !won ? robot() : huddle("RYB", won ? "hopping" : "glum"),
      h("p", {}, story),
      race && h("p", {class: "scored"}, h("b", {}, signed(won ? points.win : points.loss)), ` points. Your score is now ${figure(pk.score)}.`),
      next ? forStamina(candy("green large", "play", "Next level", () => app.start("level", {number: next.number})))
        : playAgain(app, "green large", won ? "Play again" : "Try again"),
      h("div", {class: "row pair"},
        race ? candy("", "cup", "Leaderboard", () => app.go("leaderboard")) : round.level > 0 && candy("", "tiles", "Levels", () => app.go("levels")),
        candy("", "back", "Menu", () => app.go("menu"))),
      replay && h("a", {href: `${replay}&review=0`, class: "candy"}, icon("why"), "Review this game"),
      h("div", {class: "row pair after"},
        replay && h("a", {href: replay, class: "candy quiet"}, icon("look"), "Open in the sandbox"),
        candy("quiet", "share", "Challenge a friend", () => app.open(sharePopup))),
    ],
  }
}
