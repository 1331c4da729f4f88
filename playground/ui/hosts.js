// Why a notebook's page cannot run a live part, where that can be told from the page itself.

/** A sentence for the reader, or nothing. */
export function whyNotLive() {
  const config = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}")
  /** @type {{name: string}[] | undefined} */
  const extensions = config.federated_extensions
  if (extensions && !extensions.some(({name}) => name === "@pyviz/jupyterlab_pyviz")) {
    return "Clicks cannot reach Python, since this Jupyter server lacks pyviz_comms. Run “pip install pyviz_comms” " +
      "in the server’s own environment, not the kernel’s, or ask whoever runs the hub to. Then restart the server."
  }
  if (location.protocol === "vscode-webview:" || "acquireVsCodeApi" in globalThis) {
    return "This is only a picture, since Python could not tell that it runs for VS Code, as on a remote server. Install " +
      "jupyter_bokeh there, restart the kernel, and first run: import panel; panel.extension(comms=\"vscode\")"
  }
  return ""
}
