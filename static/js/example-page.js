import { api } from "./api.js";
import { framesOf, Stepper } from "./stepper.js";
import { $, page, shape } from "./table-view.js";
import { text } from "./text.js";

const lines = JSON.parse($("lines").textContent);
const stepper = new Stepper($("stepper"), shape);

function showLine() {
  const name = location.hash === "#shortest" ? "shortest" : "opening";
  for (const tab of document.querySelectorAll(".tabs a")) {
    tab.ariaCurrent = tab.hash === `#${name}` ? "true" : null;
  }
  const caption = (index, move) => (name === "opening" ? `${move}. ${lines.reasons[index]}` : move);
  stepper.load(framesOf(lines.board, lines[name], shape.columns, text.stepThrough, caption));
}
addEventListener("hashchange", showLine);
showLine();

$("play-example").addEventListener("click", async () => {
  try {
    await api.becomeGuest();
    const attempt = await api.post("/practice", { game: page.game, example: true });
    location.assign(`/play/${attempt.id}/`);
  } catch (error) {
    stepper.say(error.message);
  }
});
