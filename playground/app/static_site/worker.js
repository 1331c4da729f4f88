// A Web Worker with a Python in it. The page's own runs main.py, and starts others for long tasks.
import {startPython, startWorker} from "./python.js"

/** @typedef {import("./python.js").Addresses} Addresses */

const SET_UP_FOR_TASKS = `
from playground.runtime.background import answer
from playground.app.static_site import own
from pyodide.ffi import to_js

own.run()
lambda task: to_js(answer(task.to_bytes()))
`

addEventListener("message", ({data: {files, opening}}) => {
  const ready = opening ? runPage(files, opening) : runTasks(files)
  ready.catch(fail)
  addEventListener("message", ({data}) => ready.then((receive) => receive(data)).catch((error) => {
    // A fault in one click is only logged, as on a server.
    if (opening && !error.pyodide_fatal_error) console.error(error)
    else fail(error)
  }))
}, {once: true})

/** @param {Error} error */
function fail(error) {
  console.error(error)
  const lastLine = String(error.message ?? error).trim().split("\n").at(-1)
  postMessage(JSON.stringify({kind: "failed", cause: `Python has stopped. Reload the page to start it again. It said: ${lastLine}`}))
}

/**
 * @param {Addresses} files
 * @param {string} opening
 * @returns {Promise<(message: string) => void>}
 */
async function runPage(files, opening) {
  /** @type {(text: string, done: number) => void} */
  const progress = (text, done) => postMessage(JSON.stringify({kind: "progress", text, done}))
  progress("Starting Python", 0.65)
  const python = await startPython(files, ["engine.bin", "views.bin", "playground.bin"])
  progress("Setting up the games", 0.8)
  python.registerJsModule("browser", {startWorker: () => startWorker(files)})
  return python.pyimport("playground.app.static_site.main").open_page(opening, (/** @type {string} */ message) => postMessage(message))
}

/**
 * @param {Addresses} files
 * @returns {Promise<(task: Uint8Array) => void>}
 */
async function runTasks(files) {
  const answer = (await startPython(files, ["engine.bin", "playground.bin"])).runPython(SET_UP_FOR_TASKS)
  return (task) => postMessage(answer(task))
}
