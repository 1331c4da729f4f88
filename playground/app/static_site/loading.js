// The loading screen, and the downloads that it shows.

/** @typedef {Record<string, {path: string, size: number}>} Listed */

const loadingScreen = /** @type {HTMLElement} */ (document.getElementById("loading"))
const loadingBar = /** @type {HTMLProgressElement} */ (loadingScreen.querySelector("progress"))
const loadingText = /** @type {HTMLElement} */ (loadingScreen.querySelector("p"))

const DOWNLOADS_SHARE = 0.6

/**
 * @param {string} text
 * @param {number} done from 0 to 1
 */
export function showProgress(text, done) {
  if (loadingText.role === "alert") return
  loadingBar.hidden = false
  loadingBar.value = done
  if (loadingText.textContent !== text) loadingText.textContent = text
}

/** @param {string} cause */
export function showFailure(cause) {
  document.getElementById("page")?.remove()
  loadingScreen.hidden = false
  loadingBar.hidden = true
  loadingText.role = "alert"
  loadingText.textContent = cause
}

export function hideLoading() {
  if (loadingText.role !== "alert") loadingScreen.hidden = true
}

/**
 * A file's name changes with its content, so a copy in the browser's cache is always good, if it is whole.
 * @param {Listed} listed
 * @returns {Promise<Record<string, Blob>>}
 */
export async function downloadAll(listed) {
  const total = Object.values(listed).reduce((sum, {size}) => sum + size, 0)
  let arrived = 0

  /** @type {(path: string, cache: RequestCache) => Promise<Blob | null>} */
  async function download(path, cache) {
    const response = await fetch(path, {cache})
    if (!response.ok || !response.body) return null
    const counter = new TransformStream({
      transform(chunk, next) {
        arrived = Math.min(total, arrived + chunk.length)
        showProgress(`Loading: ${Math.floor(arrived / 1e6)} of ${Math.floor(total / 1e6)} MB`, DOWNLOADS_SHARE * arrived / total)
        next.enqueue(chunk)
      },
    })
    return new Response(response.body.pipeThrough(counter)).blob()
  }

  /** @param {Listed[string]} file */
  async function whole({path, size}) {
    for (const cache of /** @type {const} */ (["force-cache", "reload"])) {
      const blob = await download(path, cache).catch(() => null)
      if (blob?.size === size) return blob
    }
    throw new Error(`The file ${path} did not arrive whole. Check the connection, and reload. If that does not help, the site's whole folder must be published again.`)
  }

  return Object.fromEntries(await Promise.all(Object.entries(listed).map(async ([name, file]) => [name, await whole(file)])))
}
