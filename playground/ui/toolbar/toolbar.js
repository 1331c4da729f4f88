import {connect, h, sender} from "../part.js"
import {button} from "../icons.js"
import {download, upload} from "./files.js"
import {pageMenu} from "./menu.js"
import {recentDialog} from "./recent_games.js"
import {sharingBox} from "./sharing.js"
import {taskForm} from "./task_form.js"

export function render({model}) {
  const send = sender(model)
  let state
  let waiting = false  // an answer reaches every view of this toolbar, but only one of them asked
  const ask = (action, details) => { waiting = true; send(action, details) }

  const title = h("h1")
  const together = h("a", {class: "button", title: "Open a shared table with these rules", hidden: true}, "Play together")
  const classLink = () => h("a", {class: "button for-class", title: "Get a code for a class, and see their results live", hidden: true}, "Set for a class")
  const forClass = classLink(), linkForClass = classLink()
  const others = h("div", {class: "row grow others"}, together, forClass)
  const seed = h("input", {
    type: "text", inputmode: "numeric", title: "Type a seed and press Enter to deal it",
    onkeydown: (event) => event.key === "Enter" && deal(seed.value),
  })
  function deal(typed) {
    send("deal", {seed: typed})
    seed.value = state.seed
  }
  const newDeal = button("dice", "New deal", {class: "primary", onclick: () => deal(seed.value === state.seed ? null : seed.value || null)})
  const edit = button("pencil", "Edit", {title: "Edit this position", onclick: () => edit.dispatchEvent(new Event("edit", {bubbles: true, composed: true}))})
  const picker = h("input", {type: "file", accept: ".json,application/json", hidden: true, onchange: offerFile})
  const recent = recentDialog((count) => ask("recent", {count}), (id) => send("reopen", {its_id: id}))
  const sharing = sharingBox("Link to this game")
  const askLink = (task) => ask("link", {address: location.origin + location.pathname, task})
  const task = sharing.appendChild(taskForm(askLink, (text) => ask("add_level", {address: location.origin + location.pathname, task: text})))
  sharing.append(linkForClass)

  function offerFile() {
    const [file] = picker.files
    if (file) upload(file, state.limit, (content) => { send("upload", content); picker.value = "" })
  }

  function share(answer) {
    linkForClass.hidden = !answer.for_a_class
    linkForClass.href = answer.for_a_class || ""
    if (answer.added) return sharing.offer(answer.link, answer.note)
    const use = answer.served ? "It opens this very game, at this point."
      : answer.built_in ? "Open it with pg.load(link), or in a browser while the app is served on this machine."
        : "Open it with pg.load(link), once this game’s class is defined, or in a browser while the game is served."
    sharing.offer(answer.link, `${answer.note} ${use}`.trim())
  }

  model.on("msg:custom", (answer) => {
    if (waiting && answer.recent) recent.draw(answer.recent)
    else if (waiting) (answer.file ? download : share)(answer)
    waiting = false
  })
  connect(model, (next) => {
    if (!state) others.prepend(pageMenu(next.links))
    state = next
    title.textContent = state.title
    together.hidden = !state.together || state.locked
    forClass.hidden = !state.for_a_class
    forClass.href = state.for_a_class || ""
    together.href = state.together || ""
    if (state.together) others.querySelector('nav [href^="?page=table"]').href = state.together
    others.querySelector('nav [href^="?page=lab"]')?.setAttribute("href", state.lab)
    seed.value = state.seed
    task.limit(state.task_limit)
    for (const control of [seed, newDeal, edit]) control.disabled = state.locked
    if (!state.link_is_current) sharing.withdraw()
  })
  return h("div", {class: "row bar"}, title, others,
    h("div", {class: "row"}, h("label", {class: "row"}, "Seed", seed),
      newDeal),
    h("div", {class: "row files"},
      edit,
      button("download", "Download", {title: "Download this game", onclick: () => ask("download")}),
      button("upload", "Upload", {title: "Open a saved game", onclick: () => picker.click()}),
      button("clock", "Recent", {title: "Go back to a recent game", "aria-haspopup": "dialog", onclick: recent.begin}),
      button("picture", "Save picture", {class: "picture", title: "Save the board as a picture, for a slide or a sheet", onclick: () => ask("picture")}),
      button("link", "Link", {title: "Link to this game", onclick: () => askLink(null)})),
    picker, sharing, recent)
}
