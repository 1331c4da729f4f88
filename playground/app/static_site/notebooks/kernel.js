// What JupyterLite imports in place of Pyodide. It runs in the kernel's worker.
import {runnablePython, startPython, startWorker} from "../python.js"

/** @param {string} path from the site's folder */
const fromSite = (path) => new URL(`../${path}`, import.meta.url).href

/** @param {{stdout: (text: string) => void, stderr: (text: string) => void}} options */
export async function loadPyodide({stdout, stderr}) {
  // A republished site has other files, and a browser must not go by a list that it has kept.
  const manifest = await (await fetch(fromSite("notebooks/manifest.json"), {cache: "no-cache"})).json()
  /** @type {Record<string, string>} */
  const files = Object.fromEntries(Object.entries(manifest.files).map(([name, path]) => [name, fromSite(path)]))
  const [packed, lock] = await Promise.all([(await fetch(files["python.bin"])).blob(), (await fetch(files["pyodide-lock.json"])).json()])
  files["python.bin"] = URL.createObjectURL(await runnablePython(packed))
  // With its packages listed, Pyodide would fetch whichever a cell imports, NumPy included.
  const options = {stdout, stderr, lockFileContents: {...lock, packages: {}}}
  const python = await startPython(files, ["engine.bin", "views.bin", "playground.bin", "notebooks.bin"], options)
  python.registerJsModule("browser", {startWorker: () => startWorker(files)})
  python.pyimport("playground.app.static_site.notebooks.kernel").prepare(JSON.stringify({...manifest, files, home: fromSite("notebooks/")}))
  return python
}
