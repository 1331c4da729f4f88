// The profile's notes in local storage, and the tab's game in session storage. See browser_store.py.

const NOTES = "playground.site."
// Each site and each address has its own game, as in identity.js.
const TABS_GAME = `playground.site.game ${new URL(".", location.href).pathname}${location.search}`

/** @returns {Record<string, string | null>} */
export function storedNow() {
  try {
    const notes = Object.entries(localStorage).filter(([key]) => key.startsWith(NOTES))
    return {...Object.fromEntries(notes.map(([key, text]) => [key.slice(NOTES.length), text])), game: sessionStorage.getItem(TABS_GAME)}
  } catch {
    return {}  // storage is blocked, and the page will say so
  }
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
        if (key === "game") sessionStorage.setItem(TABS_GAME, text)
        else localStorage.setItem(NOTES + key, text)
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
    if (key?.startsWith(NOTES) && newValue) then(key.slice(NOTES.length), newValue)
  })
}
