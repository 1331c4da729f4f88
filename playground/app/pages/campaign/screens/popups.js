// The one dialog, and the small popups that go in it.
import {h} from "../../../../ui/part.js"
import {icon, iconButton} from "../../../../ui/icons.js"
import {candy, copyable, forAnAd, forStamina, minutes, redrawn, roundTitle, signed, ticking} from "./pieces.js"

const SUDDEN_MS = 450

/**
 * A popup has a `title`, a `tint`, `content` and `escape()`. With `closable`, a button does the same as Escape.
 * One that is `sudden` takes no taps at first: they were meant for the board, and might hit Give up.
 */
export function popups(app) {
  let shown, maker, edition
  const escape = (event) => { event.preventDefault(); shown?.escape() }
  const element = h("dialog", {
    "aria-labelledby": "popup-title", oncancel: escape,
    onkeydown: (event) => event.key === "Escape" && escape(event),
    onclose: () => shown && !element.open && element.showModal(),  // a phone's Back button can force it shut
  })

  function show(make, number) {
    if ((make || null) !== maker || number !== edition) {
      [maker, edition] = [make || null, number]
      shown = make && make(app)
      element.close()
      element.replaceChildren()
      if (!shown) return app.focus()
      const body = h("div", {class: "body"}, shown.content)
      element.append(h("div", {class: "behind"}, shown.behind), h("div", {class: `popup ${shown.tint}`},
        h("h2", {id: "popup-title"}, shown.title), body,
        shown.closable && iconButton("close", shown.closable, {class: "candy round shut", onclick: shown.escape})))
      if (shown.sudden) body.animate({pointerEvents: ["none", "none"]}, SUDDEN_MS)
      shown.update?.()
      element.showModal()
    }
    shown?.update?.()
  }
  return {element, show}
}

export function leavingPopup(app, leave) {
  const {round} = app.state
  const stay = () => app.open(null)
  return {
    title: round.rival ? "Leave the race?" : `Give up ${roundTitle(round).toLowerCase()}?`, tint: "orange", escape: stay,
    content: [
      h("p", {}, round.rival ? `Walking away counts as a loss (${signed(app.fixed.points.loss)} points).`
        : "You have a game going, and starting another ends it."),
      candy("green large", "play", "Keep playing", () => app.go("game")),
      candy("", "flag", "Give up", leave),
    ],
  }
}

/** `play` starts the game that was wanted when there was none. */
export function staminaPopup(app, play) {
  const next = h("b")
  const state = redrawn(h("div", {class: "body"}), () => app.state.stamina.points, (points) => {
    const {most} = app.state.stamina
    return [
      h("span", {class: "bolts", role: "img", "aria-label": `${points} of ${most}`},
        Array.from({length: most}, (_, n) => h("span", {class: n < points && "earned"}, icon("bolt")))),
      h("p", {}, next),
      h("p", {class: "faint"}, `A game costs 1. One comes back every ${app.fixed.recovery / 60} minutes, even while you are away.`),
      play && points > 0 && forStamina(candy("green large", "play", "Play", play)),
      points < most && forAnAd(candy(points ? "" : "green large", "bolt", "Get 1 now", () => app.send("stamina"))),
    ]
  })
  const tick = ticking(app, next, (since) => {
    const {points, next: seconds} = app.state.stamina
    next.textContent = seconds === null ? "Your stamina is full."
      : `${points ? "" : "You are out of stamina. "}Next in ${minutes(Math.ceil(Math.max(0, seconds - since)))}`
  })
  return {title: "Stamina", tint: "blue", closable: "Close", escape: () => app.open(null), content: state.element, update() { state.update(); tick() }}
}

export function sharePopup(app) {
  const {round} = app.state, address = `${location.origin}${location.pathname}?page=campaign`
  const offered = round?.result && !app.fixed.unsaved
  return {
    title: "Share", tint: "blue", closable: "Close", escape: () => app.open(null),
    content: [
      h("section", {}, h("h3", {}, "Challenge a friend"),
        h("p", {class: "faint"}, offered ? `They get the very deal of your last game (${roundTitle(round)}), and see your name and how you did.`
          : "Once a game is over, you can send its deal to a friend."),
        offered && copyable("Link to the challenge", `${address}&challenge=${round.id}`)),
      h("section", {}, h("h3", {}, "Share the game"), h("p", {class: "faint"}, "They start with a profile of their own."),
        copyable("Link to the game", address)),
    ],
  }
}
