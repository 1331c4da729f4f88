// A mask for a shaman of one's own, put together from its name, so that it always looks the same.

/**
 * palette.py counts in the same way, for the charts and the still pictures.
 * @param {string} name
 * @param {string[]} colors
 * @param {Record<string, string[]>} choices For each part, from art.json.
 */
export function ownMask(name, colors, {crest, eyes, paint, mouth}) {
  const number = [...name].reduce((sum, letter, place) => sum + (place + 1) * (letter.codePointAt(0) ?? 0), 0)
  /** @param {string[]} parts */
  const pick = (parts) => parts[number % parts.length]
  const trim = pick(colors)
  return {trim, wood: `color-mix(in srgb, ${trim} 45%, white)`, crest: pick(crest), eyes: pick(eyes), paint: pick(paint), mouth: pick(mouth)}
}
