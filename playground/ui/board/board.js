// A game without a view of its own: its picture or its text, and a button for each move that is not in the picture.
import {connect, h, sender} from "../part.js"
import {boardPicture} from "./board_picture.js"
import {markMistake, markVotes} from "./mistake_mark.js"
import {seatChooser} from "./seat_chooser.js"

export function render({model}) {
  const send = sender(model)
  let current
  const picture = boardPicture((move) => send("move", {move, revision: current})), seats = seatChooser(send)
  const text = h("pre", {"aria-live": "polite"})
  const last = h("p", {class: "faint last"})
  const status = h("p", {class: "status", role: "status"}), trouble = h("p", {class: "trouble", role: "alert"})
  const moves = h("div", {class: "row moves", tabindex: -1})
  const reveal = h("input", {type: "checkbox", onchange: () => send("reveal", {on: reveal.checked})})
  const revealing = h("label", {class: "row faint"}, reveal, "Show all hands")
  const root = h("div", {class: "plain"}, seats.root, trouble, picture.stage, text, h("div", {class: "row news"}, status, last, revealing), moves)

  connect(model, ({ply, revision, scene, hint, mistake, task, follows, notice, table, votes}) => {
    const focused = moves.matches(":focus-within")
    const buttons = picture.show(scene, hint, follows && revision !== current)
    current = revision
    if (table) seats.root.hidden = true
    else seats.show(scene, task)
    revealing.hidden = scene.reveal == null || task
    reveal.checked = scene.reveal
    root.dataset.ply = ply
    text.textContent = scene.text
    text.className = scene.svg ? "spoken" : ""
    last.textContent = mistake ? `Played: ${mistake}. Better: ${hint}.` : hint ? `Hint: ${hint}` : scene.last
    status.textContent = scene.status
    status.classList.toggle("ending", scene.over)
    trouble.textContent = notice || scene.trouble || ""
    moves.style.minHeight = scene.moves.length ? "" : `${moves.offsetHeight}px`  // so that nothing jumps in a bot's turn
    moves.replaceChildren(...buttons.map((move) => h("button", {
      "data-move": move, class: move === hint && "primary", onclick: () => send("move", {move, revision}),
    }, move)))
    if (scene.curtain) moves.append(h("button", {class: "primary", onclick: () => send("lift", {seat: scene.turn})}, `I am seat ${scene.turn}: show me`))
    const elementsOf = (move) => [...picture.elementsOf(move), ...[...moves.children].filter(({dataset}) => move && dataset.move === move)]
    markMistake(root, elementsOf(mistake))
    markVotes(root, votes, (move) => elementsOf(move)[0])
    if (focused) (moves.firstElementChild ?? moves).focus()
  })
  return root
}
