// A static site's page: it starts Python in a worker, and shows the Bokeh document that is made there.
import {downloadAll, hideLoading, showFailure, showProgress} from "./loading.js"
import {TRY_ANOTHER, runnablePython} from "./python.js"
import {onStoredByAnotherTab, storedNow, storer} from "./storage.js"

const AS_A_FILE = "This folder was opened as a file, and browsers run Python only from a web server. " +
  "Publish the folder, or run “python -m http.server” in it and open the address that this prints."

openSite().catch((error) => showFailure(error.message))

async function openSite() {
  if (location.protocol === "file:") throw new Error(AS_A_FILE)
  const lacking = ["WebAssembly", "Worker", "DecompressionStream"].filter((name) => !Reflect.get(globalThis, name))
  if (lacking.length) throw new Error(`This browser cannot run Python: it lacks ${lacking.join(" and ")}. ${TRY_ANOTHER}`)

  showProgress("Loading", 0)
  const manifest = JSON.parse(document.getElementById("manifest")?.textContent ?? "")
  const blobs = await downloadAll(manifest.files)
  blobs["python.bin"] = await runnablePython(blobs["python.bin"])
  /** @type {Record<string, string>} */
  const files = Object.fromEntries(Object.entries(blobs).map(([name, blob]) =>
    [name, URL.createObjectURL(name.endsWith(".js") ? new Blob([blob], {type: "text/javascript"}) : blob)]))

  const worker = new Worker(files["worker.js"], {type: "module"})
  worker.onerror = (event) => showFailure(`This browser could not run Python. ${event.message ?? ""} ${TRY_ANOTHER}`)
  worker.postMessage({files, opening: JSON.stringify({search: location.search, stored: storedNow()})})
  followWorker(worker, Promise.all(manifest.scripts.map((/** @type {string} */ name) => runScript(files[name]))))
}

/** @param {string} src */
function runScript(src) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error("The server of this page does not let it run its scripts."))
    document.head.append(Object.assign(document.createElement("script"), {src, async: false, onload, onerror}))
  })
}

/**
 * @param {Worker} worker
 * @param {Promise<unknown>} scripts settles once Bokeh and Panel are there
 */
function followWorker(worker, scripts) {
  /** @param {object} message */
  const send = (message) => worker.postMessage(JSON.stringify(message))
  const store = storer((works) => send({kind: "saving", works}))
  onStoredByAnotherTab((key, text) => send({kind: "stored", key, text}))
  /** @type {any} */
  let shown

  worker.onmessage = ({data}) => {
    const message = JSON.parse(data)
    if (message.kind === "progress") showProgress(message.text, message.done)
    else if (message.kind === "failed") showFailure(message.cause)
    else if (message.kind === "store") store(message.key, message.text)
    else if (message.kind === "patch") applyPatch(shown, message.patch)
    else scripts.then(() => {
      shown = linkedDocument(message.document, send)
      return showDocument(shown)
    }).catch((error) => showFailure(error.message))
  }
}

/**
 * Python changes nothing until this has sent it something.
 * @param {object} json
 * @param {(message: object) => void} send
 */
function linkedDocument(json, send) {
  const linked = Reflect.get(globalThis, "Bokeh").require("document").Document.from_json(json)
  linked.on_change((/** @type {any} */ event) => {
    if (event.sync) send({kind: "patch", patch: linked.create_json_patch([event])})
  }, false)
  return linked
}

/**
 * @param {any} linked
 * @param {object} patch
 */
function applyPatch(linked, patch) {
  linked.apply_json_patch(patch)
  linked.create_json_patch([])  // or Bokeh's next message would send the new parts back, scripts and all
}

/** @param {any} linked */
async function showDocument(linked) {
  document.title = linked.title()
  hideLoading()
  await Reflect.get(globalThis, "Bokeh").require("embed/standalone").add_document_standalone(linked, document.getElementById("page"))
}
