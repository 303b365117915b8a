import { api } from "./api.js";
import { setText } from "./table-view.js";
import { text } from "./text.js";

let shown = null;

/** Say how a finished attempt compares with par. The result stands without it if this fails. */
export async function showPar(attemptId) {
  if (shown !== attemptId) setText("par", text.findingPar);
  shown = attemptId;
  const found = await api.whenReady(`/attempts/${attemptId}/par`).catch(() => null);
  if (shown === attemptId) setText("par", found ? text.par(found) : "");
}
