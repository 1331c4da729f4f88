// The stepper's button that saves the step on screen as a picture.
import {sender} from "../part.js"
import {download} from "../toolbar/files.js"
import {iconButton} from "../icons.js"

/**
 * @param {any} model The stepper's.
 * @param {() => {number: number, step: number, inside?: string[]}} shown
 */
export function saveStepButton(model, shown) {
  let waiting = false  // an answer reaches every view of this stepper, but only one of them asked
  model.on("msg:custom", (/** @type {{name: string, file?: string}} */ {name, file}) => {
    if (!waiting || !file) return
    waiting = false
    download({name, file})
  })
  return iconButton("picture", "Save this step as a picture", {onclick: () => { waiting = true; sender(model)("picture", shown()) }})
}
