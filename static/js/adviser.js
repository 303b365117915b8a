// Best move, and Show me a solution.

import { api } from "./api.js";
import { moveName, parseMove } from "./notation.js";
import { framesOf, Stepper } from "./stepper.js";
import { $, setText, shape } from "./table-view.js";
import { text } from "./text.js";

export class Adviser {
  #stepper;
  #table;
  #isAsking = false;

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
    if (this.#isAsking) return;
    this.#isAsking = true;
    const { game } = this.#table;
    this.#table.say(text.thinking);
    try {
      await game.settled();
      const advice = await api.post(`/attempts/${game.attempt.id}/advice`);
      const isCurrent = game === this.#table.game && advice.seq === game.confirmed.seq;
      if (!isCurrent || game.hasUnsaved) return;
      const line = advice.moves.length ? advice.moves : advice.furthest;
      if (line.length) use(advice, line, game.board);
      else this.#table.say(game.playable(null).length ? text.noWin(advice) : text.stuck);
    } catch (error) {
      this.#table.complain(error.message);
    } finally {
      this.#isAsking = false;
    }
  }

  #point(advice, line, board) {
    const move = parseMove(line[0]);
    this.#table.point(move, text.bestMove(advice, moveName(board, move, shape.columns)));
  }

  #show(advice, line, board) {
    this.#table.say(null);
    setText("solution-title", text.solution(advice));
    this.#stepper ??= new Stepper($("stepper"), shape);
    this.#stepper.load(framesOf(board, line, shape.columns, text.stepThrough, (_, name) => name));
    $("solution-dialog").showModal();
    $("stepper").querySelector('[data-step="1"]').focus();
  }
}
