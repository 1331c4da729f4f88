// Who sits where, who watches, and one's own name.
import {h} from "../../../ui/part.js"
import {refill} from "./pieces.js"

export function seatList(send) {
  let saved
  const name = h("input", {type: "text", class: "grow", autocomplete: "nickname", onchange: () => send("rename", {name: name.value})})
  const list = h("ol", {class: "seats"})
  const watchers = h("p", {class: "faint small"})
  const element = h("div", {class: "company"}, h("label", {class: "row"}, h("b", {}, "Your name"), name), list, watchers)

  function row(seat, number, {phase, hosting, seat: own, bots, known, limits}) {
    const gathering = phase === "gathering", yours = number === own
    const act = (label, action, attributes) => h("button", {
      "data-key": number, "aria-label": `${label}: ${seat.role}`, onclick: () => send(action, {seat: number}), ...attributes,
    }, label)
    const tag = (text, attributes) => h("span", {class: "tag", ...attributes}, text)
    const bot = gathering && hosting
      ? h("select", {"aria-label": `Bot for ${seat.role}`, "data-key": `bot ${number}`, onchange: ({target}) => send("choose_bot", {seat: number, bot: target.value})},
        bots.map((value) => h("option", {value, selected: value === seat.bot}, `${value} bot`)))
      : h("span", {class: "faint"}, gathering ? "Free. If nobody sits here, a bot plays." : `${seat.bot} bot`)
    return h("li", {class: yours ? "row yours" : "row", "data-place": number}, h("b", {class: "role"}, seat.role),
      h("span", {class: "row wrap grow"}, seat.name ? h("span", {class: "person"}, seat.name) : bot,
        yours && tag("you"), seat.host && tag("host"), seat.handed_over && tag("a bot plays"),
        seat.away && tag("away", {class: "tag away", title: `After ${limits.grace} seconds, the host may hand this seat to a bot`})),
      gathering && !seat.name && known && act("Sit here", "sit", {class: own === null && "primary"}),
      gathering && seat.name && (yours || hosting) && act(yours ? "Stand up" : "Free the seat", "free"),
      seat.may_hand_over && act("Hand to a bot", "hand_over"))
  }

  return {element, show(state) {
    name.maxLength = state.limits.name
    if (saved !== state.name || !name.matches(":focus")) name.value = saved = state.name
    refill(list, [state.seats, state.phase, state.seat], () => state.seats.map((seat, number) => row(seat, number, state)))
    watchers.textContent = `Watching: ${state.watchers.join(", ")}`
    watchers.hidden = !state.watchers.length
  }}
}
