// Runs inside a notebook's output, which holds a still picture and a live part. See `with_still` in part.py.
import {whyNotLive} from "./hosts.js"

const output = document.currentScript?.parentElement
const [still, live] = [".still", ".live"].map((name) => output?.querySelector(name))
const inJupyter = document.getElementById("jupyter-config-data") || "Jupyter" in window
const inColab = "colab" in (Reflect.get(window, "google") ?? {})
if (whyNotLive() || (!inJupyter && !inColab)) {
  live?.setAttribute("hidden", "")
  if (whyNotLive()) still?.prepend(Object.assign(document.createElement("p"), {role: "alert", textContent: whyNotLive()}))
} else if (live && Number(output?.dataset.made) < performance.timeOrigin) {
  // Saved before this page was opened. It is only folded away, since the kernel's clock may be wrong.
  const folded = document.createElement("details")
  folded.appendChild(document.createElement("summary")).textContent = "The live view needs this cell to be run."
  output?.appendChild(folded).append(live)
} else still?.remove()
