// Best move, and Show me a solution.

import { api } from "../lib/api.js";
import { text } from "../lib/text.js";
import { framesOf, Stepper } from "../play/stepper.js";
import { $, rules, setText } from "../play/table-view.js";
import { parseAction } from "../rules/notation.js";
import { solverText } from "./solver-text.js";

export class Adviser {
  #stepper;
  #table;
  #asked = 0;

  /** `table` has `game`, `say(content)`, `complain(problem)` and `point(move, content)`. */
  constructor(table) {
    this.#table = table;
    $("best-move").addEventListener("click", () => this.#ask((...found) => this.#point(...found)));
    $("show-solution").addEventListener("click", () => this.#ask((...found) => this.#show(...found)));
  }

  draw(isPlaying) {
    $("advice").hidden = !this.#table.game.attempt.advice;
    $("best-move").disabled = $("show-solution").disabled = !isPlaying;
  }

  async #ask(use) {
    const turn = ++this.#asked; // Only the latest press is answered.
    const { game } = this.#table;
    this.#table.say(solverText.thinking);
    try {
      await game.settled();
      const advice = await api.post(`/attempts/${game.attempt.id}/advice`);
      const isCurrent = game === this.#table.game && advice.seq === game.confirmed.seq;
      if (turn !== this.#asked || !isCurrent || game.hasUnsaved) return;
      const line = advice.moves.length ? advice.moves : advice.furthest;
      if (line.length) use(advice, line, game.position);
      else this.#table.say(game.position.playable().length ? solverText.noWin(advice) : text.stuck);
    } catch (error) {
      if (turn === this.#asked) this.#table.complain(error.message);
    }
  }

  #point(advice, line, position) {
    const move = position.after(parseAction(line[0])).last;
    this.#table.point(move, solverText.bestMove(advice, text.action(move, rules.columns)));
  }

  #show(advice, line, { board }) {
    this.#table.say(null);
    setText("solution-title", solverText.solution(advice));
    this.#stepper ??= new Stepper($("stepper"), rules);
    this.#stepper.load(framesOf(rules, board, line));
    $("solution-dialog").showModal();
    $("stepper").querySelector('[data-step="1"]').focus();
  }
}
