// Run by the builder under Node.js, in a folder with the runtime and the archives. See rehearsal.py.

const runtime = "./pyodide.mjs"
const {loadPyodide} = await import(runtime)

// Panel's import asks for what a browser's worker has.
Object.assign(globalThis, {XMLHttpRequest: class {}})

const python = await loadPyodide()
python.mountNodeFS("/build", ".")
await python.runPythonAsync(`
import pathlib, shutil, sys

sys.dont_write_bytecode = False  # so that nothing is compiled twice
for archive in pathlib.Path("/build/archives").iterdir():
    shutil.unpack_archive(archive, "/")

from playground.app.static_site.rehearsal import rehearse

rehearse("/build")
`).catch((/** @type {Error} */ error) => {
  // Left alone, Node.js would print a megabyte of Pyodide's source.
  console.error(error.message)
  Reflect.get(globalThis, "process").exit(1)
})
