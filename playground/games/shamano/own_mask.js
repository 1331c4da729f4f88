// A mask for a shaman of one's own, put together from its name, so that it always looks the same.

const OWN_CRESTS = [
  "M-21-16L-27-40L-14-31L-11-47L-4-33L0-52L4-33L11-47L14-31L27-40L21-16z",  // spikes
  "M-20-14Q-36-26-26-48Q-24-32-8-24H8Q24-32 26-48Q36-26 20-14z",  // horns
  "M-24-14A25 31 0 1 1 24-14z",  // a halo
  "M-17-18Q-34-24-30-40Q-15-40-7-26Q-14-40 0-51Q14-40 7-26Q15-40 30-40Q34-24 17-18z",  // leaves
  "M-22-16V-38h8v8h8V-48H6V-30h8v-8h8V-16z",  // a tower
]
const OWN_EYES = ["M-16-4l6-4 6 4-6 4zM4-4l6-4 6 4-6 4z", "M-10-8a4 4 0 1 0 .01 0zM10-8a4 4 0 1 0 .01 0z", "M-16-2l12-4M16-2l-12-4"]
const OWN_PAINTS = ["M-17 9h8M-13 5v8M17 9h-8M13 5v8", "M-16 6l6 7M16 6l-6 7", "M-15 7v1M-10 11v1M15 7v1M10 11v1", "M-17 7q4 7 8 0M17 7q-4 7-8 0"]
const OWN_MOUTHS = ["M-7 20h14", "M-7 18q7 9 14 0z", "M-7 23l7-5 7 5"]

/**
 * palette.py counts in the same way, for the charts.
 * @param {string} name
 * @param {string[]} colors
 */
export function ownMask(name, colors) {
  const number = [...name].reduce((sum, letter, place) => sum + (place + 1) * (letter.codePointAt(0) ?? 0), 0)
  /** @param {string[]} parts */
  const pick = (parts) => parts[number % parts.length]
  const trim = pick(colors)
  return {trim, wood: `color-mix(in srgb, ${trim} 45%, white)`, crest: pick(OWN_CRESTS), eyes: pick(OWN_EYES), paint: pick(OWN_PAINTS), mouth: pick(OWN_MOUTHS)}
}
