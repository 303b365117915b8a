// The example page, which steps through a game's teaching deal.

import { api } from "../lib/api.js";
import { setAttributes } from "../play/board-view.js";
import { framesOf, Stepper } from "../play/stepper.js";
import { $, page, rules } from "../play/table-view.js";

const lines = JSON.parse($("lines").textContent);
const stepper = new Stepper($("stepper"), rules);

function showLine() {
  const name = location.hash === "#shortest" ? "shortest" : "opening";
  for (const tab of document.querySelectorAll(".tabs a")) {
    setAttributes(tab, { "aria-current": tab.hash === `#${name}` ? true : null });
  }
  const reason = (index) => name === "opening" && lines.reasons[index];
  stepper.load(framesOf(rules, lines.board, lines[name], reason));
}
addEventListener("hashchange", showLine);
showLine();

$("play-example").addEventListener("click", async () => {
  try {
    await api.becomeGuest();
    const attempt = await api.post("/practice", { game: page.game, example: true });
    location.assign(`/play/${attempt.id}/`);
  } catch (error) {
    stepper.setCaption(error.message);
  }
});
