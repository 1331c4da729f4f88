// Who this browser is (local storage), and which game this tab was playing (session storage).
import {secret} from "../../ui/secret.js"

export function identity() {
  try {
    return stored()
  } catch {
    return {hello: {secret: null, tab: null, copied: false}, remember() {}}  // storage is blocked or full
  }
}

function stored() {
  // By site and by address, which a page may change after it has opened. Version 0.2.0 left the site out.
  const key = (site = new URL(".", location.href).pathname) => `playground.tab${site}${location.search}`
  const {tab = null, open = false} = JSON.parse(sessionStorage.getItem(key()) ?? sessionStorage.getItem(key(""))) ?? {}
  const note = (state) => sessionStorage.setItem(key(), JSON.stringify(state))
  note({tab, open})  // throws now if it is going to

  // Following an address that names a deal or a game starts from there. Reloading it goes on with the game.
  const followed = performance.getEntriesByType("navigation")[0]?.type === "navigate"
  const fresh = followed && ["game", "seed", "recent"].some((name) => new URLSearchParams(location.search).has(name))

  // A duplicated tab inherits session storage while the first is still open; a reloaded one has closed.
  let current = tab
  addEventListener("pagehide", () => note({tab: current, open: false}))
  return {
    hello: {secret: secret(), tab: fresh ? null : tab, copied: open},
    remember(id) {
      current = id
      note({tab: id, open: true})
    },
  }
}
