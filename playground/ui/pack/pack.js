// A pack's bar, above the dashboard of one level.
import {connect, h, sender} from "../part.js"
import {button, iconButton} from "../icons.js"
import {keepKeys, noticeBox} from "../frame.js"
import {download, upload} from "../toolbar/files.js"
import {pageMenu} from "../toolbar/menu.js"
import {sharingBox} from "../toolbar/sharing.js"
import {levelList} from "./level_list.js"

/**
 * @typedef {{title: string, levels: import("./level_list.js").ListedLevel[], number: number, own: boolean, served: boolean,
 *   has_classes: boolean, links: Record<string, string>, limit: number, notice: [number, string]}} PackState
 */

const HOW_TO_MAKE = "To make a level, play a game to where it should start, press Link, and add it to your pack. Or draw one with Edit."

/** @param {{model: any}} part */
export function render({model}) {
  const send = sender(model)
  /** @type {PackState | undefined} */
  let state
  let waiting = false  // an answer reaches every view of this pack, but only one of them asked
  /** @param {string} action @param {object} [details] */
  const ask = (action, details) => () => { waiting = true; send(action, details) }

  const heading = h("h2", {class: "title"})
  const title = h("input", {type: "text", class: "title", "aria-label": "The pack’s title", onchange: () => send("rename", {title: title.value})})
  const levels = levelList((level) => send("open", {level}))
  const picker = h("input", {type: "file", accept: ".json,application/json", hidden: true, onchange: () => {
    const [file] = picker.files
    if (file) upload(file, state?.limit, (/** @type {object} */ content) => { send("upload", content); picker.value = "" })
  }})
  /** @param {string} question @param {boolean} every */
  const remove = (question, every) => () => confirm(question) && send("remove", {every})
  const changing = h("div", {class: "row"},
    iconButton("back", "Move this level earlier", {onclick: () => send("shift", {by: -1})}),
    iconButton("forward", "Move this level later", {onclick: () => send("shift", {by: 1})}),
    iconButton("close", "Remove this level", {onclick: remove("Remove this level from your pack?", false)}),
    iconButton("reset", "Empty the pack", {onclick: remove("Remove every level from your pack?", true)}),
    iconButton("upload", "Add levels from a file", {onclick: () => picker.click()}))
  const forClass = button("projector", "Set for a class", {onclick: ask("set_for_a_class")})
  const sharing = sharingBox("Link to this pack")
  const bar = h("div", {class: "row pack-bar", role: "group", "aria-label": "Pack"}, heading, title, levels.element, changing,
    h("div", {class: "row"}, button("flag", "My attempts", {title: "Download your attempts, to hand in", onclick: ask("attempts")}),
      iconButton("download", "Download the pack", {onclick: ask("download")}),
      iconButton("link", "Link to the pack", {onclick: ask("link", {address: location.origin + location.pathname})}), forClass), sharing)
  const menu = h("div")
  const empty = h("div", {class: "empty"}, h("h1", {}, "Packs"), h("p", {}, "A pack is a row of levels, to play or to set for a class. This one has none yet."),
    h("p", {class: "faint"}, HOW_TO_MAKE), h("div", {class: "row"}, menu))
  const level = h("div", {class: "level"}), notice = noticeBox()
  const root = h("div", {class: "frame pack"}, bar, empty, level, picker, notice)
  keepKeys(bar)

  const showLevel = () => level.replaceChildren(model.dashboard ? model.get_child("dashboard") : "")
  model.on("dashboard", showLevel)
  showLevel()
  model.on("msg:custom", (/** @type {{name: string, file: string, link?: string, go?: string}} */ answer) => {
    if (waiting && answer.go) location.assign(answer.go)
    else if (waiting && answer.link) sharing.offer(answer.link, state?.served ? "It opens this pack." : "Open it with pg.load(link), or where the app is served.")
    else if (waiting) download(answer)
    waiting = false
  })
  connect(model, (/** @type {PackState} */ next) => {
    if (!state && next.own) menu.before(button("upload", "Open a pack’s file", {class: "primary", onclick: () => picker.click()}))
    if (!state) menu.append(pageMenu(next.links))
    if (next.notice[0] !== (state?.notice[0] ?? 0)) notice.say(next.notice[1])
    state = next
    root.classList.toggle("served", next.served)
    heading.textContent = next.title
    if (!title.matches(":focus")) title.value = next.title
    heading.hidden = next.own
    title.hidden = changing.hidden = !next.own
    forClass.hidden = !next.has_classes
    bar.hidden = level.hidden = !next.levels.length
    empty.hidden = !bar.hidden
    levels.show(next.levels, next.number)
    sharing.follow(JSON.stringify([next.title, next.levels.map(({about}) => about)]))
  })
  return root
}
