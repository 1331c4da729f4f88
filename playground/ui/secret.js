// The secret that names this browser's profile. The server keeps only its hash.

const SECRET = "playground.secret"

export const hasSecret = () => /^[0-9a-f]{64}$/.test(localStorage.getItem(SECRET))

/** Made on first use. Throws if local storage is blocked. */
export function secret() {
  if (!hasSecret()) {
    const bytes = crypto.getRandomValues(new Uint8Array(32))
    adoptSecret([...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join(""))
  }
  return localStorage.getItem(SECRET)
}

export const adoptSecret = (other) => localStorage.setItem(SECRET, other)

/** When another tab has brought in another profile. */
export const onNewSecret = (then) => addEventListener("storage", ({key}) => key === SECRET && then())
