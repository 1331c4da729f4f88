// Car Chaos Jam's board in the sandbox, where a game ends in a card that offers another.
import {connect, h, sender} from "../../../ui/part.js"
import {button} from "../../../ui/icons.js"
import {confetti} from "./art.js"
import {jamBoard} from "./jam.js"

export function render({model}) {
  const send = sender(model)
  let task, board
  const deal = (again) => send("deal", {again})
  const root = h("div", {style: "display: contents"})
  connect(model, (state) => {
    task = state.task
    if (!board) {  // in a class there is no stepper, and no help
      board = jamBoard(state.table ? {send} : {send, stepper: true, endCard: (outcome, carryOn) => sandboxCard(outcome, carryOn, deal, task)})
      board.element.querySelector(".tools").hidden = !!state.table
      root.append(board.element)
    }
    board.show(state)
  })
  return root
}

function sandboxCard(outcome, carryOn, deal, task) {
  if (outcome === "won") {
    return h("div", {}, confetti(), h("div", {class: "card"}, h("h2", {}, "All aboard!"), h("p", {}, "Every car has left. You win."),
      h("div", {class: "row"}, button(task ? "reset" : "dice", task ? "Play it again" : "Next deal", {class: "primary", onclick: () => deal(task)}))))
  }
  return h("div", {}, h("div", {class: "card"}, h("h2", {}, "Jammed!"),
    h("p", {}, "Every spot is taken. Continue sends those waiting to the reserve."),
    h("div", {class: "row"}, button("play", "Continue", {class: "primary", "data-move": "continue", onclick: carryOn}),
      button("reset", "Start over", {onclick: () => deal(true)}))))
}
