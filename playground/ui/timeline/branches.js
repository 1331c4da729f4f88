// Other lines, drawn under the timeline's track from where they leave it.
import {h} from "../part.js"

/** @typedef {{line: number, fork: number, length: number, words: string}} Branch */

/**
 * @param {Branch} branch
 * @param {number} lane how many branches lie between this one and the track
 * @param {{first: number, length: number}} track
 * @param {(line: number) => void} follow
 */
export function branchOff(branch, lane, {first, length}, follow) {
  const percent = (/** @type {number} */ entry) => 100 * (Math.min(entry, length) - first) / Math.max(length - first, 1)
  const label = `Follow line ${branch.line}, which goes on after entry ${branch.fork} with: ${branch.words}`
  return h("div", {class: "branch", style: `--fork: ${percent(branch.fork)}%; --end: ${percent(branch.length)}%; --lane: ${lane}`},
    h("button", {title: label, "aria-label": label, "data-line": branch.line, onclick: () => follow(branch.line)}, `line ${branch.line}`))
}
