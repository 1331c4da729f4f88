// Runs inside a notebook's output, which holds a still picture and a live part. See still.py.
{
  const output = document.currentScript?.parentElement
  const inJupyter = document.getElementById("jupyter-config-data") || "Jupyter" in window
  const inColab = "colab" in (Reflect.get(window, "google") ?? {})
  if (inJupyter || inColab) output?.querySelector(".still")?.remove()
  else output?.querySelector(".live")?.setAttribute("hidden", "")
}
