// Fills in the result panel of a finished game: its links, par and ranks.

import { showPar } from "../analysis/par.js";
import { $ } from "./table-view.js";

export async function showResult(attempt) {
  $("review").href = `/review/${attempt.id}/`;
  $("replay").href = `/replay/${attempt.id}/`;
  showPar(attempt.id);
  if (!attempt.challenge) return;
  // A failure is ignored, since the panel already links to the leaderboards.
  const response = await fetch(`/results/${attempt.id}/`).catch(() => null);
  // The server's template has escaped this.
  if (response?.ok) $("result-details").innerHTML = await response.text();
}
