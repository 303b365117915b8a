// The view that draws a board. It holds no game state.

import { text } from "../lib/text.js";
import { GAP, placeName } from "../rules/notation.js";

const SLIDE = { duration: 160, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)" };
export const prefersReducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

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

export class BoardView {
  /** A button for each place, in reading order. */
  places = [];
  #rules;
  #shown = null;

  constructor(root, rules) {
    const { rows, columns, rowsRunOn, isRing } = (this.#rules = rules);
    this.root = root;
    root.style.setProperty("--rows", rows);
    root.style.setProperty("--columns", columns);
    root.classList.add("numbered");
    root.classList.toggle("ring", rowsRunOn);
    root.classList.toggle("short-rows", columns < 9);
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

  /**
   * Without a `board`, the places are drawn empty, or face down if `isHidden`. `chosen` and
   * `targets` are places, and `marked` holds cards. `studied` is the card whose neighbours in a run
   * are highlighted. `last` is the action that led to this board.
   */
  draw({ board, isHidden, isActive, chosen, studied, marked = [], targets = [], last }) {
    const rules = this.#rules;
    const settled = board ? rules.settled(board) : [];
    const anchors = board?.[chosen] === GAP ? rules.anchors(board, chosen) : [];
    const [before, after] = studied ? [rules.before(studied), rules.after(studied)] : [[], []];
    const slides = board && this.#shown && !prefersReducedMotion.matches ? this.#slidesTo(board) : [];

    this.places.forEach((button, place) => {
      const isGap = board?.[place] === GAP;
      const card = isGap ? undefined : board?.[place];
      const is = {
        card,
        gap: isGap,
        dead: isGap && rules.isDead(board, place),
        settled: settled.includes(place),
        follows: card && rules.follows(board, place),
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
      button.dataset.card = card ?? "";
      button.dataset.suit = card?.[1] ?? "";
      button.querySelector(".rank").textContent = card ? text.rank(card[0]) : "";
      button.disabled = !isActive;
      setAttributes(button, {
        "aria-pressed": board ? place === chosen : null,
        "aria-label": text.place(card, placeName(place, rules.columns), is),
      });
    });
    for (const [face, start] of slides) face.animate({ transform: [start, "none"], zIndex: [3, 3] }, SLIDE);
    this.#shown = board;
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
   * Return the new face of each card that moves, and the transform that it slides in from. Call it
   * before drawing: the face of a gap is not displayed, so it measures as the window's corner.
   */
  #slidesTo(board) {
    return [...board.entries()]
      .filter(([place, card]) => card !== GAP && card !== this.#shown[place])
      .map(([place, card]) => {
        const from = this.places[this.#shown.indexOf(card)].firstChild.getBoundingClientRect();
        const to = this.places[place].getBoundingClientRect();
        return [this.places[place].firstChild, `translate(${from.left - to.left}px, ${from.top - to.top}px)`];
      });
  }
}
