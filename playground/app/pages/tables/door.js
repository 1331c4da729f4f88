// Before any table. Each choice is an address, so it can be bookmarked and opened in another tab.
import {connect, h, sender} from "../../../ui/part.js"
import {button} from "../../../ui/icons.js"
import {download} from "../../../ui/toolbar/files.js"
import {pageMenu} from "../../../ui/toolbar/menu.js"

export function render({model}) {
  const send = sender(model)
  const root = h("div", {class: "door"})

  const join = (typed) => h("form", {class: "card"}, h("h2", {}, "Join a table or a class"),
    h("input", {type: "hidden", name: "page", value: "table"}),
    h("div", {class: "row"},
      h("input", {
        type: "text", class: "grow code", name: "code", value: typed, required: true, placeholder: "XXX-XXX-XXX",
        "aria-label": "The table’s code", autocomplete: "off", autocapitalize: "characters", spellcheck: "false",
      }), h("button", {class: "primary", type: "submit"}, "Join")),
    h("p", {class: "faint"}, "Its host has the code."))

  const offer = ({key, title, blurb}) => h("div", {class: "card"}, h("h2", {}, title), h("p", {class: "faint"}, blurb),
    h("a", {class: "button", href: `?page=table&open=${encodeURIComponent(key)}`, "aria-label": `Open a table of ${title}`}, "Open a table"))

  const results = ({code, title, games, touched}) => h("div", {class: "row closed"},
    h("p", {class: "grow"}, h("b", {class: "code"}, code),
      ` ${title}, closed. ${games} game${games === 1 ? "" : "s"}, ${new Date(1000 * touched).toLocaleDateString("en-GB", {dateStyle: "medium"})}`),
    button("download", "Results", {"aria-label": `Results of table ${code}`, onclick: () => send("download", {code})}),
    h("button", {
      "aria-label": `Delete table ${code}`,
      onclick: () => confirm(`Delete the results and ratings of table ${code} for good?`) && send("delete", {code}),
    }, "Delete"))

  const own = (tables, closed, expiry) => h("div", {class: "card"},
    h("div", {class: "row"}, h("h2", {class: "grow"}, "Your tables"),
      (closed.length > 0 || tables.some(({hosting}) => hosting)) && button("download", "All results", {onclick: () => send("download")})),
    tables.map(({code, title, phase, hosting}) => h("p", {},
      h("a", {class: "code", href: `?page=table&code=${code}`}, code), ` ${title}, ${phase}${hosting ? " (you host)" : ""}`)),
    closed.map(results), h("p", {class: "faint"}, expiry))

  const set = (classes) => h("div", {class: "card"}, h("h2", {}, "Your classes"), classes.map(({code, title, hosting, created}) => h("div", {class: "row closed"},
    h("p", {class: "grow"}, h("a", {class: "code", href: `?page=table&code=${code}`}, code),
      ` ${title}, ${new Date(1000 * created).toLocaleDateString("en-GB", {dateStyle: "medium"})}${hosting ? " (you host)" : ""}`),
    !!hosting && h("button", {
      "aria-label": `Delete class ${code}`,
      onclick: () => confirm(`Delete class ${code}, with all its results, for good?`) && send("delete_class", {code}),
    }, "Delete"))))

  model.on("msg:custom", download)
  connect(model, ({links, refusal, typed, games, tables, closed, classes, expiry}) => root.replaceChildren(
    h("header", {class: "row"}, h("h1", {}, "Play together"), pageMenu(links)),
    h("main", {}, refusal && h("p", {class: "refusal", role: "alert"}, refusal), join(typed), classes.length > 0 && set(classes),
      h("div", {class: "games"}, games.map(offer)), tables.length + closed.length > 0 && own(tables, closed, expiry))))
  return root
}
