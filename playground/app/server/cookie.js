// The copy of the profile's secret that outlasts Safari's clearing of local storage. See cookie.py.
import {adoptSecret, hasSecret, secret} from "../../ui/secret.js"

/**
 * Brings the secret back from the cookie if local storage has lost it, and then renews the cookie.
 * @returns {Promise<void>}
 */
export async function syncCookie() {
  if (!document.querySelector('meta[name="playground-cookie"]')) return
  const address = location.pathname.replace(/\/?$/, "/profile")
  try {
    if (!hasSecret()) {
      const response = await fetch(address)
      if (!response.ok) return
      const kept = await response.text()
      if (kept && !hasSecret()) adoptSecret(kept)
    }
    fetch(address, {method: "PUT", body: secret(), keepalive: true}).catch(() => {})
  } catch {
    // Storage is blocked or the server is away, and the page says either.
  }
}
