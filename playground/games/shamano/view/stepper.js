// Shamano's pictures: the behaviour tree, the target weights, and the playouts so far.
import {h} from "../../../ui/part.js"
import {stepper} from "../../../ui/stepper/stepper.js"
import {candidatesPicture} from "./candidates.js"

const SIGNS = {trying: "…", success: "✓", failure: "✗"}
const percent = (share) => `${Math.round(100 * share)}%`

const treeNode = ({label, status, lit}) =>
  h("span", {class: `node ${status ?? ""} ${lit ? "lit" : ""}`, "data-status": status}, status && h("b", {}, SIGNS[status]), label)

/** With the target's picture beside it, the branches that were never reached are left out. */
function treePicture(scene, {picture: {tree, aim}}) {
  const branches = tree.children.map((number) => scene.branches[number]).filter(({status}) => status || !aim)
  const drawn = h("div", {class: aim ? "tree brief" : "tree"}, treeNode(tree), branches.map((branch) =>
    h("div", {class: "branch"}, treeNode(branch), branch.children.map(treeNode))))
  return {figure: h("div", {class: "drawing"}, drawn, aim && weights(aim)), legend: aim && termsOf(aim)}
}

function weights({rows, names, top, shown, roll, chosen}) {
  const bar = (terms) => h("div", {class: "track"}, terms.map((term, n) => h("i",
    {class: `term${n}`, style: `width: ${100 * term / (top || 1)}%`, title: `${names[n]} ${term.toFixed(2)}`},
    term > top / 8 && term.toFixed(2))))
  return h("div", {class: "bars"},
    rows.flatMap(({name, terms, chance}, n) => [h("span", {class: n === chosen && "chosen"}, name), bar(terms),
      h("span", {}, terms.reduce((sum, term) => sum + term).toFixed(2)), h("b", {}, shown !== "terms" && percent(chance))]),
    shown !== "terms" && h("div", {class: "odds"},
      rows.map(({name, chance}, n) => h("i", {class: n === chosen && "chosen", style: `width: ${100 * chance}%`}, name)),
      shown === "roll" && h("b", {style: `left: ${100 * roll}%`}, `▲ ${roll.toFixed(2)}`)))
}

const termsOf = ({names}) => names.map((name, n) => h("span", {}, h("i", {class: `key term${n}`}), name))

function visitsPicture(scene, {picture: {rows, top}}) {
  const row = ({name, visits, wins, lit}) => [h("span", {class: lit && "chosen"}, name),
    h("div", {class: "track"}, h("i", {class: "won", style: `width: ${100 * wins / top}%`}),
      h("i", {class: "term0", style: `width: ${100 * (visits - wins) / top}%`})),
    h("span", {}, visits), h("b", {}, visits ? percent(wins / visits) : "–")]
  const head = ["Move", "", "Visits", "Won"].map((name) => h("span", {class: "faint"}, name))
  return {
    figure: h("div", {class: "drawing"}, h("div", {class: "bars"}, head, rows.flatMap(row))),
    legend: [h("span", {}, h("i", {class: "key won"}), "playouts won"), h("span", {}, h("i", {class: "key term0"}), "lost")],
  }
}

export const render = stepper({
  tree: treePicture, visits: visitsPicture, candidates: candidatesPicture,
  aim: (scene, {picture}) => ({figure: h("div", {class: "drawing"}, weights(picture)), legend: termsOf(picture)}),
})
