// Changes channel when the game on screen is over or has gone quiet.

const ASK_EVERY_MS = 5000;
const showing = document.querySelector("[data-showing]").dataset.showing;

async function changeIfBetter() {
  try {
    const { attempt } = await (await fetch(`/tv/next/?showing=${showing}`)).json();
    // Only after an answer: a screen on a wall must never be left on the browser's error page.
    if ((attempt ?? "") !== showing) location.replace(`/tv/?showing=${attempt ?? ""}`);
  } catch {
    // The server is away. The next turn asks again.
  }
}

setInterval(changeIfBetter, ASK_EVERY_MS);
