// Beside an editor's draft: whether it is valid and can be won, and playing, saving, linking or copying it.
import {h} from "../part.js"
import {download} from "../toolbar/files.js"
import {button} from "../icons.js"

const FINDINGS = {invalid: "✗ Not a valid position", valid: "✓ A valid position"}

/**
 * @param {(action: string, details: object, then: (answer: any) => void) => void} ask Sends the draft along.
 * @param {() => void} close
 */
export function editorResults(ask, close) {
  const finding = h("b"), reason = h("p"), extra = h("div", {class: "extra"})
  const status = h("div", {class: "status"}, h("div", {role: "status"}, finding, reason), extra)
  const task = h("input", {type: "text", placeholder: "Win in five moves", onkeydown: (/** @type {KeyboardEvent} */ {key}) => key === "Enter" && link(task.value)})
  const copy = h("textarea", {readonly: true, spellcheck: "false"}), note = h("p", {role: "status"})
  const handed = h("div", {class: "handed"}, note, copy)

  /** @param {string} action @param {object} details @param {(answer: any) => void} then */
  const request = (action, details, then) => ask(action, details, (answer) => {
    copy.hidden = true
    note.className = answer.refusal ? "refusal" : "faint"
    note.textContent = answer.refusal ?? ""
    if (!answer.refusal) then(answer)
  })

  /** @param {string} label @param {string} text @param {string} use */
  async function hand(label, text, use) {
    copy.setAttribute("aria-label", label)
    Object.assign(copy, {value: text, hidden: false, wrap: text.includes("\n") ? "off" : "soft"})
    copy.focus()
    copy.select()
    copy.scrollTop = 0
    note.textContent = use
    // There is no clipboard on a plain http address other than localhost.
    await navigator.clipboard?.writeText(text).then(() => { note.textContent = `Copied. ${use}` }, () => {})
  }

  /** @param {string | null} text */
  const link = (text) => request("link", {address: location.origin + location.pathname, task: text}, (answer) => {
    const opens = text ? "It opens this position as a task, with rules and hints locked." : "It opens this position."
    hand("Link to this position", answer.link, answer.served ? opens : `${opens} Use pg.load(link), or a browser while the game is served.`)
  })

  const buttons = [
    button("play", "Play it", {class: "primary", onclick: () => request("play", {}, close)}),
    button("download", "Save", {onclick: () => request("save", {}, download)}),
    button("link", "Link", {onclick: () => link(null)}),
    button("copy", "Copy as Python", {onclick: () => request("python", {}, ({python}) => hand("Python", python, "Paste it into a notebook."))}),
  ]
  const asTask = button("flag", "Link as a task", {onclick: () => link(task.value)})
  const asLevel = button("tiles", "Add to my pack", {onclick: () => request("add_level", {address: location.origin + location.pathname, task: task.value},
    (answer) => hand("Link to your pack", answer.link, answer.note))})
  const actions = h("div", {class: "actions"}, h("div", {class: "uses"}, buttons),
    h("div", {class: "task"}, h("label", {}, h("b", {}, "A task for this position"), task), asTask, asLevel), handed)

  /** The draft has changed, so a link or a verdict is no longer about it. */
  function outdate() {
    status.setAttribute("aria-busy", "true")
    copy.hidden = true
    note.textContent = ""
  }

  /** @param {import("./editor.js").Answer} answer */
  function show({trouble, preview, judging, over, verdict}) {
    status.setAttribute("aria-busy", "false")
    if (verdict) {
      status.dataset.finding = verdict.can_win === null ? "valid" : verdict.can_win ? "winnable" : "unwinnable"
      reason.textContent = verdict.text
      if (verdict.way.length) extra.replaceChildren(h("details", {}, h("summary", {}, "Show the moves"), h("p", {tabindex: 0}, verdict.way.join(", "))))
      return
    }
    status.dataset.finding = trouble ? "invalid" : "valid"
    finding.textContent = trouble ? FINDINGS.invalid : FINDINGS.valid
    reason.textContent = trouble ?? (judging ? "Looking for a win…" : over ? "The game is over in it." : preview?.remark ?? "")
    extra.replaceChildren(previewOf(preview ?? {}))
    for (const each of [...buttons, asTask, asLevel]) each.disabled = Boolean(trouble)
  }

  return {status, actions, outdate, show}
}

/** @param {import("./editor.js").Preview} preview */
function previewOf({text, svg}) {
  if (svg) return h("img", {alt: text, src: `data:image/svg+xml,${encodeURIComponent(svg)}`})
  return text ? h("pre", {tabindex: 0}, text) : ""
}
