// Fills in the result panel of a finished game: its links, par and ranks.

import { showPar } from "../analysis/par.js";
import { api, retryUntilAnswered } from "../lib/api.js";
import { text } from "../lib/text.js";
import { $, setText } from "./table-view.js";

export async function showResult(attempt) {
  $("review").href = `/review/${attempt.id}/`;
  showPar(attempt.id);
  if (!attempt.challenge) return;
  const showFailure = ({ message }) => setText("result-details", text.noRanks(message));
  try {
    $("result-details").innerHTML = await retryUntilAnswered(() => api.html(`/results/${attempt.id}/`), showFailure);
  } catch (error) {
    showFailure(error);
  }
}
