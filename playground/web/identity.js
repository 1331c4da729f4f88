// Who this browser is (local storage), and which game this tab was playing (session storage).

const SECRET = "playground.secret"

export function identity() {
  try {
    return stored()
  } catch {
    return {hello: {secret: null, tab: null, copied: false}, remember() {}}  // storage is blocked or full
  }
}

function stored() {
  if (!/^[0-9a-f]{64}$/.test(localStorage.getItem(SECRET))) {
    const bytes = crypto.getRandomValues(new Uint8Array(32))
    localStorage.setItem(SECRET, [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join(""))
  }
  const key = `playground.tab${location.search}`
  const {tab = null, open = false} = JSON.parse(sessionStorage.getItem(key)) ?? {}
  const note = (state) => sessionStorage.setItem(key, JSON.stringify(state))
  note({tab, open})  // throws now if it is going to

  // Following an address that names a deal or a game starts from there. Reloading it goes on with the game.
  const followed = performance.getEntriesByType("navigation")[0]?.type === "navigate"
  const fresh = followed && ["game", "seed"].some((name) => new URLSearchParams(location.search).has(name))

  // A duplicated tab inherits session storage while the first is still open; a reloaded one has closed.
  let current = tab
  addEventListener("pagehide", () => note({tab: current, open: false}))
  return {
    hello: {secret: localStorage.getItem(SECRET), tab: fresh ? null : tab, copied: open},
    remember(id) {
      current = id
      note({tab: id, open: true})
    },
  }
}
