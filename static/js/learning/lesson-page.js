// A lesson is a few moves on a nearly finished board. It is played here, with no server.

import { sound } from "../lib/sound.js";
import { text } from "../lib/text.js";
import { Hand } from "../play/input/hand.js";
import { $, announce, prompt, rules, setText } from "../play/table-view.js";
import { parseAction } from "../rules/notation.js";
import { Position } from "../rules/position.js";

const lesson = JSON.parse($("lesson").textContent);
let position = new Position(rules, { board: lesson.board });
const wanted = () => parseAction(lesson.moves[position.seq]);

const hand = new Hand($("board"), rules, {
  position: () => (position.isWon ? null : position),
  onChange: draw,
  onRefusal: () => sound("refusal"),
  onMove(move) {
    if (move.card === wanted().card && move.to === wanted().to) {
      position = position.after(move);
      announce(text.spokenAction(position.last, rules.columns));
      sound(position.isWon ? "win" : "move");
    } else {
      hand.point(wanted());
      hand.problem = text.notInLesson;
    }
  },
});

function draw() {
  const { isWon, seq } = position;
  const justWon = isWon && $("result").hidden;
  hand.draw(position, !isWon);
  $("table").classList.toggle("won", isWon);
  $("coach").hidden = isWon;
  $("result").hidden = !isWon;
  $("lesson-progress").value = seq;
  setText("instruction", lesson.instructions[seq] ?? "");
  const advice = isWon || hand.advice === text.choose ? "" : hand.advice; // The lesson says that.
  prompt(hand.problem ?? advice, { isProblem: Boolean(hand.problem) });
  if (!justWon) return;
  $("verdict").focus();
  $("result").scrollIntoView({ block: "nearest" });
}

$("show-me").addEventListener("click", () => {
  hand.point(wanted());
  draw();
});
draw();
