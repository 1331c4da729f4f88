// A quiz's score. Only the first answer to each question counts, however often it is tried or gone back to.

export function quizScore() {
  /** @type {Set<unknown>} */
  const answered = new Set()
  let right = 0, streak = 0

  /** @param {string | number} question @param {boolean} correct */
  function mark(question, correct) {
    if (answered.has(question)) return
    answered.add(question)
    right += Number(correct)
    streak = correct ? streak + 1 : 0
  }

  const text = () => answered.size ? `${right} of ${answered.size} right${streak > 2 ? `, ${streak} in a row` : ""}` : ""
  return {mark, text}
}
