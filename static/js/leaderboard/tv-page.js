// The TV page, which switches to another game when the one on screen is over or idle.

const POLL_INTERVAL_MS = 5000;
const showing = document.querySelector("[data-showing]").dataset.showing;

async function switchGameIfNeeded() {
  try {
    const { attempt } = await (await fetch(`/tv/next/?showing=${showing}`)).json();
    // Navigate only after a reply, so that an unattended screen never lands on a browser error
    // page.
    if ((attempt ?? "") !== showing) location.replace(`/tv/?showing=${attempt ?? ""}`);
  } catch {
    // The server is unreachable, and the next poll will try again.
  }
}

setInterval(switchGameIfNeeded, POLL_INTERVAL_MS);
