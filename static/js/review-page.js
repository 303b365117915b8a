import { api } from "./api.js";
import { drawChart } from "./chart.js";
import { moveName, parseMove } from "./notation.js";
import { showPar } from "./par.js";
import { Stepper } from "./stepper.js";
import { $, page, setText, shape } from "./table-view.js";
import { text } from "./text.js";

let moveCursor = () => {};
const stepper = new Stepper($("stepper"), shape, (index) => moveCursor(index));

/** Each step's board as a list, and its action and the better one in words. */
function read(steps) {
  return steps.map((step, index) => {
    const before = steps[index - 1]?.board.split(" ");
    const name = (action) =>
      action && (text.actions[action] ?? moveName(before, parseMove(action), shape.columns));
    const board = step.board.split(" ");
    const moved = step.action?.includes(">") ? parseMove(step.action).card : null;
    const left = moved && before.indexOf(moved);
    return { ...step, board, moved, left, played: name(step.action), instead: name(step.better) };
  });
}

/** A board shows what led to it, and the better move if the next one was a mistake. */
function frameOf(step, next) {
  const parts = [step.played && `${step.played}.`, text.mistake(step), text.stillNeeded(step)];
  if (!next?.better) return { ...step, caption: parts.filter(Boolean).join(" ") };
  const { card, to } = parseMove(next.better);
  const caption = [...parts, text.betterNext(next)].filter(Boolean).join(" ");
  return { ...step, caption, marked: [card], chosen: to };
}

function listMistakes(steps) {
  const mistakes = [...steps.entries()].filter(([, step]) => step.wasted || step.lost);
  for (const [index, step] of mistakes) {
    const button = document.createElement("button");
    const parts = [`${index}. ${step.played}. ${text.mistake(step)}`, text.better(step)];
    button.textContent = parts.filter(Boolean).join("\n");
    button.addEventListener("click", () => {
      stepper.goTo(step.better ? index - 1 : index);
      $("stepper").scrollIntoView({ block: "nearest" });
    });
    $("mistakes").appendChild(document.createElement("li")).append(button);
  }
  if (!mistakes.length) setText("summary", text.noMistakes(steps));
}

stepper.say(text.reviewing);
showPar(page.attempt);
try {
  const review = await api.whenReady(`/attempts/${page.attempt}/review`, () =>
    stepper.say(text.solverIsSlow),
  );
  const steps = read(review.steps);
  $("findings").hidden = false;
  $("withheld").hidden = review.shows_moves;
  $("cut-short").hidden = review.complete;
  moveCursor = drawChart($("chart"), steps, (index) => stepper.goTo(index));
  listMistakes(steps);
  stepper.load(steps.map((step, index) => frameOf(step, steps[index + 1])));
  showPar(page.attempt); // The review may have lowered it.
} catch (error) {
  stepper.say(error.message);
}
