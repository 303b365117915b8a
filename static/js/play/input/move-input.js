// Turns the player's clicks, drags and keys into moves, and tracks what is selected.

import { preference } from "../../lib/preferences.js";
import { text } from "../../lib/text.js";
import { GAP } from "../../rules/notation.js";
import { BoardView } from "../board-view.js";
import { enableDragging } from "./dragging.js";
import { enableKeyboard } from "./keyboard.js";

const REDUNDANT_CLICK_MS = 900;
const DOUBLE_CLICK_MS = 300;

export class MoveInput {
  /** The message that says what was wrong with the last choice, if anything was. */
  problem = null;
  isHinting = false;
  #view;
  #table;
  #chosen = null;
  #chosenBeforeLift = null;
  #hovered = null;
  #advised = null;
  #lastOneClickMove = { to: null };

  /**
   * `table.position()` returns null while no move can be made. The table is notified through
   * `onMove(move)`, `onRefusal()` and `onChange({ byPlayer })`.
   */
  constructor(root, rules, table) {
    this.#table = table;
    this.#view = new BoardView(root, rules);
    const placeOf = ({ target }) => this.#view.places.indexOf(target.closest(".place"));
    root.addEventListener("click", (event) => this.#change(() => this.#choose(placeOf(event))));
    root.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.#change(() => this.clear());
    });
    root.addEventListener("pointerover", (event) => {
      if (event.pointerType === "mouse") this.#hover(placeOf(event));
    });
    root.addEventListener("pointerleave", () => this.#hover(null));
    enableKeyboard(this.#view, rules.columns);
    enableDragging(this.#view, {
      onLift: (place) => this.#lift(place),
      onTap: (place) => this.#change(() => this.#choose(place)),
      onDrop: (place) => this.#change(() => this.#drop(place)),
    });
  }

  /** The text that tells the player what to do next. */
  get instruction() {
    const position = this.#table.position();
    const held = position.board[this.#chosen];
    if (!held) return text.choose;
    if (held !== GAP) return position.gapsFor(held).length ? text.chooseGap : text.noGapFor(held);
    return position.playable(this.#chosen).length ? text.chooseCard : text.takesNothing;
  }

  clear() {
    this.#chosen = this.#advised = this.problem = null;
  }

  /** Select a move's gap and mark its card, but leave it to the player to make the move. */
  highlightMove({ card, to }) {
    this.clear();
    [this.#advised, this.#chosen] = [card, to];
  }

  focus() {
    this.#view.places.find(({ tabIndex }) => tabIndex === 0).focus({ preventScroll: true });
  }

  draw(position, isActive) {
    if (!isActive) this.#chosen = this.#advised = null;
    const { board, last } = position;
    const cardAt = (place) => (isActive && board[place] !== GAP ? board[place] : undefined);
    const gap = board[this.#chosen] === GAP ? this.#chosen : null;
    const card = cardAt(this.#chosen);
    const playable = isActive ? position.playable(gap) : [];
    this.#view.draw({
      board,
      last,
      isActive,
      chosen: this.#chosen,
      studied: card ?? cardAt(this.#hovered),
      targets: card ? position.gapsFor(card) : [],
      marked: this.#advised ? [this.#advised] : this.isHinting ? playable : [],
    });
    // This class is invisible. It lets a finger drag these cards and scroll on the others, and it
    // lets the C key find them.
    this.#view.places.forEach((button, place) => {
      button.classList.toggle("movable", playable.includes(board[place]));
    });
  }

  #change(change) {
    if (!this.#table.position()) return;
    this.problem = null;
    change();
    this.#table.onChange({ byPlayer: true });
  }

  #hover(place) {
    if (place === this.#hovered) return;
    this.#hovered = place;
    if (this.#table.position()) this.#table.onChange({ byPlayer: false });
  }

  #choose(place) {
    const position = this.#table.position();
    const [held, chosen] = [position.board[place], position.board[this.#chosen]];
    const { from, to, at } = this.#lastOneClickMove;
    this.#lastOneClickMove = { to: null };
    // Just after a one-click move, ignore a click on its destination, which players make out of
    // habit, and a second click on its origin, which is a double click.
    const since = performance.now() - at;
    if (!held || (place === to && since < REDUNDANT_CLICK_MS)) return;
    if (place === from && since < DOUBLE_CLICK_MS) return;
    this.#advised = null;

    if (place === this.#chosen) this.#chosen = null;
    else if (held === GAP && chosen && chosen !== GAP && position.gapsFor(chosen).length) {
      this.#tryMove(chosen, place);
    } else if (held === GAP) this.#chosen = place;
    else if (chosen === GAP) this.#tryMove(held, this.#chosen);
    else this.#pickUp(place, position.gapsFor(held));
  }

  #pickUp(place, gaps) {
    this.#chosen = place;
    if (gaps.length !== 1 || !preference("one-click")) return;
    this.#tryMove(this.#table.position().board[place], gaps[0]);
    this.#lastOneClickMove = { from: place, to: gaps[0], at: performance.now() };
  }

  #lift(place) {
    this.#chosenBeforeLift = this.#chosen;
    this.#change(() => ([this.#chosen, this.#advised] = [place, null]));
    const position = this.#table.position();
    return position?.gapsFor(position.board[place]) ?? [];
  }

  #drop(place) {
    const { board } = this.#table.position();
    const card = board[this.#chosen];
    this.#chosen = this.#chosenBeforeLift;
    if (card && board[place] === GAP) this.#tryMove(card, place);
  }

  #tryMove(card, to) {
    if (this.#table.position().gapsFor(card).includes(to)) {
      this.clear();
      this.#table.onMove({ type: "move", card, to });
    } else {
      this.problem = text.notPossible;
      this.#table.onRefusal();
    }
  }
}
