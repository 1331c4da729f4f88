import {connect, h, sender} from "../../ui/part.js"
import {syncCookie} from "./cookie.js"
import {identity} from "./identity.js"

const POLL_MS = 1000

export function render({model}) {
  let me
  const warning = h("p", {class: "warning", role: "status", hidden: true})
  const main = h("main", {}, h("p", {class: "message faint"}, "Opening…"))
  const lost = h("div", {class: "lost", role: "alert", hidden: true},
    h("p", {}, "The connection is lost. The game comes back as soon as the server does."))

  model.on("dashboard", () => main.replaceChildren(model.get_child("dashboard")))
  connect(model, (state) => {
    if (state.error) return main.replaceChildren(errorPage(state))
    me?.remember(state.tab)
    warning.textContent = state.warning
    warning.hidden = !state.warning
  })
  syncCookie().then(() => {
    me = identity()
    sender(model)("hello", {...me.hello, search: location.search})
  })

  // Panel's own reconnection would run the app afresh, so reload: the store has the game.
  let leaving = false
  addEventListener("pagehide", () => { leaving = true })
  addEventListener("pageshow", (event) => event.persisted && location.reload())
  model.document.on_event("connection_lost", async () => {
    lost.hidden = false
    do await new Promise((resume) => setTimeout(resume, POLL_MS))
    while (!leaving && !await serverAnswers())
    if (!leaving) location.reload()
  })
  return h("div", {class: "page"}, warning, main, lost)
}

/** Asks for a static file, since asking for the page would open a session. */
function serverAnswers() {
  const file = document.querySelector("script[src]").src
  return fetch(file, {method: "HEAD", cache: "no-store"}).then((response) => response.ok, () => false)
}

function errorPage({error, pages}) {
  const link = ([key, title]) => h("a", {href: `?page=${key}`}, title)
  return h("div", {class: "message", role: "alert"},
    h("h1", {}, "This address opens nothing"), h("p", {}, error), Object.entries(pages).map(link))
}
