import { api, persist } from "../lib/api.js";
import { text } from "../lib/text.js";
import { PlayerTable } from "./player-table.js";
import { $, page, setText } from "./table-view.js";

const table = new PlayerTable();

function sit(attempt) {
  table.sit(attempt);
  const origin = attempt.seed === null ? text.example : attempt.layout ? text.layout : text.seed(attempt.seed);
  setText("origin", attempt.private ? `${origin} · ${text.privately}` : origin);
}

async function deal(request) {
  await api.becomeGuest();
  const attempt = await api.post("/practice", { ...request, private: $("private").checked });
  // A deal passed over without a move leaves the live list. One with moves can be resumed.
  if (table.game?.isPlaying && table.game.position.seq === 0) {
    table.game.act({ type: "resign" });
  }
  $("seed").value = ""; // So that the next press lays out a new deal.
  if (attempt.game === page.game) sit(attempt);
  else {
    await table.game?.settled();
    location.assign(`/play/${attempt.id}/`);
  }
}

// One at a time, so that a double click cannot make two guests.
let queue = Promise.resolve();
function inTurn(task) {
  queue = queue.then(task).catch((error) => table.complain(error.message));
}

$("dealer").addEventListener("submit", (event) => {
  event.preventDefault();
  const seed = $("seed").value.trim() || null;
  inTurn(() => deal({ game: page.game, seed }));
});
$("layout-form").addEventListener("submit", (event) => {
  if (event.submitter?.formMethod === "dialog") return;
  event.preventDefault();
  inTurn(async () => {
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
    inTurn(() => deal({ game: button.dataset.example, example: true }));
  });
}
$("dealer").querySelector("fieldset").disabled = false;

if (page.attempt) {
  const fetchAttempt = () => api.get(`/attempts/${page.attempt}`);
  inTurn(async () => sit(await persist(fetchAttempt, (error) => table.complain(error.message))));
}
