// A double click acts once, on every part. Its second half would repeat a move, or land on whatever the first brought up.

/** What may be clicked in quick succession: fields, and any control marked `data-repeats`, such as Next step. */
const REPEATING = "input, select, textarea, label, [data-repeats]"
const PART_CLASS = ".playground-part"  // given in part.py
const DOUBLE_CLICK_MS = 500, DOUBLE_CLICK_PX = 24

/** @param {EventTarget[]} path @param {string} selector */
const passesThrough = (path, selector) => path.some((each) => each instanceof Element && each.matches(selector))

/** Call it once for a page. Clicks outside our parts, as on a notebook's own buttons, are left alone. */
export function dropSecondClicks() {
  /** @type {{click: MouseEvent, path: EventTarget[]} | undefined} The last click that acted. */
  let first

  /** The browser counts on while somebody clicks steadily, so from the third on, time decides. @param {MouseEvent} click @param {MouseEvent} before */
  const doubles = (click, before) => Math.hypot(click.x - before.x, click.y - before.y) < DOUBLE_CLICK_PX
    && (click.detail === 2 || (click.detail > 2 && click.timeStamp - before.timeStamp < DOUBLE_CLICK_MS))

  addEventListener("click", (click) => {
    const path = click.composedPath()
    const repeats = first && passesThrough(first.path, REPEATING) && passesThrough(path, REPEATING)
    if (first && doubles(click, first.click) && !repeats && passesThrough(path, PART_CLASS)) {
      click.preventDefault()
      click.stopPropagation()
    } else if (click.detail) first = {click, path}
  }, true)
}
