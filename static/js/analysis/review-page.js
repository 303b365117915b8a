// The review page, which steps through a finished game and lists its mistakes.

import { api, retryUntilAnswered } from "../lib/api.js";
import { text } from "../lib/text.js";
import { Stepper } from "../play/stepper.js";
import { $, page, rules, setText } from "../play/table-view.js";
import { parseAction } from "../rules/notation.js";
import { Position } from "../rules/position.js";
import { drawChart } from "./chart.js";
import { showPar } from "./par.js";
import { solverText } from "./solver-text.js";

let moveCursor = () => {};
const stepper = new Stepper($("stepper"), rules, (index) => moveCursor(index));

/** Add to each step its board as an array, and text for the move played and the better move. */
function parseSteps(steps) {
  const inWords = (entry) => entry && text.action(entry, rules.columns);
  let position = new Position(rules, { board: steps[0].board.split(" ") });
  return steps.map((step) => {
    const instead = step.better && inWords(position.after(parseAction(step.better)).last);
    if (step.action) position = position.after(parseAction(step.action), step.board.split(" "));
    const { board, last } = position;
    return { ...step, board, last, played: inWords(last), instead };
  });
}

/**
 * Build a step's frame. It describes the last action, and marks the better move before a mistake.
 */
function frameOf(step, next) {
  const parts = [step.played && `${step.played}.`, solverText.mistake(step), solverText.stillNeeded(step)];
  if (!next?.better) return { ...step, caption: parts.filter(Boolean).join(" ") };
  const { card, to } = parseAction(next.better);
  const caption = [...parts, solverText.betterNext(next)].filter(Boolean).join(" ");
  return { ...step, caption, marked: [card], chosen: to };
}

function listMistakes(steps) {
  const mistakes = [...steps.entries()].filter(([, step]) => step.wasted || step.lost);
  for (const [index, step] of mistakes) {
    const button = document.createElement("button");
    const number = step.moves > steps[index - 1].moves ? `${step.moves}. ` : "";
    const parts = [`${number}${step.played}. ${solverText.mistake(step)}`, solverText.better(step)];
    button.textContent = parts.filter(Boolean).join("\n");
    button.addEventListener("click", () => {
      stepper.goTo(step.better ? index - 1 : index);
      $("stepper").scrollIntoView({ block: "nearest" });
    });
    $("mistakes").appendChild(document.createElement("li")).append(button);
  }
  setText("summary", mistakes.length ? solverText.total(steps) : solverText.noMistakes(steps));
}

stepper.setCaption(solverText.reviewing);
// Ask for par first: it is quick, and the solver runs one job at a time.
await showPar(page.attempt);
try {
  const review = await retryUntilAnswered(
    () => api.whenReady(`/attempts/${page.attempt}/review`, () => stepper.setCaption(solverText.solverIsSlow)),
    (error) => stepper.setCaption(error.message),
  );
  const steps = parseSteps(review.steps);
  $("findings").hidden = false;
  $("withheld").hidden = review.shows_moves;
  $("cut-short").hidden = review.complete;
  moveCursor = drawChart($("chart"), steps, (index) => stepper.goTo(index));
  listMistakes(steps);
  stepper.load(steps.map((step, index) => frameOf(step, steps[index + 1])));
  showPar(page.attempt); // The review may have found a lower par.
} catch (error) {
  stepper.setCaption(error.message);
}
