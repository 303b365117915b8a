import { api } from "../lib/api.js";
import { setText } from "../play/table-view.js";
import { solverText } from "./solver-text.js";

let shown = null;

/** Say how a finished attempt compares with par. The result stands without it if this fails. */
export async function showPar(attemptId) {
  if (shown !== attemptId) setText("par", solverText.findingPar);
  shown = attemptId;
  const found = await api.whenReady(`/attempts/${attemptId}/par`).catch(() => null);
  if (shown === attemptId) setText("par", found ? solverText.par(found) : "");
}
