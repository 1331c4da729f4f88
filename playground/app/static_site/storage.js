// The profile's notes and recent games, in local storage. See browser_store.py.

const SITE = new URL(".", location.href).pathname
// The sites of one host share their notes, and each has its own games.
const PREFIXES = {"note.": "playground.site.note.", "game.": `playground.site.game ${SITE} `}

/** The browser's key for one of Python's. @param {string} key */
const browsersKey = (key) => key.replace(/^(note|game)\./, (kind) => Reflect.get(PREFIXES, kind))

/** Python's key for one of the browser's, if it is ours. @param {string} key */
function pythonsKey(key) {
  const [kind, prefix] = Object.entries(PREFIXES).find(([, prefix]) => key.startsWith(prefix)) ?? []
  return prefix && kind + key.slice(prefix.length)
}

/** @returns {Record<string, string>} */
export function storedNow() {
  try {
    const moved = moveTabsGame()
    const stored = Object.entries(localStorage).map(([key, text]) => [pythonsKey(key), text])
    return {...moved, ...Object.fromEntries(stored.filter(([key]) => key))}
  } catch {
    return {}  // storage is blocked, and the page will say so
  }
}

/** Version 0.2.0 kept a tab's game in session storage. It joins the recent games, under the id that the tab remembers. */
function moveTabsGame() {
  const old = `playground.site.game ${SITE}${location.search}`, record = sessionStorage.getItem(old)
  if (!record) return {}
  const {tab} = JSON.parse(sessionStorage.getItem(`playground.tab${location.search}`) ?? "{}")
  const key = `game.${tab}`, text = `${Date.now() / 1000} ${record}`
  try {
    localStorage.setItem(browsersKey(key), text)
    sessionStorage.removeItem(old)
  } catch {
    // Local storage is full. The game still opens, and the page will say so.
  }
  return {[key]: text}
}

/**
 * @param {(works: boolean) => void} changed is told when saving stops working, and when it works again
 * @returns {(key: string, text: string) => void}
 */
export function storer(changed) {
  /** @type {Map<string, string>} */
  const unsaved = new Map()
  return (key, text) => {
    const worked = !unsaved.size
    unsaved.set(key, text)
    for (const [key, text] of unsaved) {
      try {
        if (text) localStorage.setItem(browsersKey(key), text)
        else localStorage.removeItem(browsersKey(key))
        unsaved.delete(key)
      } catch {
        // It is tried again with the next change.
      }
    }
    if (worked !== !unsaved.size) changed(!unsaved.size)
  }
}

/** @param {(key: string, text: string) => void} then */
export function onStoredByAnotherTab(then) {
  addEventListener("storage", ({key, newValue}) => {
    const ours = key && pythonsKey(key)
    if (ours) then(ours, newValue ?? "")
  })
}
