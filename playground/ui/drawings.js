// The symbols of a game's pieces.svg, from which Python draws its still pictures too.

/**
 * `drawings(file)("car", {fill: "red"})` is the inside of the symbol "car", with each `{fill}` filled in.
 * @param {string} file
 * @returns {(name: string, values?: Record<string, string | number>) => string}
 */
export function drawings(file) {
  const symbols = new Map([...file.matchAll(/<symbol id="([^"]+)">(.*?)<\/symbol>/gs)].map(([, name, inside]) => [name, inside.replace(/\n */g, "")]))
  return (name, values = {}) => symbols.get(name)?.replace(/\{(\w+)\}/g, (_, key) => String(values[key])) ?? ""
}

/** The elements that SVG text stands for. @param {string} markup */
export function elementsOf(markup) {
  const group = document.createElementNS("http://www.w3.org/2000/svg", "g")
  group.innerHTML = markup
  return [...group.children]
}

/** Somebody's text, fit to fill in. @param {string} text */
export const asMarkup = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`)
