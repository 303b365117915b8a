// What every page does for offline play: it says who is signed in, and installs the service worker.

export const SAVED_GAME = "practice:";
const PAUSE_MS = 5000;

/** When a player signs out, or another signs in, the games saved on this device are deleted. */
export function setPlayer(id) {
  try {
    const last = localStorage.getItem("player");
    if (last && last !== String(id)) {
      for (const key of Object.keys(localStorage)) if (key.startsWith(SAVED_GAME)) localStorage.removeItem(key);
    }
    localStorage.setItem("player", id);
  } catch {
    // The browser forbids storage, so it holds no games.
  }
}

// The masthead links to the player's profile. A page from the history may be older than the last sign-in.
const account = document.querySelector("nav.account");
if (account && performance.getEntriesByType("navigation")[0]?.type !== "back_forward") {
  setPlayer(account.querySelector(".name")?.pathname.match(/\d+/)[0] ?? "");
}

const worker = document.querySelector('meta[name="service-worker"]')?.content;

/** If this fails, as it does with no network, the next page tries again. */
export function install() {
  // A site on plain HTTP gets no `serviceWorker`.
  if (worker) navigator.serviceWorker?.register(worker, { scope: "/", updateViaCache: "all" }).catch(() => {});
}

/** The downloads keep out of the way of someone who goes straight to a game, until it is over. */
function installWhenIdle() {
  if (document.querySelector("#table:not(.over)")) setTimeout(installWhenIdle, PAUSE_MS);
  else install();
}
setTimeout(installWhenIdle, navigator.serviceWorker?.controller ? 0 : PAUSE_MS);
addEventListener("appinstalled", install);
