import { api, persist } from "../lib/api.js";
import { text } from "../lib/text.js";
import { PlayerTable } from "./player-table.js";
import { $, page, prompt } from "./table-view.js";

// Asking for the cards starts the clock, so it comes last, when the table is ready to show them.
const table = new PlayerTable();
prompt(text.dealing);
try {
  const attempt = await persist(
    () =>
      page.attempt
        ? api.get(`/attempts/${page.attempt}`)
        : api.post(`/challenges/${page.challenge}/attempts`),
    (error) => table.complain(error.message),
  );
  $("ranked").hidden = !attempt.ranked;
  $("undo-costs").hidden = !attempt.ranked || attempt.no_undo;
  $("unranked").hidden = attempt.ranked;
  if ($("no-advice")) $("no-advice").hidden = attempt.ranked;
  table.sit(attempt);
} catch (error) {
  table.complain(error.message);
}
