// The host's page of a class: how to join, each level's results, the first moves, and the costliest mistakes.
import {connect, h, sender} from "../../../../ui/part.js"
import {button} from "../../../../ui/icons.js"
import {noticeBox} from "../../../../ui/frame.js"
import {download} from "../../../../ui/toolbar/files.js"
import {pageMenu} from "../../../../ui/toolbar/menu.js"
import {addressOf, localOnly, refill} from "../pieces.js"

/**
 * @typedef {{game: string, text: string, here: {name: string | null, won: boolean}[], started: number, won: number,
 *   lost: number, tries: number, bot: {name: string, share: number} | null}} LevelRow
 * @typedef {{text: string, id: string, games: number}} ClassMistake
 * @typedef {{dismissed?: string, title: string, code: string, qr: string, links: Record<string, string>, joined: number,
 *   names: boolean, levels: LevelRow[], number: number, voters: number, votes: [string, number][] | null,
 *   mistakes: ClassMistake[], unreviewed: number, warning: string, notice: [number, string]}} HostState
 */

const VOTES_LISTED = 4

/** @param {number} count @param {string} noun */
const inNumber = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`

/** @param {LevelRow} level @param {number} number @param {HostState} state @param {() => void} open */
function levelRow({game, text, here, started, won, lost, tries, bot}, number, state, open) {
  /** @param {string} kind @param {number} count */
  const share = (kind, count) => h("span", {class: kind, style: `width: ${100 * count / (state.joined || 1)}%`})
  const people = here.map(({name, won}) => h("span", {class: `person${won ? " won" : ""}${name ? "" : " dot"}`}, name && `${name}${won ? " ✓" : ""}`))
  return h("tr", {class: number === state.number && "chosen"},
    h("th", {scope: "row"}, h("button", {
      "data-key": number, "aria-pressed": String(number === state.number), "aria-label": `Level ${number + 1}`, title: `${game}: ${text}`, onclick: open,
    }, number + 1)),
    h("td", {class: "here"}, h("div", {class: "bar", "aria-hidden": "true"}, share("won", won), share("lost", lost), share("started", started - won - lost)),
      h("div", {class: "people"}, h("b", {}, here.length), people)),
    [started, won, lost, tries].map((count) => h("td", {}, count)),
    h("td", {title: bot && `How often the bot ${bot.name} wins it`}, bot ? `${Math.round(100 * bot.share)}%` : "–"))
}

/** @param {ClassMistake} mistake @param {string} code */
const mistakeRow = ({text, id, games}, code) => h("li", {class: "row"},
  h("b", {}, inNumber(games, "game")), h("span", {class: "grow"}, text),
  h("a", {class: "button", target: "_blank", "data-key": id, href: `${addressOf(code)}&try=${id}`, "aria-label": `Open a game with ${text}`}, "Open"))

/** @param {{model: any}} part */
export function render({model}) {
  const send = sender(model)
  /** @type {HostState | undefined} */
  let state
  const [title, menu, code, joined] = [h("h1"), h("span", {class: "grow"}), h("b", {class: "code"}), h("b", {role: "status"})]
  const qr = h("img", {alt: "A QR code of the link", hidden: true})
  const enlarge = h("button", {class: "qr", "aria-label": "Enlarge the QR code", "aria-pressed": "false",
    onclick: () => enlarge.setAttribute("aria-pressed", String(enlarge.ariaPressed !== "true"))}, qr)
  const link = h("input", {type: "text", readonly: true, "aria-label": "Link to this class", onfocus: () => link.select()})
  const play = h("a", {class: "button", target: "_blank"}, "Play it")
  const names = h("button", {onclick: () => send("show_names", {on: !state?.names})}, "Show names")
  const reveal = h("button", {onclick: () => send("show_votes", {on: !state?.votes})}, "Show first moves")
  const rows = h("tbody"), mistakes = h("ol", {class: "mistakes"}), reviewing = h("p", {class: "faint"})
  const pollTitle = h("h2", {class: "grow"}), voters = h("p", {class: "votes"}), board = h("div", {class: "stage", inert: true})
  const notice = noticeBox(), warning = h("p", {class: "warning", role: "status"})
  const root = h("div", {class: "frame served hosting"}, warning, h("div", {class: "layout"},
    h("header", {class: "row"}, title, menu, names, play, button("download", "Results", {onclick: () => send("download")}),
      h("button", {onclick: () => confirm("Delete this class, with all its results, for good?") && send("delete")}, "Delete")),
    h("section", {class: "invitation row", "aria-label": "How to join"}, enlarge, h("div", {class: "grow"},
      h("p", {}, "Open ", h("b", {}, `${location.host}${location.pathname}`), ", and choose Join with a code:"),
      h("div", {class: "row"}, code, joined), link, localOnly())),
    h("section", {class: "results", "aria-label": "Levels", tabindex: 0}, h("table", {},
      h("thead", {}, h("tr", {}, ["Level", "Here now", "Started", "Won", "Lost", "Tries", "Bot wins"].map((head) => h("th", {scope: "col"}, head)))), rows)),
    h("section", {class: "poll", "aria-label": "First moves"}, h("div", {class: "row"}, pollTitle, reveal), board, voters),
    h("section", {class: "blame", "aria-label": "Mistakes", tabindex: 0}, h("h2", {}, "The moves that lost the most games"), mistakes, reviewing)), notice)

  const showBoard = () => board.replaceChildren(model.get_child("board"))
  model.on("board", showBoard)
  showBoard()
  model.on("msg:custom", download)

  /** @param {HostState} first */
  function begin(first) {
    link.value = addressOf(first.code)
    history.replaceState(null, "", link.value)  // or a reload would set another class
    play.href = `${link.value}&play=1`
    menu.append(pageMenu({"?page=table": "Your classes", ...first.links}))
    document.title = title.textContent = first.title
    code.textContent = first.code
    send("invite", {link: link.value})
  }

  connect(model, (/** @type {HostState} */ next) => {
    if (next.dismissed) return root.replaceChildren(h("div", {class: "gone", role: "alert"}, h("h1", {}, next.dismissed), h("a", {href: "?page=table"}, "Your other classes")))
    if (!state) begin(next)
    if (next.notice[0] !== (state?.notice[0] ?? 0)) notice.say(next.notice[1])
    if (next.qr && next.qr !== state?.qr) Object.assign(qr, {src: next.qr, hidden: false})
    state = next
    joined.textContent = `${next.joined} joined`
    names.setAttribute("aria-pressed", String(next.names))
    reveal.setAttribute("aria-pressed", String(Boolean(next.votes)))
    showRows(next)
    refill(mistakes, next.mistakes, () => next.mistakes.map((mistake) => mistakeRow(mistake, next.code)))
    reviewing.textContent = next.unreviewed ? `Reviewing ${inNumber(next.unreviewed, "more game")}…` : next.mistakes.length ? "" : "None yet."
    pollTitle.textContent = `Level ${next.number + 1}: ${next.levels[next.number].text}`
    voters.replaceChildren(h("b", {}, `${inNumber(next.voters, "first move")} made`),
      ...(next.votes ?? []).slice(0, VOTES_LISTED).map(([words, count]) => h("span", {}, h("b", {}, count), ` ${words}`)))
    warning.textContent = next.warning
    warning.hidden = !next.warning
  })

  /** A row's button stays in place while its figures change, or a click on it would be lost. @param {HostState} next */
  function showRows(next) {
    next.levels.forEach((level, number) => {
      const row = levelRow(level, number, next, () => send("open", {level: number})), old = rows.children[number]
      if (!old) return rows.append(row)
      old.className = row.className
      old.querySelector("button").setAttribute("aria-pressed", String(number === next.number))
      while (old.children.length > 1) old.lastChild.remove()
      old.append(...[...row.children].slice(1))
    })
  }
  return root
}
