// Drawn here because icon fonts do not load in an offline notebook.
import {h, s} from "./part.js"

const ICONS = {
  first: "M6 5v14M18 5l-9 7 9 7z",
  back: "M15 5l-7 7 7 7",
  up: "M5 15l7-7 7 7",
  forward: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l9 7-9 7z",
  play: "M7 4.5l12 7.5-12 7.5z",
  pause: "M8 5v14M16 5v14",
  undo: "M8 5L3 10l5 5M3 10h11a5.5 5.5 0 0 1 0 11h-3",
  redo: "M16 5l5 5-5 5M21 10H10a5.5 5.5 0 0 0 0 11h3",
  reset: "M4 4v6h6M4.5 10A8 8 0 1 1 5 16",
  dice: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
  download: "M12 4v11M7 10l5 5 5-5M5 20h14",
  upload: "M12 15V4M7 9l5-5 5 5M5 20h14",
  link: "M9 15l6-6M11 6l1.5-1.5a4.5 4.5 0 0 1 7 7L18 13M13 18l-1.5 1.5a4.5 4.5 0 0 1-7-7L6 11",
  projector: "M3 4h18M5 4v11h14V4M12 15v3M8 21l4-3 4 3",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6.5a6 5.5 0 0 1 12 0C18 12 15 13 15 15z",
  why: "M8.5 8.5a3.5 3.5 0 1 1 5.5 3c-1.5 1-2 1.5-2 3M12 19h.1",
  step: "M4 12h12M11 7l5 5-5 5M20 5v14",
  look: "M10.5 4a6.5 6.5 0 1 0 .1 0zM15.5 15.5L21 21",
  swap: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
  wand: "M4 20L15 9M17 3v3M21 7h-3M20 3l-1.5 2M11 4l1 2M20 13l-2-1",
  unlock: "M6 11h12v9H6zM9 11V7a3.5 3.5 0 0 1 7-.5",
  close: "M6 6l12 12M18 6L6 18",
  music: "M9 18V6l11-2v12M9 18a2.5 2.5 0 1 1-5 0a2.5 2.5 0 0 1 5 0zM20 16a2.5 2.5 0 1 1-5 0a2.5 2.5 0 0 1 5 0z",
  effects: "M3 9v6h4l5 4V5L7 9zM16 9a4 4 0 0 1 0 6M19 6a8.5 8.5 0 0 1 0 12",
  lock: "M6 11h12v9H6zM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11",
  flag: "M5 21V4M5 5c5-3 9 3 15 0v9c-6 3-10-3-15 0",
  cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5M12 15v5M8 20h8",
  sliders: "M4 6h16M4 12h16M4 18h16M9 3.5v5M16 9.5v5M8 15.5v5",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  tiles: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 17h6M17 14v6",
  film: "M3 5h18v14H3zM10 9l5 3-5 3z",
  bolt: "M14 2L5 14h6l-1 8 9-12h-6z",
  star: "M12 2.5l2.9 6.2 6.6.8-4.9 4.6 1.3 6.7-5.9-3.3-5.9 3.3 1.3-6.7L2.5 9.5l6.6-.8z",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  fork: "M3 7h18M6 7c5 0 3 10 9 10h6",
  picture: "M3 5h18v14H3zM3 16l5-5 4 4 3-3 6 5M16 9h.1",
  clock: "M12 3a9 9 0 1 0 .1 0zM12 7v5l3.5 2",
  check: "M5 13l5 5 9-12",
}

export const icon = (name) =>
  s("svg", {class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true"}, s("path", {d: ICONS[name]}))

export const button = (name, label, attributes) =>
  h("button", {type: "button", ...attributes}, icon(name), h("span", {}, label))

export const iconButton = (name, label, attributes) =>
  h("button", {type: "button", class: "bare", "aria-label": label, title: label, ...attributes}, icon(name))
