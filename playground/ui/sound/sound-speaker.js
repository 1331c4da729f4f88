// Plays the scores with Web Audio.
import {EFFECT_SCORES, TUNES} from "./sound-scores.js"

const VOLUME = {music: 0.09, effects: 0.3}
const AHEAD_SECONDS = 0.3  // how far music is scheduled, so that a busy page does not make it stumble

class Speaker {
  #audio
  #noise
  #playing  // {owner, timer}
  #lastHeard = {}

  /** Only after a gesture: before one, browsers refuse and log a warning. */
  open() {
    if (!this.#audio && window.AudioContext) {
      this.#audio = new AudioContext()
      this.#noise = this.#audio.createBuffer(1, this.#audio.sampleRate, this.#audio.sampleRate)
      this.#noise.copyToChannel(this.#noise.getChannelData(0).map(() => 2 * Math.random() - 1), 0)
    }
    // Safari says "interrupted" after a call or a locked screen.
    if (["suspended", "interrupted"].includes(this.#audio?.state)) this.#audio.resume().catch(() => {})
  }

  /** One after another. One that has only just been heard is left out, or a hurrying bot would roar. */
  effects(names) {
    if (!this.#audio || document.hidden) return
    let time = this.#audio.currentTime
    for (const name of names) {
      const {seconds, notes} = EFFECT_SCORES[name]
      if (!(Math.abs(time - this.#lastHeard[name]) < 0.08)) {
        this.#lastHeard[name] = time
        for (const note of notes) this.#sound(note, time, VOLUME.effects)
      }
      time += seconds
    }
  }

  /** One tune at a time, until its owner stops it or leaves the page. */
  music(owner, name) {
    const mine = this.#playing?.owner === owner
    if (!name && mine) {
      clearInterval(this.#playing.timer)
      this.#playing = null
    }
    if (!name || this.#playing || !this.#audio) return
    const tune = TUNES[name] ?? TUNES.bouncy
    let step = 0, time = 0
    const schedule = () => {
      if (!owner.isConnected) return this.music(owner, false)
      if (document.hidden) return
      time = Math.max(time, this.#audio.currentTime + 0.03)
      for (; time < this.#audio.currentTime + AHEAD_SECONDS; time += tune.seconds) {
        for (const note of tune.notesAt(step++)) this.#sound(note, time, VOLUME.music)
      }
    }
    this.#playing = {owner, timer: setInterval(schedule, 80)}
  }

  #sound({wave, pitch, to = pitch, at = 0, seconds, loud = 1}, time, volume) {
    const audio = this.#audio, start = time + at, end = start + seconds
    const noisy = wave === "noise"
    const source = noisy ? new AudioBufferSourceNode(audio, {buffer: this.#noise}) : new OscillatorNode(audio, {type: wave})
    const filter = new BiquadFilterNode(audio, noisy ? {type: "bandpass"} : {type: "lowpass", frequency: 2600})
    const hertz = (semitone) => 440 * 2 ** ((semitone - 69) / 12)
    const tuned = noisy ? filter : source
    tuned.frequency.setValueAtTime(hertz(pitch), start).exponentialRampToValueAtTime(hertz(to), end)
    const envelope = new GainNode(audio, {gain: 0})
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume * loud, start + 0.008)
      .exponentialRampToValueAtTime(0.001, end)
    source.connect(filter).connect(envelope).connect(audio.destination)
    source.start(start)
    source.stop(end)
  }
}

// A notebook page may hold many dashboards, each with its own copy of this script.
export const speaker = window[Symbol.for("playground.speaker")] ??= new Speaker()
