// A game in progress: the sandbox's own board, the progress, and in a race the AI's board beside it.
import {h} from "../../../../ui/part.js"
import {jamBoard} from "../../../../games/carjam/view/jam.js"
import {forAnAd, minutes, named, robot, robotName, roundTitle, track} from "./pieces.js"
import {jamPopup, resultPopup} from "./endings.js"

export function gameScreen(app) {
  const {id, level, rival, characters} = app.state.round
  let actedOut  // the ply at which the board finished showing a win or a jam

  const mine = jamBoard({
    send: (action, details) => app.send(action, {...details, round_id: id}),
    endCard() {
      actedOut = app.state.round.board.ply
      queueMicrotask(app.refresh)
    },
  })
  for (const help of ["exchange", "delete", "unlock"]) forAnAd(mine.tools[help])
  const theirs = rival && jamBoard({})
  const myTrack = track(named(app.state.name), "B", characters)
  const theirTrack = rival && track(h("span", {}, `${robotName(rival.pace)} (AI)`), "V", characters)
  const countdown = h("b", {class: "countdown", role: "timer", "aria-live": "assertive", hidden: true})
  const stopwatch = h("p", {class: "faint stopwatch"})
  const about = level ? [app.fixed.levels[level - 1].name, "Win without help for three stars."]
    : rival ? ["First to board everybody", "The AI does not wait during ads."] : ["The same deal", "Just for fun: nothing is at stake."]

  const element = h("div", {class: rival ? "game race" : "game"},
    h("div", {class: "hud"}, h("h2", {}, about[0]), myTrack.element, theirTrack?.element, rival && stopwatch, h("p", {class: "faint tip"}, about[1])),
    h("div", {class: "mine"}, mine.element, countdown),
    rival && h("div", {class: "theirs", role: "img", "aria-label": "The AI’s board"},
      h("div", {class: "row whose"}, robot(), h("b", {}, `${robotName(rival.pace)}’s board`)), theirs.element))

  function update() {
    const {round} = app.state
    mine.show({...round.board})
    myTrack.show(round.board.remaining)
    if (!rival) return
    theirs.show({...round.rival})
    theirTrack.show(round.rival.remaining)
    stopwatch.textContent = `Time ${minutes(Math.max(0, round.seconds))}`
    countdown.hidden = round.seconds >= 0 || !!round.result
    const count = String(Math.ceil(-round.seconds))
    if (!countdown.hidden && countdown.textContent !== count) countdown.textContent = count
  }

  function popup() {
    const {result, board} = app.state.round
    if (board.scene.outcome && actedOut !== board.ply) return null
    return result ? resultPopup : board.scene.outcome && jamPopup
  }

  return {title: roundTitle(app.state.round), element, update, popup, focus: mine.focus}
}
