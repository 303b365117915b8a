// A board with controls for going back and forth through a line of play.

import { BoardView } from "./board-view.js";
import { moveName, parseMove, relocate } from "./notation.js";

/** The frames of a line of moves. `caption(index, name)` words the one after each move. */
export function framesOf(board, moves, columns, opening, caption) {
  const frames = [{ board, caption: opening }];
  for (const [index, move] of moves.map(parseMove).entries()) {
    const before = frames.at(-1).board;
    frames.push({
      board: relocate(before, move),
      moved: move.card,
      left: before.indexOf(move.card),
      caption: caption(index, moveName(before, move, columns)),
    });
  }
  return frames;
}

export class Stepper {
  #frames = [];
  #root;
  #board;
  #slider;
  #onStep;

  /** A frame is a `caption` and what `BoardView.draw` takes. */
  constructor(root, shape, onStep = () => {}) {
    this.#root = root;
    this.#onStep = onStep;
    this.#board = new BoardView(root.querySelector(".board"), shape, () => {});
    this.#slider = root.querySelector("input");
    this.#slider.addEventListener("input", () => this.goTo(this.#index));
    for (const button of root.querySelectorAll("[data-step]")) {
      button.addEventListener("click", () => this.goTo(this.#index + Number(button.dataset.step)));
    }
    document.addEventListener("keydown", (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const isOurs = root.offsetParent && event.target !== this.#slider && !event.altKey;
      if (by && isOurs && this.#frames.length) this.goTo(this.#index + by);
    });
  }

  load(frames) {
    this.#frames = frames;
    this.#slider.max = frames.length - 1;
    for (const control of this.#root.querySelectorAll(".steps > *")) control.disabled = false;
    this.goTo(0);
  }

  goTo(wanted) {
    this.#slider.value = wanted; // The slider keeps it in range.
    const frame = this.#frames[this.#index];
    this.#board.draw(frame);
    this.say(frame.caption);
    this.#root.querySelector("output").textContent = `${this.#index}/${this.#slider.max}`;
    this.#onStep(this.#index);
  }

  say(content) {
    this.#root.querySelector(".prompt").textContent = content;
  }

  get #index() {
    return Number(this.#slider.value);
  }
}
