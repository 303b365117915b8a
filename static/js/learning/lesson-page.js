// The lesson page: a few moves on a nearly finished board, played without the server.

import { sound } from "../lib/sound.js";
import { text } from "../lib/text.js";
import { MoveInput } from "../play/input/move-input.js";
import { $, announce, prompt, rules, setText, showInPlay } from "../play/table-view.js";
import { parseAction } from "../rules/notation.js";
import { Position } from "../rules/position.js";

const lesson = JSON.parse($("lesson").textContent);
let position = new Position(rules, { board: lesson.board, seed: lesson.seed });
// The history entry holds the step, so that a reload returns to it.
for (const action of lesson.actions.slice(0, history.state?.step ?? 0)) position = position.after(parseAction(action));
const expected = () => parseAction(lesson.actions[position.seq]);
const needsRedeal = () => lesson.actions[position.seq] === "redeal";

const input = new MoveInput($("board"), rules, {
  position: () => (position.isWon ? null : position),
  onChange: draw,
  onRefusal: () => sound("refusal"),
  onMove(move) {
    if (needsRedeal()) input.problem = text.redealInLesson;
    else if (move.card === expected().card && move.to === expected().to) advance();
    else {
      input.highlightMove(expected());
      input.problem = text.notInLesson;
    }
  },
});

function advance() {
  position = position.after(expected());
  history.replaceState({ step: position.isWon ? 0 : position.seq }, "");
  announce(text.spokenAction(position.last, rules.columns));
}

function draw() {
  const { isWon, seq } = position;
  const justWon = isWon && $("result").hidden;
  input.draw(position, !isWon);
  showInPlay(!isWon);
  for (const name of ["over", "won"]) $("table").classList.toggle(name, isWon);
  $("coach").hidden = isWon;
  $("result").hidden = !isWon;
  $("redeal").hidden = !needsRedeal();
  $("show-me").hidden = needsRedeal();
  $("lesson-progress").value = seq;
  setText("instruction", lesson.instructions[seq] ?? "");
  // The general "choose a gap or a card" prompt is left out, because the lesson has its own.
  const instruction = isWon || input.instruction === text.choose ? "" : input.instruction;
  prompt(input.problem ?? instruction, { isProblem: Boolean(input.problem) });
  if (justWon) $("verdict").focus({ preventScroll: true });
}

$("show-me").addEventListener("click", () => {
  input.highlightMove(expected());
  draw();
});
$("redeal").addEventListener("click", () => {
  input.clear();
  advance();
  draw();
  input.focus();
});
draw();
