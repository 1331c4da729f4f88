// What covers the table now and then: the curtain, the help and the end.
import {h} from "../../../ui/part.js"
import {button} from "../../../ui/icons.js"
import {PAINT, ROLE, mask, symbol} from "./art.js"

export function curtain({name, shaman}, lift) {
  return [mask(shaman), h("h2", {}, `Pass the screen to ${name}`), h("p", {}, "Every hand is hidden until they are ready."),
    h("button", {class: "primary", onclick: lift}, `I am ${name}: show my cards`)]
}

export function help({players}, learn, close) {
  const chip = (color) => h("span", {class: "chip", style: `background: ${PAINT[color] ?? "var(--bark)"}`, title: color ?? "Wild"}, color ? symbol(color) : "W")
  const shamans = [...new Map(players.map((player) => [player.shaman, player])).values()]
  return [
    h("div", {class: "row"}, h("h2", {class: "grow"}, "How to play"),
      learn && h("button", {class: "primary", onclick: learn}, "Start the lesson"), h("button", {onclick: close}, "Close")),
    h("p", {}, "Play a card with the colour, number or symbol of the one on the pile, or draw. Win by playing your last card, or as the last one standing."),
    h("div", {class: "row roles"}, Object.keys(ROLE).map((color) => h("span", {class: "row"}, chip(color), ROLE[color]))),
    ...shamans.filter(({skills}) => skills.length).map(({shaman, skills}) => h("div", {class: "skills"}, mask(shaman),
      h("div", {}, h("h3", {}, shaman), skills.map(([color, title, text]) => h("p", {}, chip(color), h("b", {}, ` ${title}. `), text))))),
  ]
}

/** `names` are those of a shared table, where it is the host who deals again. */
export function finale({players, winner, ending, viewer}, names, task, again, close) {
  const heading = winner === viewer ? "You win!" : names ? `The winner: ${names[winner]}` : "The battle is over"
  return [
    h("div", {class: "row"}, mask(players[winner].shaman),
      h("div", {}, h("h2", {}, heading), h("p", {}, ending))),
    h("div", {class: "row"}, !names && button(task ? "reset" : "dice", task ? "Play it again" : "Play again", {class: "primary", onclick: again}), h("button", {onclick: close}, "See the table")),
  ]
}
