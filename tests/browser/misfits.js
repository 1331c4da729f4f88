// What is too wide for its place, and text that only a programmer should see.
() => {
  const all = (root) => [...root.querySelectorAll("*")].flatMap((each) => [each, ...each.shadowRoot ? all(each.shadowRoot) : []])
  const shown = all(document).filter((each) => each instanceof HTMLElement && each.checkVisibility({visibilityProperty: true}))
  const wide = (each) => each.scrollWidth > each.clientWidth + 1
  const scrolls = (each) => each.matches(".frame, .front, .room, .lab, .main, section, html") && wide(each)
  const spills = (each) => each.matches("button:not(.card, .pile), h1, summary") && each.clientWidth > 1 && wide(each)
  const cut = (each) => (each.matches(".bar label input") ? each.value.length <= 6 : each.matches(".now p > *") && innerWidth < 520) && wide(each)
  const texts = shown.filter((each) => !each.matches("style, script, code, pre, .code *") && !each.children.length)
  return [
    ...shown.filter((each) => scrolls(each) || spills(each) || cut(each)).map((each) => `too wide: ${each.outerHTML.slice(0, 120)}`),
    ...texts.map((each) => each.textContent).filter((text) => /\b[a-z]+_[a-z]+\b|Traceback|undefined|NaN|\[object/.test(text)),
  ]
}
