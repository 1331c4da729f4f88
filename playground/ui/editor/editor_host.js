// In a dashboard, the toolbar's Edit opens the editor, which takes the place of everything else until it closes.

/** @param {HTMLElement} frame @param {HTMLElement} editor */
export function hostEditor(frame, editor) {
  /** @type {EventTarget | undefined} */
  let opener
  frame.addEventListener("edit", (event) => {
    opener = event.composedPath()[0]
    editor.dispatchEvent(new Event("edit"))
  })
  frame.addEventListener("editing", (event) => {
    const on = /** @type {CustomEvent<boolean>} */ (event).detail
    frame.classList.toggle("edited", on)
    if (!on && opener instanceof HTMLElement) opener.focus()
  })
}
