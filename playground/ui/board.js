// A game without a view of its own: its text, and a button for each move.
import {connect, h, sender} from "./part.js"

export function render({model}) {
  const send = sender(model)
  const text = h("pre", {"aria-live": "polite"})
  const last = h("p", {class: "faint last"})
  const moves = h("div", {class: "row moves", tabindex: -1})
  const root = h("div", {class: "plain"}, text, last, moves)

  connect(model, ({ply, revision, scene, hint}) => {
    const focused = moves.matches(":focus-within")
    root.dataset.ply = ply
    text.textContent = scene.text
    last.textContent = scene.last
    moves.style.minHeight = scene.moves.length ? "" : `${moves.offsetHeight}px`  // so that nothing jumps in a bot's turn
    moves.replaceChildren(...scene.moves.map((move) => h("button", {
      "data-move": move, class: move === hint && "primary", onclick: () => send("move", {move, revision}),
    }, move)))
    if (scene.over) moves.append("The game is over.")
    if (focused) (moves.firstElementChild ?? moves).focus()
  })
  return root
}
