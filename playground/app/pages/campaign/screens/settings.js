// Settings: the name, the two switches, and the recovery code, which is the only place the secret is shown.
import {h} from "../../../../ui/part.js"
import {icon} from "../../../../ui/icons.js"
import {adoptSecret, secret} from "../../../../ui/secret.js"
import {candy, copyButton, named, plural} from "./pieces.js"

export function settingsScreen(app) {
  const name = nameForm(app), recovery = recoveryForms(app)
  const switches = Object.entries({music: "Music", effects: "Sound effects"}).map(([key, label]) => h("button", {
    type: "button", class: "switch", role: "switch", name: key, onclick: () => app.send("switch", {name: key, on: !app.state.audio[key]}),
  }, icon(key), h("span", {class: "grow"}, label), h("span", {class: "knob", "aria-hidden": "true"})))
  return {
    title: "Settings",
    element: h("div", {class: "sheet"}, name.element, h("section", {}, h("h2", {}, "Sound"), switches),
      !app.fixed.unsaved && recovery.element),
    update() {
      for (const toggle of switches) toggle.setAttribute("aria-checked", String(app.state.audio[toggle.name]))
    },
    hear({named: renamed, found}) {
      if (renamed) name.hear(renamed)
      if (found) recovery.hear(found)
    },
  }
}

function answerLine() {
  const element = h("div", {class: "answer", role: "status"})
  return {element, say(wrong, ...content) { element.classList.toggle("wrong", !!wrong); element.replaceChildren(...content) }}
}

const submitting = (then) => ({class: "row", onsubmit(event) { event.preventDefault(); then() }})

function nameForm(app) {
  const answer = answerLine()
  const save = () => app.send("name", {name: field.value.slice(0, 1000).toWellFormed()})
  const field = h("input", {
    type: "text", class: "grow", dir: "auto", value: app.state.name, "aria-label": "Your name", autocomplete: "off", onchange: save,
  })
  return {
    element: h("section", {}, h("h2", {}, "Your name"),
      h("p", {class: "faint"}, `Up to ${app.fixed.longest} characters. Everybody can see it on the leaderboard.`),
      h("form", submitting(save), field, candy("blue", "check", "Save", null, {type: "submit"})), answer.element),
    hear: ({error, name}) => error ? answer.say(true, `Not saved. ${error}`) : answer.say(false, "Saved: ", named(name)),
  }
}

function recoveryForms(app) {
  const answer = answerLine()
  let offered
  const reveal = candy("", "look", "Show my code", () => {
    const code = h("textarea", {class: "code grow", readonly: true, "aria-label": "Your recovery code"}, secret().match(/.{8}/g).join(" "))
    const copy = copyButton(code, "Copy the recovery code")
    reveal.replaceWith(h("div", {class: "row"}, code, copy))
    copy.focus()
  })
  const field = h("input", {
    type: "text", class: "grow", placeholder: "Paste a code", "aria-label": "Recovery code to use", autocomplete: "off", spellcheck: "false",
  })
  function check() {
    offered = field.value.toLowerCase().replace(/[^0-9a-z]/g, "").slice(0, 100)
    if (offered === secret()) answer.say(false, "That is this browser’s own code.")
    else app.send("recover", {code: offered})
  }
  function hear({error, name, levels, wins}) {
    if (error) return answer.say(true, error)
    const code = offered
    answer.say(false,
      h("p", {}, "That is ", named(name), `, with ${plural(levels, "level")} and ${plural(wins, "race")} won. `,
        "It replaces this browser’s profile, which only its own code can bring back."),
      candy("green", "swap", "Use this profile", () => {
        adoptSecret(code)
        history.replaceState(null, "", "#menu")
        location.reload()
      }))
    answer.element.scrollIntoView({block: "nearest"})
  }
  return {
    element: h("section", {}, h("h2", {}, "Recovery code"),
      h("p", {class: "faint"}, "It brings your profile to another browser, or back if this game’s address changes. ",
        "Keep it to yourself: whoever has it can play as you."),
      reveal, h("form", submitting(check), field, candy("blue", "download", "Recover", null, {type: "submit"})), answer.element),
    hear,
  }
}
