// Fills in the result panel of a finished game: its links, par, ranks and next step.

import { showPar } from "../analysis/par.js";
import { api, retryUntilAnswered } from "../lib/api.js";
import { _, ngettext } from "../lib/i18n.js";
import { text } from "../lib/text.js";
import { $, setText } from "./table-view.js";

let shown = null;

/** A win's verdict has its moves and time. Any other result takes them from the hidden scoreboard. */
function showProgress() {
  const bar = $("reached-bar");
  bar.value = $("progress").textContent;
  const inOrder = _("%(progress)s of %(cards)s in order", { progress: bar.value, cards: bar.max });
  const moves = ngettext("%(count)s move", "%(count)s moves", Number($("moves").textContent));
  setText("reached", [inOrder, moves, $("clock").textContent].join(" · "));
}

export async function showResult(attempt, state) {
  const details = $("result-details");
  if (shown !== attempt.id) details.replaceChildren();
  shown = attempt.id;
  $("review").href = `/review/${attempt.id}/`;
  showProgress();
  if (state.isLocal) return; // The game ended offline.
  showPar(attempt.id);
  // A practice game has no ranks, so nothing is missed if its details do not come.
  const showFailure = ({ message }) => attempt.challenge && setText("result-details", text.noRanks(message));
  try {
    const html = await retryUntilAnswered(() => api.html(`/results/${attempt.id}/`), showFailure);
    if (shown === attempt.id) details.innerHTML = html;
  } catch (error) {
    showFailure(error);
  }
  $("again")?.toggleAttribute("hidden", Boolean(details.querySelector("[data-restart]")));
}
