// The comparison with par that is shown under a finished game.

import { api } from "../lib/api.js";
import { setText } from "../play/table-view.js";
import { solverText } from "./solver-text.js";

let shown = null;

/** Show how a finished attempt compares with par. If the request fails, nothing is shown. */
export async function showPar(attemptId) {
  if (shown !== attemptId) setText("par", solverText.findingPar);
  shown = attemptId;
  const found = await api.whenReady(`/attempts/${attemptId}/par`).catch(() => null);
  if (shown === attemptId) setText("par", found ? solverText.par(found) : "");
}
