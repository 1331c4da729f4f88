// A shared table's page. It holds no rules: every button is only a request to the server.
import {connect, h, sender} from "../../../ui/part.js"
import {button} from "../../../ui/icons.js"
import {download} from "../../../ui/toolbar/files.js"
import {noticeBox} from "../../../ui/frame.js"
import {pageMenu} from "../../../ui/toolbar/menu.js"
import {addressOf, refill} from "./pieces.js"
import {invitation} from "./invitation.js"
import {seatList} from "./seats.js"
import {verdicts} from "./verdicts.js"

export function render({model}) {
  const send = sender(model)
  let state
  const card = (name, label, ...children) => h("section", {class: name, "aria-label": label}, ...children)

  const invite = invitation(), seats = seatList(send), rating = verdicts(send)
  const [title, code, menu] = [h("h1"), h("b", {class: "code"}), h("span", {class: "grow"})]
  const status = h("p", {role: "status"})
  const buttons = h("div", {class: "row wrap"})
  const hosting = h("div", {class: "row wrap hosting"})
  const log = h("div", {class: "lines", role: "log", tabindex: 0, "aria-label": "What has happened at the table"})
  const warning = h("p", {class: "warning", role: "status", hidden: true})
  const notice = noticeBox()
  const board = card("board", "Game", model.get_child("board"))
  const lobby = card("lobby", "Before the game", invite.element)
  const seating = card("seating", "Seats")
  const rulesNote = h("p", {class: "faint note"})
  const root = h("div", {class: "frame served room"}, warning, h("div", {class: "layout"},
    h("header", {class: "row wrap"}, title, menu, model.get_child("sound"),
      h("span", {class: "row invite"}, h("span", {}, "Table ", code), invite.copier())),
    card("status", "Now", status, buttons), lobby, board,
    h("div", {class: "side"}, rating.element, seating, card("log", "Log", h("h2", {}, "Log"), log, hosting)),
    card("rules", "Rules", rulesNote, model.get_child("rule_panel"))), notice)

  const ask = (label, action, attributes = {}) => h("button", {onclick: () => send(action), ...attributes}, label)
  const sure = (label, action, question) => h("button", {onclick: () => confirm(question) && send(action)}, label)
  const primary = {class: "primary"}

  function sentence({phase, hosting, host, seat, seats, number, turn, your_turn, stalled, results}) {
    if (phase === "over") return `${results.at(-1).outcome} ${hosting ? "" : `${host} can start a rematch.`}`
    if (phase === "gathering") {
      if (hosting) return "Start when everybody has a seat. Bots take the rest."
      if (seat !== null) return `You are ${seats[seat].role}. Waiting for ${host} to start.`
      return seats.some(({name}) => !name) ? "Take a seat, or stay and watch." : "Every seat is taken, so you will watch."
    }
    if (stalled) return "A bot could not make its move."
    if (seats[seat]?.handed_over) return "A bot has been playing for you."
    if (seats[turn].away && !seats[turn].handed_over) return `${seats[turn].name} is to move, but has left the table.`
    if (seat === null) return `Game ${number}. You are watching.`
    return your_turn ? `▶ Your turn, as ${seats[seat].role}.` : `Game ${number}. You are ${seats[seat].role}.`
  }

  function offer({phase, hosting: host, seat, seats, turn, stalled, results}) {
    const back = phase !== "gathering" && !!seats[seat]?.handed_over
    const overdue = seats[turn]?.may_hand_over && seats[turn].name
    refill(buttons, [phase, host, back, stalled, overdue && [overdue, turn]], () => [
      overdue && h("button", {onclick: () => send("hand_over", {seat: turn})}, `Let a bot play for ${overdue}`),
      back && ask("Take my seat back", "take_back", primary),
      stalled && ask("Try again", "retry", primary),
      host && phase === "gathering" && ask("Start the game", "start", primary),
      host && phase === "over" && [ask("Rematch", "start", primary), ask("Change seats or rules", "gather")],
    ])
    refill(hosting, [phase, host, results.length > 0], () => host ? [
      results.length > 0 && button("download", "Results", {title: "Results, ratings and comments, as CSV", onclick: () => send("download")}),
      phase === "playing" && sure("Stop the game", "gather", "Stop this game for everybody? Its replay stays."),
      sure("Close the table", "close", "Close this table for everybody? Its replays go. Its results and ratings stay, under “Your tables”."),
    ] : [])
  }

  model.on("msg:custom", download)
  connect(model, (next) => {
    if (next.dismissed) {
      return root.replaceChildren(h("div", {class: "gone", role: "alert"}, h("h1", {}, next.dismissed), h("a", {href: "?page=table"}, "Open or join a table")))
    }
    if (!state) {
      history.replaceState(null, "", addressOf(next.code))  // or a reload would open another table
      menu.append(pageMenu({"?page=table": "Other tables", ...next.links}))
    }
    const [notices, latest] = next.notice
    if (notices !== (state?.notice[0] ?? 0)) notice.say(latest)
    state = next
    const gathering = state.phase === "gathering", home = gathering ? lobby : seating
    root.dataset.phase = state.phase
    document.title = `${state.your_turn ? "▶ Your turn · " : ""}${title.textContent = state.title} · ${code.textContent = state.code}`
    board.hidden = seating.hidden = gathering
    lobby.hidden = !gathering
    if (seats.element.parentNode !== home) home.append(seats.element)
    warning.textContent = state.warning || (state.known ? "" : "This browser blocks local storage, so you can only watch.")
    warning.hidden = !warning.textContent
    if (status.textContent !== sentence(state)) status.textContent = sentence(state)
    status.parentNode.classList.toggle("yours", state.your_turn)
    rulesNote.textContent = !state.hosting ? `Only ${state.host}, the host, changes the rules.`
      : {gathering: "You are the host. Everybody sees your changes.", playing: "Rules that deal again wait for the next game.",
        over: "Press “Change seats or rules” first."}[state.phase]
    for (const piece of [invite, seats, rating]) piece.show(state)
    offer(state)
    if (refill(log, state.log, () => state.log.map((line) => h("p", {}, line)))) requestAnimationFrame(() => { log.scrollTop = log.scrollHeight })
  })
  return root
}
