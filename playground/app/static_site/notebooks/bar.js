// Above JupyterLite: where a student's work lives, and the way to take it out.

const KEPT_HERE = "Your work lives only in this browser, until you download it."

const bar = Object.assign(document.createElement("div"), {id: "playground-bar", role: "note"})
const save = Object.assign(document.createElement("button"), {textContent: "Download this notebook", disabled: true})
bar.append(Object.assign(document.createElement("a"), {href: "../../", textContent: "Playground"}), KEPT_HERE, save)
document.head.append(Object.assign(document.createElement("style"), {textContent: `
  #main.jp-LabShell { top: 34px; }
  #playground-bar { align-items: center; background: #fff3cc; color: #1f2a44; display: flex; font: 14px system-ui, sans-serif; gap: 1em;
    height: 34px; inset: 0 0 auto; overflow-x: auto; padding: 0 .8em; position: fixed; white-space: nowrap; }
  #playground-bar a { color: #2557d6; font-weight: 700; }
  #playground-bar button { cursor: pointer; font: inherit; }`}))
document.body.append(bar)

const manifest = await (await fetch("../manifest.json", {cache: "no-cache"})).json()
// Panel gives its scripts only seconds to arrive, so they are fetched ahead.
for (const name of Object.values(manifest.scripts)) fetch(`../../${manifest.files[name]}`).then((response) => response.blob())

/** @type {any} */
let app
while (!(app = Reflect.get(globalThis, "jupyterapp"))) await new Promise((resume) => setTimeout(resume, 100))
await app.restored

const opened = () => app.shell.currentWidget?.context
const follow = () => { save.disabled = !opened() }
app.shell.currentChanged.connect(follow)
follow()
save.addEventListener("click", async () => {
  // Without outputs, which are megabytes of dashboards; and as it is on screen, saved or not.
  const {model, path} = opened(), notebook = model.cells && model.toJSON()
  for (const cell of notebook?.cells ?? []) if (cell.cell_type === "code") Object.assign(cell, {outputs: [], execution_count: null})
  const href = URL.createObjectURL(new Blob([notebook ? JSON.stringify(notebook, null, 1) : model.toString()], {type: "application/octet-stream"}))
  Object.assign(document.createElement("a"), {href, download: path.split("/").at(-1)}).click()
})

const nothingOpen = ![...app.shell.widgets("main")].some((widget) => widget.context)
if (nothingOpen && !new URLSearchParams(location.search).has("path")) app.commands.execute("docmanager:open", {path: manifest.first})
