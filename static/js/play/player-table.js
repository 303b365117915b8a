// The player's table: joins the hand, the buttons and the page to a game.

import { Adviser } from "../analysis/adviser.js";
import { sound } from "../lib/sound.js";
import { text } from "../lib/text.js";
import { Game } from "./game.js";
import { Hand } from "./input/hand.js";
import { MoveList } from "./move-list.js";
import {
  $,
  announce,
  prompt,
  rules,
  setText,
  showScore,
  showState,
  showTrouble,
} from "./table-view.js";
import { showResult } from "./result.js";

const SHORTCUTS = { KeyH: "hint", KeyU: "undo", KeyR: "redeal" };

export class PlayerTable {
  game = null;
  #adviser = new Adviser(this);
  #list = new MoveList($("move-list"), rules.columns, announce);
  #remark = null;
  #hand = new Hand($("board"), rules, {
    position: () => (this.#isPlaying && this.game.isForeseen ? this.game.position : null),
    onMove: (move) => this.#act(move),
    onRefusal: () => {
      sound("refusal");
      announce(text.notPossible); // The prompt is silent if it says the same as before.
    },
    onChange: ({ byPlayer }) => {
      if (byPlayer) this.#remark = null;
      this.#draw();
    },
  });

  constructor() {
    $("hint").addEventListener("click", () => {
      this.#hand.isHinting = !this.#hand.isHinting;
      this.#draw();
      if (this.#hand.isHinting) announce(text.canMove(this.game.position.playable()));
    });
    $("undo").addEventListener("click", () => this.#act({ type: "undo" }));
    $("redeal").addEventListener("click", () => this.#act({ type: "redeal" }));
    $("resign").addEventListener("click", () => $("resign-dialog").showModal());
    $("resign-confirm").addEventListener("click", () => this.#act({ type: "resign" }));
    $("board").addEventListener("keydown", (event) => {
      if (!(event.repeat || event.ctrlKey || event.metaKey || event.altKey)) $(SHORTCUTS[event.code])?.click();
    });
    addEventListener("beforeunload", (event) => {
      if (this.game?.hasUnsaved) event.preventDefault();
    });
  }

  /** Put an attempt on the table, and its `address` in the bar so that a reload comes back to it. */
  sit(attempt, address = `/play/${attempt.id}/`) {
    history.replaceState(null, "", address);
    for (const link of document.querySelectorAll(".languages a")) {
      link.search = new URLSearchParams({ next: location.pathname });
    }
    this.game?.leave();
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
        this.#hand.problem = limit ? text.tooLong(limit) : (text.rejected[code] ?? text.rejected.other);
        sound("refusal");
      },
    });
    showState(attempt.state);
    this.#draw();
    if (wasPlaying) this.#hand.focus();
  }

  complain(problem) {
    this.#hand.problem = problem;
    prompt(problem, { isProblem: true });
  }

  say(remark) {
    this.#clear();
    this.#remark = remark;
    this.#draw();
  }

  point(move, remark) {
    this.#hand.point(move);
    this.#remark = remark;
    this.#draw();
  }

  get #isPlaying() {
    return Boolean(this.game?.isPlaying) && this.game.trouble !== "signed-out";
  }

  #clear() {
    this.#hand.clear();
    this.#remark = null;
  }

  #act(action) {
    this.#clear();
    sound("move");
    this.game.act(action);
  }

  async #finish({ status }, resultShown) {
    if (status === "won") sound("win");
    $("verdict").focus({ preventScroll: true });
    await resultShown;
    $("result").scrollIntoView({ block: "nearest" });
  }

  #draw() {
    const { game } = this;
    const { position } = game;
    const isPlaying = this.#isPlaying && !position.isWon;
    this.#hand.draw(position, isPlaying);
    this.#list.draw(position);
    this.#adviser.draw(isPlaying);

    const isStuck = game.isForeseen && position.playable().length === 0;
    const focused = document.activeElement;
    $("resign").disabled = !isPlaying;
    $("hint").disabled = !isPlaying || game.attempt.no_hint;
    $("hint").ariaPressed = String(this.#hand.isHinting);
    $("undo").disabled = !(isPlaying && game.canUndo) || game.attempt.no_undo;
    $("redeal").disabled = !(isPlaying && isStuck && game.confirmed.redeals_left);
    if (focused.disabled && isPlaying) this.#hand.focus();
    showScore(position.moves, rules.progress(position.board));
    setText("watchers", text.watchers(game.watchers));
    showTrouble(text.trouble[game.trouble]);

    if (this.#hand.problem) prompt(this.#hand.problem, { isProblem: true });
    else if (!this.#isPlaying) prompt($("verdict").textContent);
    else if (position.isWon || !game.isForeseen) prompt(text.confirming);
    else if (this.#remark) prompt(this.#remark);
    else prompt($("redeal").disabled ? this.#hand.advice : game.attempt.no_undo ? text.stuckForGood : text.stuck);
  }
}
