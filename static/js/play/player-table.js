// The player's table, which connects the board's input, the buttons and the page to a `Game`.

import { Adviser } from "../analysis/adviser.js";
import { sound } from "../lib/sound.js";
import { text } from "../lib/text.js";
import { prefersReducedMotion } from "./board-view.js";
import { Game } from "./game.js";
import { MoveInput } from "./input/move-input.js";
import { MoveList } from "./move-list.js";
import { RedealButton } from "./redeal-button.js";
import {
  $,
  announce,
  prompt,
  rules,
  setText,
  showScore,
  showState,
  showConnectionError,
  stopClock,
} from "./table-view.js";
import { showResult } from "./result.js";

const SHORTCUTS = { KeyH: "hint", KeyU: "undo", KeyR: "redeal" };

export class PlayerTable {
  game = null;
  #adviser = new Adviser(this);
  #list = new MoveList($("move-list"), rules.columns, announce);
  #redeal = new RedealButton(() => this.#act({ type: "redeal" }));
  #message = null;
  #input = new MoveInput($("board"), rules, {
    position: () => (this.#isPlaying && this.game.isPredicted ? this.game.position : null),
    onMove: (move) => this.#act(move),
    onRefusal: () => {
      sound("refusal");
      // A screen reader does not repeat a prompt whose text is unchanged.
      announce(text.notPossible);
    },
    onChange: ({ byPlayer }) => {
      if (byPlayer) this.#message = null;
      this.#draw();
    },
  });

  constructor() {
    $("hint").addEventListener("click", () => {
      this.#input.isHinting = !this.#input.isHinting;
      this.#draw();
      if (this.#input.isHinting) announce(text.canMove(this.game.position.playable()));
    });
    $("undo").addEventListener("click", () => this.#act({ type: "undo" }));
    $("resign").addEventListener("click", () => $("resign-dialog").showModal());
    $("resign-confirm").addEventListener("click", () => this.#act({ type: "resign" }));
    $("board").addEventListener("keydown", (event) => {
      if (!(event.repeat || event.ctrlKey || event.metaKey || event.altKey)) $(SHORTCUTS[event.code])?.click();
    });
    addEventListener("beforeunload", (event) => {
      if (this.game?.hasUnsaved) event.preventDefault();
    });
  }

  /** Show an attempt, and put its `url` in the address bar so that a reload returns to it. */
  loadAttempt(attempt, url = `/play/${attempt.id}/`) {
    history.replaceState(null, "", url);
    for (const link of document.querySelectorAll(".languages a")) {
      link.search = new URLSearchParams({ next: location.pathname });
    }
    this.game?.close();
    this.#clear();
    $("undo").hidden = attempt.no_undo;
    $("hint").hidden = attempt.no_hint;
    let wasPlaying = attempt.state.status === "playing";
    const onState = (state) => {
      showState(state);
      if (state.action) this.#clear(); // Another tab has moved.
      if (state.status === "playing") return;
      const shown = showResult(attempt);
      if (wasPlaying) this.#finish(state, shown);
      wasPlaying = false;
    };
    this.game = new Game(attempt, rules, {
      onChange: () => this.#draw(),
      onState,
      onRejected: ({ code, limit }) => {
        this.#clear();
        this.#input.problem = limit ? text.tooLong(limit) : (text.rejected[code] ?? text.rejected.other);
        sound("refusal");
      },
    });
    showState(attempt.state);
    this.#draw();
    if (wasPlaying) this.#input.focus();
  }

  showError(problem) {
    this.#input.problem = problem;
    prompt(problem, { isProblem: true });
  }

  showMessage(message) {
    this.#clear();
    this.#message = message;
    this.#draw();
  }

  highlightMove(move, message) {
    this.#input.highlightMove(move);
    this.#message = message;
    this.#draw();
  }

  get #isPlaying() {
    return Boolean(this.game?.isPlaying) && !["signed-out", "gone"].includes(this.game.connectionError);
  }

  #clear() {
    this.#input.clear();
    this.#message = null;
  }

  #act(action) {
    this.#clear();
    sound("move");
    this.game.act(action);
  }

  async #finish({ status }, resultShown) {
    if (status === "won") sound("win");
    $("verdict").focus({ preventScroll: true });
    const reveal = () => $("result").scrollIntoView({ block: "nearest", behavior: prefersReducedMotion.matches ? "auto" : "smooth" });
    reveal();
    await resultShown;
    reveal(); // The ranks have made the panel taller.
  }

  #draw() {
    const { game } = this;
    const { position } = game;
    const isPlaying = this.#isPlaying && !position.isOver;
    this.#input.draw(position, isPlaying);
    this.#list.draw(position);
    this.#adviser.draw(isPlaying);

    const focused = document.activeElement;
    $("resign").disabled = !isPlaying;
    $("hint").disabled = !isPlaying || game.attempt.no_hint;
    $("hint").setAttribute("aria-pressed", this.#input.isHinting);
    $("undo").disabled = !(isPlaying && game.canUndo) || game.attempt.no_undo;
    this.#redeal.draw(position, isPlaying && game.isPredicted);
    if (focused.disabled && isPlaying) this.#input.focus();
    showScore(position.moves, rules.progress(position.board));
    setText("watchers", text.watchers(game.watchers));
    showConnectionError(text.connectionErrors[game.connectionError]);
    if (game.connectionError === "gone") stopClock();

    if (this.#input.problem) prompt(this.#input.problem, { isProblem: true });
    else if (!this.#isPlaying) prompt($("verdict").textContent);
    else if (position.isOver || !game.isPredicted) prompt(text.confirming);
    else if (this.#message) prompt(this.#message);
    else if (position.isStuck) prompt($("undo").disabled ? text.stuckWithoutUndo : text.stuck);
    else prompt(this.#input.instruction);
  }
}
