// The solver's part of a review: the chart, the list of mistakes, and notes for the captions.

import { text } from "../lib/text.js";
import { $, rules, setText } from "../play/table-view.js";
import { parseAction } from "../rules/notation.js";
import { Position } from "../rules/position.js";
import { drawChart } from "./chart.js";
import { solverText } from "./solver-text.js";

/** Add to each step the text of the move played and of the better move. */
function parseSteps(steps) {
  const inWords = (entry) => entry && text.action(entry, rules.columns);
  let position = new Position(rules, { board: steps[0].board.split(" ") });
  return steps.map((step) => {
    const instead = step.better && inWords(position.after(parseAction(step.better)).last);
    if (step.action) position = position.after(parseAction(step.action), step.board.split(" "));
    return { ...step, played: inWords(position.last), instead };
  });
}

/** Add the verdict on a step to its frame, and mark the better move before a mistake. */
function annotate(frame, step, next) {
  if (!step) return frame;
  const notes = [solverText.mistake(step), solverText.stillNeeded(step), next?.better && solverText.betterNext(next)];
  const caption = [`${frame.caption}.`, ...notes].filter(Boolean).join(" ");
  if (!next?.better) return { ...frame, caption };
  const { card, to } = parseAction(next.better);
  return { ...frame, caption, marked: [card], chosen: to };
}

function listMistakes(steps, goTo) {
  const mistakes = [...steps.entries()].filter(([, step]) => step.wasted || step.lost);
  for (const [index, step] of mistakes) {
    const button = document.createElement("button");
    const number = step.moves > steps[index - 1].moves ? `${step.moves}. ` : "";
    const parts = [`${number}${step.played}. ${solverText.mistake(step)}`, solverText.better(step)];
    button.textContent = parts.filter(Boolean).join("\n");
    button.addEventListener("click", () => {
      goTo(step.better ? index - 1 : index);
      $("stepper").scrollIntoView({ block: "nearest" });
    });
    $("mistakes").appendChild(document.createElement("li")).append(button);
  }
  setText("summary", mistakes.length ? solverText.total(steps) : solverText.noMistakes(steps));
}

/**
 * Show a review from the API. Return the game's `frames` with its notes added, and a function that
 * moves the chart's cursor. `goTo(index)` is called when the reader chooses a step.
 */
export function showFindings(review, frames, goTo) {
  const steps = parseSteps(review.steps);
  $("findings").hidden = false;
  $("withheld").hidden = review.shows_moves;
  $("cut-short").hidden = review.complete;
  listMistakes(steps, goTo);
  return {
    frames: frames.map((frame, index) => annotate(frame, steps[index], steps[index + 1])),
    moveCursor: drawChart($("chart"), steps, goTo),
  };
}
