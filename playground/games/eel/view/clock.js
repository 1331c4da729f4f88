// The seconds that a move took: only those spent on the board, with the page in view.

export class Clock {
  #banked = 0
  #since = null
  #attended = true
  #started = false  // reading a new board before the first move is free

  constructor() {
    document.addEventListener("visibilitychange", () => this.#settle())
  }

  attend(on) {
    this.#attended = on
    this.#settle()
  }

  restart(started) {
    this.#started = started
    this.#banked = 0
    this.#since = null
    this.#settle()
  }

  take() {
    this.#settle()
    const seconds = this.#banked / 1000
    this.restart(true)
    return seconds
  }

  #settle() {
    if (this.#since !== null) this.#banked += performance.now() - this.#since
    this.#since = this.#started && this.#attended && !document.hidden ? performance.now() : null
  }
}
