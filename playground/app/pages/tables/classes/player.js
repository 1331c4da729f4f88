// A player's page in a class: first a name, and then the levels and a board.
import {connect, h, sender} from "../../../../ui/part.js"
import {button, icon} from "../../../../ui/icons.js"
import {noticeBox} from "../../../../ui/frame.js"
import {levelList} from "../../../../ui/pack/level_list.js"

/**
 * @typedef {{title: string, notice: [number, string], dismissed: string, name: string,
 *   levels?: import("../../../../ui/pack/level_list.js").ListedLevel[], number: number, task: string,
 *   outcome: string | null, tries: number, stalled: boolean, warning: string}} PlayerState
 */

/** @type {Record<string, string>} */
const TRY_ENDINGS = {won: "You have won!", lost: "Not won this time."}

/** @param {{model: any}} part */
export function render({model}) {
  const send = sender(model)
  let notices = 0
  const name = h("input", {type: "text", class: "grow", required: true, autocomplete: "nickname"})
  const welcome = h("h1")
  const door = h("form", {class: "joining", onsubmit: (/** @type {Event} */ event) => {
    event.preventDefault()
    send("join", {name: name.value})
  }}, welcome, h("label", {class: "row"}, h("b", {}, "Your name"), name), h("button", {class: "primary", type: "submit"}, "Join"),
  h("p", {class: "faint"}, "Your teacher sees your name and your games, and may show them to the class."))

  const title = h("h1", {class: "title"}), levels = levelList((level) => send("open", {level}))
  const rename = h("button", {title: "Change your name", onclick: () => {
    const typed = prompt("Your name:", rename.textContent)
    if (typed) send("join", {name: typed})
  }})
  const task = h("p", {class: "grow"}), verdict = h("b", {role: "status"}), sound = h("span")
  const again = button("reset", "Start again", {onclick: () => send("start_again")})
  const retry = h("button", {class: "primary", onclick: () => send("retry")}, "The bot could not move. Ask it again")
  const banner = h("div", {class: "row banner"}, icon("flag"), task, verdict, retry, again)
  const board = h("div", {class: "stage"}), notice = noticeBox(), warning = h("p", {class: "warning", role: "status"})
  const playing = h("div", {class: "playing"}, warning, h("div", {class: "row pack-bar"}, title, levels.element, rename, sound),
    h("section", {"aria-label": "Game"}, banner, board))
  const root = h("div", {class: "frame served"}, door, playing, notice)

  for (const [child, place] of /** @type {[string, HTMLElement][]} */ ([["board", board], ["sound", sound]])) {
    const show = () => place.replaceChildren(model[child] ? model.get_child(child) : "")
    model.on(child, show)
    show()
  }
  connect(model, (/** @type {PlayerState} */ state) => {
    if (state.dismissed) return root.replaceChildren(h("div", {class: "gone", role: "alert"}, h("h1", {}, state.dismissed)))
    if (notices !== (notices = state.notice[0])) notice.say(state.notice[1])
    document.title = welcome.textContent = title.textContent = state.title
    door.hidden = Boolean(state.levels)
    playing.hidden = !state.levels
    if (!state.levels) return void (name.value ||= state.name)
    levels.show(state.levels, state.number)
    rename.textContent = state.name
    task.textContent = state.task
    verdict.textContent = TRY_ENDINGS[state.outcome ?? ""] ?? `Try ${state.tries}`
    banner.dataset.outcome = state.outcome
    again.className = state.outcome === "lost" ? "primary" : ""
    again.setAttribute("aria-disabled", String(!state.outcome))
    retry.hidden = !state.stalled
    warning.textContent = state.warning
    warning.hidden = !state.warning
  })
  return root
}
