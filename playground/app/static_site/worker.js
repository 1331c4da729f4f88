// A Web Worker with a Python in it. The page's own runs main.py, and starts others for long tasks.

/** @typedef {Record<string, string>} Addresses */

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

/**
 * @param {Addresses} files
 * @param {string[]} archives
 */
async function startPython(files, archives) {
  const arriving = Promise.all(archives.map(async (name) => (await fetch(files[name])).arrayBuffer()))
  const [{loadPyodide}, core] = await Promise.all([import(files["pyodide.js"]), import(files["pyodide-core.js"])])
  const python = await loadPyodide({
    indexURL: `${files["python.bin"]}#`,  // Pyodide adds its own name for that file, which the # makes harmless
    createPyodideModule: core.default,
    stdLibURL: files["stdlib.zip"],
    lockFileContents: await (await fetch(files["pyodide-lock.json"])).text(),
    stderr: console.error,
  })
  for (const archive of await arriving) python.unpackArchive(archive, "zip", {extractDir: "/"})
  return python
}

/**
 * For runtime/web_workers.py, which gives it one task at a time.
 * @param {Addresses} files
 */
function startWorker(files) {
  const worker = new Worker(files["worker.js"], {type: "module"})
  /** @type {Promise<never>} */
  const died = new Promise((_, reject) => {
    worker.addEventListener("message", ({data}) => typeof data === "string" && reject(new Error(JSON.parse(data).cause)))
    worker.addEventListener("error", (event) => {
      event.preventDefault()  // or the page's own worker would seem to have failed
      reject(new Error(event.message))
    })
  })
  died.catch(() => {})  // the next task hears of it
  worker.postMessage({files})
  return {
    run: (/** @type {Uint8Array} */ task) => Promise.race([died, new Promise((resolve) => {
      worker.onmessage = ({data}) => typeof data !== "string" && resolve(data)
      worker.postMessage(task)
    })]),
    end: () => worker.terminate(),
  }
}
