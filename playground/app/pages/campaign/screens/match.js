// Before a game against somebody: PK's matchmaking, and a friend's challenge.
import {h, s} from "../../../../ui/part.js"
import {character} from "../../../../games/carjam/view/art.js"
import {jamPicture} from "../../../../games/carjam/view/picture.js"
import {candy, figure, forStamina, minutes, named, plural, redrawn, robot, robotName, signed} from "./pieces.js"

export function matchScreen(app) {
  const {win, loss} = app.fixed.points
  const you = s("svg", {viewBox: "-50 -52 100 104", class: "avatar", "aria-hidden": "true"}, character("B"))
  const racer = (avatar, name, ...lines) => h("div", {class: "entrant"}, avatar, h("b", {}, name), lines.map((line) => h("span", {}, line)))
  const pair = redrawn(h("div", {class: "versus"}), () => [app.state.name, app.state.pk], ([name, pk]) => [
    racer(you, named(name), `${pk.wins} won, ${pk.losses} lost`, `Score ${figure(pk.score)}`),
    h("b", {class: "vs", "aria-label": "against"}, "VS"),
    racer(robot(), `${robotName(pk.pace)} (AI)`, `A move every ${pk.pace.toFixed(2)} s`, "Knows a solution"),
  ])
  const element = h("div", {class: "sheet centred"},
    h("h2", {}, "Your opponent is an AI"),
    h("p", {class: "faint"}, "It is a program, not a person. The more you win, the faster it gets."),
    pair.element,
    h("p", {}, "You both get the same deal. The first to board everybody wins."),
    h("p", {class: "faint"}, `A win scores ${signed(win)} and a loss ${signed(loss)}. `,
      "A jam without a continue loses, and so does walking away. The AI does not wait during ads."),
    forStamina(candy("orange large", "flag", "Start the race", () => app.start("race"))))
  return {title: "Matchmaking", element, update: pair.update}
}

export function challengeScreen(app) {
  const {id, by, result, helps, seconds, characters, board} = app.fixed.challenge
  const how = `${seconds ? ` in ${minutes(seconds)}` : ""}, ${helps ? `with ${plural(helps, "help")}` : "without help"}`
  const deed = result === "won" ? ` boarded all ${characters}${how}. Can you?` : ` did not get all ${characters} aboard. Can you?`
  const element = h("div", {class: "sheet centred"},
    h("h2", {}, named(by), " challenges you"), h("p", {}, named(by), deed),
    h("div", {class: "preview"}, jamPicture({...board.scene, cars: board.scene.cars.slice(0, 3), lit: []})),
    h("p", {class: "faint"}, "It is the very same deal. A challenge costs no stamina and scores no points."),
    candy("green large", "play", "Take the challenge", () => app.start("challenge", {round_id: id}, {free: true})))
  return {title: "Challenge", element}
}
