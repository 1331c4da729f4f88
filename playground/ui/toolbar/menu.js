// The way to the app's other pages. Its styles are in menu.css.
import {h} from "../part.js"
import {themeSwitch} from "../theme.js"

/** `links` holds titles by address. A notebook has none, and gets no menu. */
export function pageMenu(links) {
  const pages = Object.entries(links)
  const summary = h("summary", {class: "button"}, "Go to")
  const menu = h("details", {
    class: "menu", hidden: !pages.length,
    onkeydown: (event) => { if (event.key === "Escape" && menu.open) { menu.open = false; summary.focus() } },
  }, summary, h("nav", {"aria-label": "Other pages"}, pages.map(([href, title]) => h("a", {href}, title)), themeSwitch()))
  const closeFromOutside = (event) => { if (!event.composedPath().includes(menu)) menu.open = false }
  if (pages.length) for (const name of ["pointerdown", "focusin"]) document.addEventListener(name, closeFromOutside)
  return menu
}
