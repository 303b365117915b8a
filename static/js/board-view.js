import { face, GAP, placeName } from "./notation.js";
import { text } from "./text.js";

function element(tag, className, content = "") {
  return Object.assign(document.createElement(tag), { className, textContent: content });
}

/** Draws a board. It holds no state of the game. */
export class BoardView {
  #places = [];
  #columns;

  constructor(root, { rows, columns }, onChoose) {
    this.#columns = columns;
    root.style.setProperty("--rows", rows);
    root.style.setProperty("--columns", columns);
    root.classList.toggle("tall", rows > 4);
    for (let place = 0; place < rows * columns; place++) {
      if (place % columns === 0) root.append(element("div", "board-row"));
      const button = element("button", "place");
      button.dataset.place = place;
      button.append(element("span", "rank"), element("span", "suit"));
      button.addEventListener("click", () => onChoose(place));
      root.lastChild.append(button);
      this.#places.push(button);
    }
    this.draw({});
  }

  /** With no `board` the places are empty, or face down if `isHidden`. */
  draw({ board, isHidden = false, isActive = false, chosen, marked = [], moved = null, left }) {
    this.#places.forEach((button, place) => {
      const isGap = board?.[place] === GAP;
      const card = isGap ? undefined : board?.[place];
      const classes = {
        card,
        gap: isGap,
        "face-down": isHidden,
        playable: marked.includes(card),
        moved: card === moved,
        left: place === left,
      };
      for (const [name, isOn] of Object.entries(classes)) button.classList.toggle(name, !!isOn);
      button.dataset.card = card ?? "";
      button.dataset.suit = card?.[1] ?? "";
      button.firstChild.textContent = card ? face(card).rank : "";
      button.lastChild.textContent = card ? face(card).sign : "";
      button.disabled = !isActive;

      const content = card ? text.card(card) : isGap && text.gap;
      const name = placeName(place, this.#columns);
      button.setAttribute("aria-label", content ? `${content}, ${name}` : name);
      if (isGap) button.setAttribute("aria-pressed", place === chosen);
      else button.removeAttribute("aria-pressed");
    });
  }
}
