// What a finished game's panel says beside its verdict.

import { showPar } from "../analysis/par.js";
import { $ } from "./table-view.js";

export async function showResult(attempt) {
  $("review").href = `/review/${attempt.id}/`;
  $("replay").href = `/replay/${attempt.id}/`;
  showPar(attempt.id);
  if (!attempt.challenge) return;
  // The link to the boards is there whether or not this succeeds.
  const response = await fetch(`/results/${attempt.id}/`).catch(() => null);
  if (response?.ok) $("result-details").innerHTML = await response.text(); // Escaped by its template.
}
