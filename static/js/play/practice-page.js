// The practice page, which deals games from a seed, a layout or the example.

import { api, retryUntilAnswered } from "../lib/api.js";
import { text } from "../lib/text.js";
import { PlayerTable } from "./player-table.js";
import { $, page, setText } from "./table-view.js";

const table = new PlayerTable();

function loadAttempt(attempt) {
  table.loadAttempt(attempt);
  const origin = attempt.seed === null ? text.example : attempt.layout ? text.layout : text.seed(attempt.seed);
  setText("origin", attempt.private ? `${origin} · ${text.privately}` : origin);
}

/** Offer a way back to a game with moves. Resign one with none, so that it leaves the live list. */
async function setAside(game) {
  if (game.position.seq === 0) return game.act({ type: "resign" });
  await game.whenSaved();
  Object.assign($("unfinished"), { href: `/play/${game.attempt.id}/`, hidden: false });
}

async function deal(request) {
  await api.becomeGuest();
  const attempt = await api.post("/practice", { ...request, private: $("private").checked });
  if (table.game?.isPlaying) await setAside(table.game);
  $("seed").value = ""; // With the seed cleared, the next click deals a new game.
  if (attempt.game === page.game) loadAttempt(attempt);
  else {
    await table.game?.whenSaved();
    location.assign(`/play/${attempt.id}/`);
  }
}

// Requests run one at a time, so that a double click cannot create two guests.
let queue = Promise.resolve();
function enqueue(task) {
  queue = queue.then(task).catch((error) => table.showError(error.message));
}

$("dealer").addEventListener("submit", (event) => {
  event.preventDefault();
  const seed = $("seed").value.trim() || null;
  enqueue(() => deal({ game: page.game, seed }));
});
$("layout-form").addEventListener("submit", (event) => {
  if (event.submitter?.formMethod === "dialog") return;
  event.preventDefault();
  enqueue(async () => {
    try {
      await deal({ game: page.game, layout: $("layout").value });
      setText("layout-error", "");
      $("layout-dialog").close();
    } catch (error) {
      setText("layout-error", error.message);
    }
  });
});
for (const button of document.querySelectorAll("[data-example]")) {
  button.addEventListener("click", () => {
    enqueue(() => deal({ game: button.dataset.example, example: true }));
  });
}
$("dealer").querySelector("fieldset").disabled = false;

if (page.attempt) {
  const fetchAttempt = () => api.get(`/attempts/${page.attempt}`);
  enqueue(async () => loadAttempt(await retryUntilAnswered(fetchAttempt, (error) => table.showError(error.message))));
}
