// Light or dark. It follows the system until a visitor chooses; page.html applies a choice before anything is drawn.
import {h} from "./part.js"

export function themeSwitch() {
  const page = document.documentElement.style
  const dark = () => (page.getPropertyValue("--scheme") || (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark"
  function turn() {
    const scheme = dark() ? "light" : "dark"
    page.setProperty("--scheme", scheme)
    try { localStorage.setItem("playground.scheme", scheme) } catch { /* then it lasts for this page */ }
  }
  return h("button", {class: "theme", onclick: turn}, "Light or dark")
}
