// Starting a Python from the site's files: for a page, a worker or a notebook's kernel.

/** @typedef {Record<string, string>} Addresses */

export const TRY_ANOTHER = "Try a current Chrome, Edge, Firefox or Safari, without a lockdown mode."

/**
 * Pyodide would wait for ever if the browser refused its code, so that is tried here.
 * @param {Blob} packed
 */
export async function runnablePython(packed) {
  const bytes = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer()
  await WebAssembly.compile(bytes).catch((error) => {
    throw new Error(`This browser cannot run Python. ${TRY_ANOTHER} It said: ${error.message}`)
  })
  return new Blob([bytes], {type: "application/wasm"})
}

/**
 * @param {Addresses} files
 * @param {string[]} archives
 * @param {object} options for `loadPyodide`
 */
export async function startPython(files, archives, options = {}) {
  const arriving = Promise.all(archives.map(async (name) => (await fetch(files[name])).arrayBuffer()))
  const [{loadPyodide}, core] = await Promise.all([import(files["pyodide.js"]), import(files["pyodide-core.js"])])
  const python = await loadPyodide({
    indexURL: `${files["python.bin"]}#`,  // Pyodide adds its own name for that file, which the # makes harmless
    createPyodideModule: core.default,
    stdLibURL: files["stdlib.zip"],
    lockFileContents: await (await fetch(files["pyodide-lock.json"])).text(),
    stderr: console.error,
    ...options,
  })
  for (const archive of await arriving) python.unpackArchive(archive, "zip", {extractDir: "/"})
  return python
}

/**
 * For runtime/web_workers.py, which gives it one task at a time.
 * @param {Addresses} files
 */
export function startWorker(files) {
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
