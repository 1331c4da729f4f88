// Every effect and tune, as notes. A pitch is in semitones, with middle C at 60; `to` slides it.

const note = (wave, pitch, seconds, more) => ({wave, pitch, seconds, ...more})
const run = (wave, pitches, gap, seconds, loud = 1) =>
  pitches.map((pitch, n) => note(wave, pitch, seconds, {at: n * gap, loud}))

/** `seconds` is how long the next effect waits, which keeps it in time with the board. */
export const EFFECT_SCORES = {
  steps: {seconds: 0.36, notes: run("triangle", [67, 72, 69, 74], 0.075, 0.08, 0.7)},
  pop: {seconds: 0.3, notes: [note("sine", 72, 0.16, {to: 88})]},
  horn: {seconds: 0.4, notes: [
    ...run("square", [65, 65], 0.15, 0.2, 0.3), ...run("square", [69, 69], 0.15, 0.2, 0.3),
    note("sawtooth", 36, 0.6, {to: 52, at: 0.2, loud: 0.4}),
  ]},
  sparkle: {seconds: 0.25, notes: run("sine", [84, 88, 91, 96, 100], 0.05, 0.25, 0.6)},
  whoosh: {seconds: 0.22, notes: [note("noise", 68, 0.35, {to: 100, loud: 1.6})]},
  splash: {seconds: 0.2, notes: [note("noise", 104, 0.4, {to: 76}), ...run("sine", [79, 86, 82], 0.07, 0.08, 0.5)]},
  flick: {seconds: 0.1, notes: [note("noise", 100, 0.08, {loud: 1.4})]},
  riffle: {seconds: 0.3, notes: run("noise", [96, 98, 100, 102, 104, 106, 108], 0.04, 0.05)},
  clang: {seconds: 0.2, notes: run("triangle", [81, 87.4, 94.3], 0, 0.45, 0.4)},
  chime: {seconds: 0.3, notes: run("sine", [76, 81, 88], 0.09, 0.5, 0.7)},
  thud: {seconds: 0.2, notes: [note("sine", 55, 0.25, {to: 30, loud: 1.6}), note("noise", 70, 0.12)]},
  wobble: {seconds: 0.3, notes: run("triangle", [70, 66, 69, 65], 0.07, 0.12, 0.8)},
  fall: {seconds: 0.5, notes: [note("triangle", 72, 0.7, {to: 43})]},
  beep: {seconds: 0.2, notes: [note("square", 69, 0.25, {loud: 0.4})]},
  go: {seconds: 0.3, notes: [note("square", 81, 0.7, {loud: 0.4})]},
  won: {seconds: 1, notes: [
    ...run("triangle", [67, 72, 76, 79, 76], 0.11, 0.25),
    ...[72, 79, 84].map((pitch) => note("triangle", pitch, 1.1, {at: 0.6, loud: 0.6})),
  ]},
  lost: {seconds: 1, notes: [...run("triangle", [64, 62, 60], 0.22, 0.35), note("triangle", 59, 0.9, {to: 55, at: 0.66})]},
}

/** Eight steps a bar. The melody is in semitones above the key, with "." for a rest; each bar has a root. */
function tuneOf({seconds, key, wave, ring, roots, melody, drums}) {
  const steps = melody.trim().split(/[\s|]+/)
  function notesAt(step) {
    const sung = steps[step % steps.length], root = key - 24 + roots[Math.floor(step / 8) % roots.length]
    return [
      sung !== "." && note(wave, key + Number(sung), ring),
      step % 2 === 0 && note("triangle", root + (step % 4 ? 7 : 0), 2 * seconds, {loud: 1.1}),
      drums[step % 8] === "x" && note("noise", 112, 0.05, {loud: 0.5}),
      drums[step % 8] === "o" && note("sine", 52, 0.2, {to: 34, loud: 1.5}),
    ].filter(Boolean)
  }
  return {seconds, notesAt}
}

export const TUNES = {
  bouncy: tuneOf({
    seconds: 0.24, key: 72, wave: "triangle", ring: 0.4, drums: "o.x..xx.", roots: [0, -3, 5, 7, 0, -3, 7, 0, 5, 0, 2, 7, 5, 0, 7, 0],
    melody: `
      4 . 7 4 . 0 2 4 | 9 . 4 . 0 . . . | 5 . 9 5 . 0 2 5 | 7 . 2 . -1 . . .
      4 . 7 4 . 0 2 4 | 9 . 12 9 . 4 7 9 | 7 . 5 . 2 . -1 2 | 0 . . 7 0 . . .
      9 9 . 12 . 9 5 . | 7 7 . 12 . 7 4 . | 5 . 2 5 9 . 5 . | 7 . 11 . 14 . . .
      12 . 9 . 5 9 12 . | 7 . 4 . 0 4 7 . | 2 4 5 . 11 . 7 . | 12 . . . . . . .`,
  }),
  calm: tuneOf({
    seconds: 0.32, key: 69, wave: "sine", ring: 1.1, drums: "....x...", roots: [0, 5, -3, 7, 0, 5, 2, 7],
    melody: `
      7 . 11 . 14 . . 11 | 12 . . 9 . . 4 . | 4 . 7 . 12 . . 9 | 11 . . 7 . . . .
      16 . 14 . 11 . 7 . | 9 . . 12 . . 16 . | 14 . 9 . 5 . . 4 | 2 . . . 7 . . .`,
  }),
  drumming: tuneOf({
    seconds: 0.27, key: 69, wave: "triangle", ring: 0.7, drums: "o..o..x.", roots: [0, 0, 3, -2, 0, 5, -2, 0],
    melody: `
      0 . . 3 5 . 7 . | 10 7 . 5 7 . . . | 3 . . 7 10 . 7 . | 5 . 2 . -2 . . .
      12 . . 10 7 . 10 . | 12 . 8 . 5 . . . | 5 7 5 . 2 . -2 . | 0 . . . . . . .`,
  }),
}
