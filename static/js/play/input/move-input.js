// Turns the player's clicks, drags and keys into moves, and tracks what is selected.

import { preference } from "../../lib/preferences.js";
import { text } from "../../lib/text.js";
import { GAP } from "../../rules/notation.js";
import { BoardView } from "../board-view.js";
import { shake } from "../effects.js";
import { enableDragging } from "./dragging.js";
import { Finder } from "./finder.js";
import { enableKeyboard, isForTable } from "./keyboard.js";
import { TapHistory } from "./tap-history.js";

/** A card that has just moved may fit the gap that it left, and one tap must not send it back. */
const hasJustMoved = ({ last }, card) => last?.type === "move" && last.card === card;

export class MoveInput {
  /** The message that says what was wrong with the last choice, if anything was. */
  problem = null;
  isHinting = false;
  #view;
  #table;
  #finder;
  #chosen = null;
  #chosenBeforeLift = null;
  #hovered = null;
  #advised = null;
  #taps = new TapHistory();

  /**
   * `table.position()` returns null while no move can be made. The table is notified through
   * `onMove(move)`, `onRefusal()` and `onChange({ byPlayer })`.
   */
  constructor(root, rules, table) {
    this.#table = table;
    this.#view = new BoardView(root, rules, { isLive: true });
    this.#finder = new Finder(rules.ranks);
    const placeOf = ({ target }) => this.#view.places.indexOf(target.closest(".place"));
    // Only a mouse's count of clicks can be trusted, since phones count taps in different ways.
    root.addEventListener("click", (event) => this.#tap(placeOf(event), event.pointerType === "mouse" && event.detail > 1));
    root.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.#change(() => this.clear());
    });
    // This listens first, because H and C are shortcuts unless they follow a rank.
    addEventListener("keydown", (event) => this.#find(event), { capture: true });
    root.addEventListener("pointerover", (event) => {
      if (event.pointerType === "mouse") this.#hover(placeOf(event));
    });
    root.addEventListener("pointerleave", () => this.#hover(null));
    // Turning the phone, or changing a setting, can turn the board, and the prompt says which way it lies.
    for (const type of ["resize", "change"]) addEventListener(type, () => this.#redraw());
    enableKeyboard(this.#view, rules.columns);
    enableDragging(this.#view, {
      onLift: (place) => this.#lift(place),
      onTap: (place) => this.#tap(place),
      onDrop: (place) => this.#change(() => this.#drop(place)),
    });
  }

  /** The text that tells the player what to do next. */
  get instruction() {
    const position = this.#table.position();
    const held = position.board[this.#chosen];
    if (!held) return this.#view.isUpright && position.seq === 0 ? text.runsGoDown : text.choose;
    if (position.rules.isFixed(held)) return text.fixedCard;
    if (held !== GAP) return position.gapsFor(held).length ? text.chooseGap : text.noGapFor(held);
    if (position.playable(this.#chosen).length) return text.chooseCard;
    return text.takesNothing(position.rules, this.#view.isUpright);
  }

  clear() {
    this.#chosen = this.#advised = this.problem = null;
    this.#finder.sought = "";
    this.#taps.clear();
  }

  startGame(options) {
    this.#view.startGame(options);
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
      found: board.filter((each) => this.#finder.matches(each)),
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

  #find(event) {
    const board = this.#table.position()?.board;
    if (!board || event.key?.length !== 1 || event.ctrlKey || event.metaKey || !isForTable(event)) return;
    if (this.#finder.type(event.key)) event.preventDefault();
    this.#view.places[board.indexOf(this.#finder.sought)]?.focus();
    this.#table.onChange({ byPlayer: false });
  }

  #hover(place) {
    if (place === this.#hovered) return;
    this.#hovered = place;
    this.#redraw();
  }

  #redraw() {
    if (this.#table.position()) this.#table.onChange({ byPlayer: false });
  }

  #tap(place, isDoubleClick = false) {
    if (!this.#table.position()?.board[place] || this.#taps.absorbs(place, isDoubleClick)) return;
    // An advised gap is already chosen, and a tap on it agrees with the advice.
    if (this.#advised && place === this.#chosen) return;
    this.#change(() => this.#taps.record(place, this.#choose(place)));
  }

  /** Act on a tap. If the tap was on a card and moved it, describe the move for `TapHistory`. */
  #choose(place) {
    const position = this.#table.position();
    const [held, chosen] = [position.board[place], position.board[this.#chosen]];
    const wasAdvised = Boolean(this.#advised);
    this.#advised = null;
    this.#finder.sought = "";

    if (place === this.#chosen) this.#chosen = null;
    else if (held === GAP && chosen && chosen !== GAP && position.gapsFor(chosen).length) {
      this.#tryMove(chosen, place);
    } else if (held === GAP) {
      const card = this.#obviousCard(position, place);
      if (card) this.#tryMove(card, place);
      else this.#chosen = place;
    } else {
      const to = chosen === GAP ? this.#chosen : this.#obviousGap(position, held);
      const gapWas = chosen === GAP ? !wasAdvised && "chosen" : to === this.#taps.likelyGap && "likely";
      if (to === null) this.#chosen = place;
      else if (this.#tryMove(held, to)) return { movedTo: to, gapWas };
    }
  }

  /** Return the gap to which a card goes at one tap, or null if the player has to choose. */
  #obviousGap(position, card) {
    const gaps = position.gapsFor(card);
    if (gaps.includes(this.#taps.likelyGap)) return this.#taps.likelyGap;
    return gaps.length === 1 && preference("one-click") && !hasJustMoved(position, card) ? gaps[0] : null;
  }

  /** Return the card that fills a gap at one tap, or null if the player has to choose. */
  #obviousCard(position, gap) {
    const cards = position.playable(gap);
    return cards.length === 1 && preference("fill-gaps") && !hasJustMoved(position, cards[0]) ? cards[0] : null;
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
    const isLegal = this.#table.position().gapsFor(card).includes(to);
    if (isLegal) {
      this.clear();
      this.#table.onMove({ type: "move", card, to });
    } else {
      this.problem = text.notPossible;
      shake(this.#view.places[this.#table.position().board.indexOf(card)].firstChild);
      this.#table.onRefusal();
    }
    return isLegal;
  }
}
