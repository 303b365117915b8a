// The page on which a challenge is played.

import { api, retryUntilAnswered } from "../lib/api.js";
import { text } from "../lib/text.js";
import { PlayerTable } from "./player-table.js";
import { $, page, prompt } from "./table-view.js";

// Requesting the attempt starts its clock, so the table is set up first.
const table = new PlayerTable();
table.onLoad = (attempt) => {
  $("ranked").hidden = !attempt.ranked;
  $("undo-costs").hidden = !attempt.ranked || attempt.no_undo;
  $("unranked").hidden = attempt.ranked;
  if ($("no-advice")) $("no-advice").hidden = attempt.ranked;
};
prompt(text.dealing);

async function start() {
  const attempt = await retryUntilAnswered(
    () =>
      page.attempt
        ? api.get(`/attempts/${page.attempt}`)
        : api.post(`/challenges/${page.challenge}/attempts?only_ranked=${$("ranked").dataset.promised}`),
    (error) => table.showError(error.message),
  );
  table.loadAttempt(attempt);
}

// Nor does the clock start on a page that has lost its styles or translations, and will reload.
if ($("load-failure").hidden) start().catch((error) => table.showError(error.message));
