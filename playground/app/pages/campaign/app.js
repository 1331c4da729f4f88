// The campaign's page: which screen and popup are up. It asks and draws; the server decides everything.
import {connect, h, sender} from "../../../ui/part.js"
import {iconButton} from "../../../ui/icons.js"
import {onNewSecret} from "../../../ui/secret.js"
import {town} from "./screens/town.js"
import {staminaMeter} from "./screens/pieces.js"
import {levelsScreen, menuScreen, moreScreen} from "./screens/menu.js"
import {challengeScreen, matchScreen} from "./screens/match.js"
import {leaderboardScreen} from "./screens/leaderboard.js"
import {settingsScreen} from "./screens/settings.js"
import {gameScreen} from "./screens/game.js"
import {leavingPopup, popups, staminaPopup} from "./screens/popups.js"
import {adPopup} from "./screens/ad.js"

const SCREENS = {
  menu: menuScreen, levels: levelsScreen, pk: matchScreen, game: gameScreen, challenge: challengeScreen,
  settings: settingsScreen, leaderboard: leaderboardScreen, more: moreScreen,
}
const NOTICE_MS = 7000

/**
 * A screen or a popup is a function of `app` that returns its `element`, and may have `update()` for each state
 * and `hear(message)` for the server's answers.
 */
export function render({model}) {
  const app = {fixed: JSON.parse(model.fixed), state: null, send: sender(model), go, start, open, refresh, focus: () => screen.focus?.()}
  let screen, place, asked, timer, noticeTimer, online = true
  let giveUpThen  // where to go once the server has ended the race

  const heading = h("h1", {class: "grow", tabindex: -1})
  const back = iconButton("back", "Back to the menu", {class: "candy round", onclick: () => go("menu")})
  const meter = staminaMeter(app, () => open(staminaPopup))
  const main = h("div", {class: "main"})
  const notice = h("p", {class: "notice", role: "alert", popover: "manual"})
  const popup = popups(app)
  const root = h("div", {class: "app"}, town(),
    app.fixed.unsaved && h("p", {class: "unsaved", role: "status"}, `Nothing is being saved. ${app.fixed.unsaved}`),
    h("header", {class: "row"}, back, heading, meter.element, h("div", {class: "speaker"}, model.get_child("sound"))),
    main, popup.element, notice)

  // The screen is in the address, so that a reload and a phone's Back button both work.
  function go(name) {
    if (location.hash !== `#${name}`) history.pushState(null, "", `#${name}`)
    route()
  }

  function route() {
    const {round} = app.state, playing = round && !round.result
    const allowed = {game: round, challenge: app.fixed.challenge}
    let name = location.hash.slice(1) || (app.fixed.challenge ? "challenge" : playing ? "game" : "menu")
    if (!Object.hasOwn(SCREENS, name) || (name in allowed && !allowed[name])) name = "menu"
    asked = null
    if (playing && round.rival && name !== "game") {  // a race cannot be paused
      const wanted = name
      const leave = () => { giveUpThen = wanted; app.send("give_up", {round_id: round.id}) }
      if (place === "game") asked = (app) => leavingPopup(app, leave)
      name = "game"
    }
    history.replaceState(null, "", `#${name}`)
    if (name !== place) enter(name)
    refresh()
  }

  function enter(name) {
    const first = !place
    place = root.dataset.screen = name
    screen = SCREENS[name](app)
    main.replaceChildren(screen.element)
    main.scrollTop = 0
    back.hidden = name === "menu"
    refresh()
    if (screen.focus) requestAnimationFrame(screen.focus)
    else if (!first) heading.focus()
    if (name === "leaderboard") look()
  }

  /** Put up a popup of the player's own asking, or with nothing, take it down. */
  function open(make) {
    asked = make
    refresh()
  }

  function refresh() {
    screen.update?.()
    heading.textContent = screen.title
    meter.update()
    popup.show(app.state.ad ? adPopup : asked ?? screen.popup?.(), app.state.ad?.number)
  }

  /** Start a game, once any that is open has been given up and there is stamina for it. */
  function start(action, details = {}, {free, sure} = {}) {
    const {round, stamina} = app.state
    const again = () => start(action, details, {free, sure: true})
    if (round && !round.result && !sure) open((app) => leavingPopup(app, again))
    else if (!stamina.points && !free) open((app) => staminaPopup(app, again))
    else app.send(action, {...details, after: round?.id ?? null})
  }

  function look() {
    lookIn(1)
    if (online && !document.hidden) app.send("look", {leaderboard: place === "leaderboard"})
  }

  function lookIn(seconds) {
    clearTimeout(timer)
    timer = setTimeout(look, 1000 * seconds + 15)
  }

  addEventListener("popstate", route)
  document.addEventListener("visibilitychange", look)
  model.document.on_event("connection_lost", () => { online = false; popup.show(null) })
  onNewSecret(() => location.reload())

  model.on("msg:custom", (message) => {
    screen.hear?.(message)
    if (!message.notice) return
    notice.textContent = message.notice
    notice.togglePopover(true)
    clearTimeout(noticeTimer)
    noticeTimer = setTimeout(() => notice.togglePopover(false), NOTICE_MS)
  })

  // A dialog can open only once it is on the page.
  model.on("after_render", () => app.state || connect(model, (state) => {
    const before = app.state
    app.state = state
    app.heardAt = performance.now()
    lookIn(state.wake)
    if (!before) return route()
    if (state.round && state.round.id !== before.round?.id) {
      place = giveUpThen = null
      return go("game")
    }
    if (state.round?.result && !before.round.result) {
      asked = null
      if (giveUpThen) return go(giveUpThen)
    }
    refresh()
  }))
  return root
}
