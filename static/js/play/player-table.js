// The player's table, which connects the board's input, the buttons and the page to a `Game`.

import { Adviser } from "../analysis/adviser.js";
import { sound } from "../lib/sound.js";
import { text } from "../lib/text.js";
import { Game } from "./game.js";
import { isForTable } from "./input/keyboard.js";
import { MoveInput } from "./input/move-input.js";
import { MoveList } from "./move-list.js";
import { RedealButton } from "./redeal-button.js";
import {
  $,
  announce,
  prompt,
  rules,
  setText,
  showInPlay,
  showScore,
  showState,
  showConnectionError,
  stopClock,
} from "./table-view.js";
import { showResult } from "./result.js";

// In the Russian layout the R key types a king's letter, which finds the kings, so P redeals too.
const SHORTCUTS = { KeyH: "hint", KeyU: "undo", KeyR: "redeal", KeyP: "redeal" };

/** Return the id of the button that a key with Ctrl or Cmd stands for, in any keyboard layout. */
function commandOf({ key, code, shiftKey }) {
  const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace("Key", "");
  return { Z: shiftKey ? "redo" : "undo", Y: "redo" }[letter];
}

export class PlayerTable {
  game = null;
  /** This is called with each attempt that the table shows, which may be one that it restarted. */
  onLoad = () => {};
  #adviser = new Adviser(this);
  #list = new MoveList($("move-list"), rules.columns, announce);
  #redeal = new RedealButton(() => this.#act({ type: "redeal" }));
  #message = null;
  #createGame;
  #dealAgain;
  #isRestarting = false;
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

  /** The options replace the server, for play without one. */
  constructor(options = {}) {
    this.#createGame = options.createGame ?? ((...parts) => new Game(...parts));
    this.#dealAgain = options.dealAgain ?? (async (game) => (await import("./restart.js")).dealAgain(game));
    $("hint").addEventListener("click", () => {
      this.#input.isHinting = !this.#input.isHinting;
      this.#draw();
      if (this.#input.isHinting) announce(text.canMove(this.game.position.playable()));
    });
    $("undo").addEventListener("click", () => this.#act({ type: "undo" }));
    $("redo").addEventListener("click", () => this.#act(this.game.position.undone));
    $("restart")?.addEventListener("click", () => $("restart-dialog").showModal());
    document.addEventListener("click", ({ target }) => target.closest("[data-restart]") && this.#restart());
    $("resign").addEventListener("click", () => $("resign-dialog").showModal());
    $("resign-confirm").addEventListener("click", () => this.#act({ type: "resign" }));
    $("board").addEventListener("keydown", (event) => {
      if (isForTable(event) && !(event.repeat || event.ctrlKey || event.metaKey)) $(SHORTCUTS[event.code])?.click();
    });
    document.addEventListener("keydown", (event) => {
      const button = (event.ctrlKey || event.metaKey) && isForTable(event) && $(commandOf(event));
      if (!button) return;
      event.preventDefault();
      // A held key would cost a ranked player a move at each repeat.
      if (!(event.repeat && this.game?.attempt.undo_costs)) button.click();
    });
    addEventListener("beforeunload", (event) => {
      if (this.game?.hasUnsaved) event.preventDefault();
    });
  }

  /** Show an attempt, and put its `url` in the address bar so that a reload returns to it. */
  loadAttempt(attempt, url = `/play/${attempt.id}/`) {
    this.showAddress(url);
    this.game?.close();
    this.#clear();
    $("undo").hidden = attempt.no_undo;
    $("hint").hidden = attempt.no_hint;
    $("redo").hidden = attempt.ranked;
    if ($("restart")) $("restart").hidden = attempt.ranked;
    let wasPlaying = attempt.state.status === "playing";
    this.#input.startGame({ isNew: wasPlaying && attempt.state.seq === 0 });
    const onState = (state) => {
      if (this.#isRestarting) return; // The game that is given up for a restart has no result to show.
      showState(state);
      showInPlay(state.status === "playing");
      if (state.action) this.#clear(); // Another tab has moved.
      if (state.status === "playing") return;
      showResult(attempt, state);
      if (wasPlaying) this.#finish(state);
      wasPlaying = false;
    };
    this.game = this.#createGame(attempt, rules, {
      onChange: () => this.#draw(),
      onState,
      onRejected: ({ code, limit }) => {
        this.#clear();
        this.#input.problem = limit ? text.tooLong(limit) : (text.rejected[code] ?? text.rejected.other);
        sound("refusal");
      },
    });
    this.onLoad(attempt);
    showState(attempt.state);
    showInPlay(wasPlaying);
    this.#draw();
    if (wasPlaying) this.#input.focus();
    else if (attempt.state.isLocal) showResult(attempt, attempt.state);
  }

  showAddress(url) {
    history.replaceState(null, "", url);
    for (const link of document.querySelectorAll(".languages a")) link.search = new URLSearchParams({ next: url });
  }

  focus() {
    this.#input.focus();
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
    this.game.act(action);
  }

  async #restart() {
    if (this.#isRestarting) return;
    this.#isRestarting = true;
    const [{ value: attempt, reason: error }] = await Promise.allSettled([this.#dealAgain(this.game)]);
    this.#isRestarting = false;
    if (attempt) return this.loadAttempt(attempt);
    // The old game stays on the table with its unsent moves, unless it has been resigned already.
    if (!this.game.isPlaying) this.loadAttempt({ ...this.game.attempt, state: this.game.confirmed });
    this.showError(error.message);
  }

  #finish({ status }) {
    if (status !== "won") sound("loss");
    $("verdict").focus({ preventScroll: true });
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
    $("redo").disabled = !(isPlaying && game.isPredicted && position.undone) || game.attempt.ranked;
    if ($("restart")) $("restart").disabled = !isPlaying || position.seq === 0;
    this.#redeal.draw(position, isPlaying && game.isPredicted);
    if (focused.disabled && isPlaying) this.#input.focus();
    showScore(position.moves, rules.progress(position.board));
    setText("watchers", text.watchers(game.watchers));
    showConnectionError(game.isOffline ? null : text.connectionErrors[game.connectionError]);
    if (game.connectionError === "gone") stopClock();

    if (this.#input.problem) prompt(this.#input.problem, { isProblem: true });
    else if (!this.#isPlaying) prompt("");
    else if (position.isOver || !game.isPredicted) prompt(text.confirming);
    else if (this.#message) prompt(this.#message);
    else if (position.isStuck) prompt($("undo").disabled ? text.stuckWithoutUndo : text.stuck);
    else prompt(this.#input.instruction);
  }
}
