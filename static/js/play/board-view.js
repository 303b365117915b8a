// The view that draws a board. It holds no game state.

import { sound } from "../lib/sound.js";
import { text } from "../lib/text.js";
import { GAP, placeName } from "../rules/notation.js";
import { confetti, slide, spread, wave } from "./effects.js";

export function element(tag, className, content = "") {
  return Object.assign(document.createElement(tag), { className, textContent: content });
}

/** Set attributes, or remove those whose value is null. Firefox 115 has no `ariaLabel` or `role`. */
export function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) target.removeAttribute(name);
    else target.setAttribute(name, value);
  }
  return target;
}

function decoration(className, content) {
  return setAttributes(element("span", className, content), { "aria-hidden": true });
}

/** Tell the style sheet a box's size. Safari 15 has no container units, which could do that. */
function trackSize(box) {
  const measure = () => {
    const { width, height } = box.getBoundingClientRect();
    box.style.setProperty("--box-width", `${width}px`);
    box.style.setProperty("--box-height", `${height}px`);
  };
  measure();
  new ResizeObserver(measure).observe(box);
}

export class BoardView {
  /** A button for each place, in reading order. */
  places = [];
  #rules;
  #isLive;
  #shown = null;
  #isDealing = false;

  /** A board that `isLive` shows a game as it is played, with its sounds and its confetti. */
  constructor(root, rules, { isLive = false } = {}) {
    const { rows, columns, rowsRunOn, isRing } = (this.#rules = rules);
    this.root = root;
    this.#isLive = isLive;
    const box = root.closest(".board-box");
    (box ?? root).style.setProperty("--rows", rows);
    (box ?? root).style.setProperty("--columns", columns);
    if (box) trackSize(box);
    root.classList.add("numbered");
    root.classList.toggle("ring", rowsRunOn);
    const ruler = root.appendChild(decoration("ruler"));
    for (let column = 1; column <= columns; column++) ruler.append(element("span", "", column));
    for (let row = 1; row <= rows; row++) {
      const rowElement = root.appendChild(element("div", "board-row"));
      rowElement.append(decoration("row-number", row));
      for (let column = 0; column < columns; column++) rowElement.append(this.#createPlace());
      if (isRing || (rowsRunOn && row < rows)) rowElement.append(decoration("ring-link", (row % rows) + 1));
    }
    this.draw({});
  }

  /** Whether the style sheet has turned the board, so that its rows run down the screen. */
  get isUpright() {
    const [first, second] = this.places;
    return second.offsetTop > first.offsetTop;
  }

  /** Treat the next board as another game's. If that `isNew`, its cards are seen to be dealt. */
  startGame({ isNew }) {
    [this.#shown, this.#isDealing] = [null, isNew];
  }

  /**
   * Without a `board`, the places are drawn empty, or face down if `isHidden`. `chosen` and
   * `targets` are places, and `marked` and `found` hold cards. `studied` is the card whose
   * neighbours in a run are highlighted. `last` is the action that led to this board.
   */
  draw({ board, isHidden, isActive, chosen, studied, marked = [], found = [], targets = [], last }) {
    const rules = this.#rules;
    const settled = board ? rules.settled(board) : [];
    const anchors = board?.[chosen] === GAP ? rules.anchors(board, chosen) : [];
    const [before, after] = studied ? [rules.before(studied), rules.after(studied)] : [[], []];
    const journeys = board && this.#shown ? this.#journeysTo(board) : [];
    const isJoined = (place) => place % rules.columns > 0 && board[place - 1] !== GAP && rules.follows(board, place);

    this.places.forEach((button, place) => {
      const isGap = board?.[place] === GAP;
      const card = isGap ? undefined : board?.[place];
      const is = {
        card,
        gap: isGap,
        dead: isGap && rules.isDead(board, place),
        settled: settled.includes(place),
        follows: card && isJoined(place),
        leads: card && isJoined(place + 1),
        blocker: card?.[0] === rules.highest && !rules.rowsRunOn,
        found: found.includes(card),
        playable: marked.includes(card),
        target: targets.includes(place),
        anchor: anchors.includes(card),
        before: before.includes(card),
        after: after.includes(card),
        moved: card && card === last?.card,
        left: place === last?.from,
        "face-down": isHidden,
      };
      for (const [name, isOn] of Object.entries(is)) button.classList.toggle(name, !!isOn);
      if (button.dataset.card !== (card ?? "")) {
        Object.assign(button.dataset, { card: card ?? "", suit: card?.[1] ?? "" });
        button.querySelector(".rank").textContent = card ? text.rank(card[0]) : "";
      }
      button.disabled = !isActive;
      setAttributes(button, {
        "aria-pressed": board ? place === chosen : null,
        "aria-label": text.place(card, placeName(place, rules.columns), is),
      });
    });
    const event = board && this.#animate(board, journeys, last);
    if (event && this.#isLive) sound(event);
    if (event === "win" && this.#isLive) confetti();
    this.#shown = board;
  }

  /** Animate the change to this board, and return the name of its sound, if it has one. */
  #animate(board, journeys, last) {
    const rules = this.#rules;
    const facesOf = (places) => places.filter((place) => board[place] !== GAP).map((place) => this.places[place].firstChild);
    if (this.#isDealing) {
      this.#isDealing = false;
      spread(facesOf([...board.keys()]), this.root);
      return "deal";
    }
    if (!journeys.length) return null;
    const isRedeal = last?.type === "redeal";
    slide(journeys, { isRedeal });
    if (rules.isWon(board)) {
      wave(facesOf([...board.keys()]), 800);
      return "win";
    }
    const [before, now] = [this.#shown, board].map((each) => rules.wholeSuits(each));
    const suit = now.length > before.length && now.find((each) => !before.includes(each));
    if (suit) wave(facesOf([...board.keys()].filter((place) => board[place][1] === suit)), 300);
    return isRedeal ? "redeal" : suit ? "run" : "move";
  }

  #createPlace() {
    const button = element("button", "place");
    button.type = "button";
    button.dataset.place = this.places.push(button) - 1;
    // templates/play/still_board.html must draw a card with the same markup.
    button.appendChild(decoration("face")).append(element("span", "rank"), element("span", "suit"));
    return button;
  }

  /**
   * Return the new face of each card that moves, and the box that it comes from. Call it
   * before drawing: the face of a gap is not displayed, so it measures as the window's corner.
   */
  #journeysTo(board) {
    return [...board.entries()]
      .filter(([place, card]) => card !== GAP && card !== this.#shown[place])
      .map(([place, card]) => ({
        face: this.places[place].firstChild,
        from: this.places[this.#shown.indexOf(card)].firstChild.getBoundingClientRect(),
      }));
  }
}
