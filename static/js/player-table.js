// The player's table: turns clicks into actions, and a game into what is on the page.

import { Adviser } from "./adviser.js";
import { Game } from "./game.js";
import { GAP } from "./notation.js";
import { showPar } from "./par.js";
import { $, createBoard, page, prompt, setText, showState, showTrouble } from "./table-view.js";
import { text } from "./text.js";

const rules = await import(`./rules/${page.game}.js`);
const TROUBLE = { connection: text.reconnecting, storage: text.notSaving, "signed-out": text.notYours };

export class PlayerTable {
  game = null;
  #board = createBoard((place) => this.#choose(place));
  #chosen = null;
  #isHinting = false;
  #problem = null;
  #remark = null;
  #advised = null;
  #adviser = new Adviser(this);
  #onEnd;

  constructor({ onEnd = () => {} } = {}) {
    this.#onEnd = onEnd;
    $("hint").addEventListener("click", () => {
      this.#isHinting = !this.#isHinting;
      this.#draw();
    });
    $("undo").addEventListener("click", () => this.#act({ type: "undo" }));
    $("redeal").addEventListener("click", () => this.#act({ type: "redeal" }));
    $("resign").addEventListener("click", () => $("resign-dialog").showModal());
    $("resign-confirm").addEventListener("click", () => this.#act({ type: "resign" }));
    addEventListener("beforeunload", (event) => {
      if (this.game?.trouble && this.game.hasUnsaved) event.preventDefault();
    });
  }

  /** Put an attempt on the table, and in the address bar so that a reload comes back to it. */
  sit(attempt) {
    history.replaceState(null, "", `/play/${attempt.id}/`);
    this.game?.leave();
    this.#clear();
    $("review").href = `/review/${attempt.id}/`;
    let { seq } = attempt.state;
    const onState = (state) => {
      showState(state);
      if (state.seq !== seq && this.#advised) this.#clear(); // Another tab has moved.
      ({ seq } = state);
      if (state.status === "playing") return;
      showPar(attempt.id);
      this.#onEnd(attempt);
    };
    this.game = new Game(attempt, rules, {
      onChange: () => this.#draw(),
      onState,
      onRejected: ({ code, message }) => {
        this.#chosen = null;
        this.#problem = code === "stale" ? text.overtaken : message;
      },
    });
    showState(attempt.state);
    this.#draw();
  }

  complain(problem) {
    this.#problem = problem;
    prompt(problem, { isProblem: true });
  }

  say(remark) {
    this.#clear();
    this.#remark = remark;
    this.#draw();
  }

  /** Choose a move's gap and mark its card, leaving it to the player to play it. */
  point({ card, to }, remark) {
    this.#clear();
    [this.#advised, this.#chosen, this.#remark] = [card, to, remark];
    this.#draw();
  }

  #clear() {
    this.#chosen = this.#problem = this.#remark = this.#advised = null;
  }

  #choose(place) {
    const card = this.game.board[place];
    if (!this.game.isForeseen) return;
    this.#problem = this.#remark = this.#advised = null;
    if (card === GAP) this.#chosen = this.#chosen === place ? null : place;
    else if (this.#chosen === null) this.#problem = text.chooseGapFirst;
    else if (!this.game.playable(this.#chosen).includes(card)) this.#problem = text.notPossible;
    else this.#act({ type: "move", card, to: this.#chosen });
    this.#draw();
  }

  #act(action) {
    this.#clear();
    this.game.act(action);
  }

  #draw() {
    const { game } = this;
    const { board } = game;
    const isPlaying = game.isPlaying && game.trouble !== "signed-out";
    if (!isPlaying || board[this.#chosen] !== GAP) this.#chosen = null;
    const hinted = this.#isHinting && isPlaying ? game.playable(this.#chosen) : [];
    const marked = this.#advised ? [this.#advised] : hinted;
    this.#board.draw({ board, isActive: isPlaying, chosen: this.#chosen, marked });

    const isStuck = game.isForeseen && game.playable(null).length === 0;
    $("hint").disabled = $("resign").disabled = !isPlaying;
    $("hint").setAttribute("aria-pressed", this.#isHinting);
    $("undo").disabled = !(isPlaying && game.canUndo);
    $("redeal").disabled = !(isPlaying && isStuck && game.confirmed.redeals_left);
    this.#adviser.draw(isPlaying);
    setText("moves", game.moves);
    setText("watchers", text.watchers(game.watchers));
    showTrouble(TROUBLE[game.trouble]);

    if (this.#problem) prompt(this.#problem, { isProblem: true });
    else if (!isPlaying) prompt($("verdict").textContent);
    else if (this.#remark) prompt(this.#remark);
    else if (!$("redeal").disabled) prompt(text.stuck);
    else prompt(this.#chosen === null ? text.chooseGap : text.chooseCard);
  }
}
