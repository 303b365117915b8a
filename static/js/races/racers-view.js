// The view that lists racers with their progress and, optionally, their boards.

import { BoardView, element, setAttributes } from "../play/board-view.js";
import { rules } from "../play/table-view.js";
import { raceText } from "./race-text.js";

/** Return the elements for a player's name and its labels. Falsy `tags` are left out. */
export function nameOf(player, ...tags) {
  const labels = [player.bot && raceText.bot, ...tags].filter(Boolean);
  return [element("bdi", "", player.name), ...labels.map((label) => element("span", "tag plain", label))];
}

/** Sort the winners first by rank, then those still playing by progress, then the rest. */
function sortKey({ state, rank }) {
  if (state.status === "playing") return 2000 - state.progress;
  return (state.status === "won" ? 0 : 3000) + (rank ?? 999);
}

export class RacersView {
  #root;
  #hasBoards;
  #rows = new Map();

  /** With `hasBoards`, a board is drawn for each racer whose cards are visible. */
  constructor(root, { hasBoards = false } = {}) {
    [this.#root, this.#hasBoards] = [root, hasBoards];
  }

  /** `racers` are as the race socket sends them, with `board`, `tag` and `rating` added where they apply. */
  draw(racers, { me, isOver = false }) {
    const sorted = [...racers].sort((a, b) => !b.player.bot - !a.player.bot || sortKey(a) - sortKey(b));
    sorted.forEach((racer, index) => {
      if (!this.#rows.has(racer.attempt)) this.#rows.set(racer.attempt, this.#createRow());
      const row = this.#rows.get(racer.attempt);
      // Bots are ranked separately, so among people a bot's rank would look like a tie.
      const hidesRank = racer.player.bot && !sorted[0].player.bot;
      this.#fill(row, hidesRank ? { ...racer, rank: null } : racer, racer.attempt === me, isOver);
      if (this.#root.children[index] !== row.item) this.#root.insertBefore(row.item, this.#root.children[index] ?? null);
    });
    while (this.#root.children.length > sorted.length) this.#root.lastChild.remove();
  }

  #createRow() {
    const row = {
      item: element("li", ""),
      name: element("div", "name"),
      bar: setAttributes(element("progress", ""), { max: rules.cards, "aria-hidden": true }),
      score: element("p", "figures"),
    };
    row.item.append(row.name, row.bar, row.score);
    return row;
  }

  #fill(row, { player, attempt, rank, ruling, state, board, tag, rating }, isMine, isOver) {
    const place = (isOver || state.status === "won") && rank;
    const tags = [isMine && raceText.you, tag, raceText.rulings[ruling]];
    const heading = JSON.stringify([place, player, tags, isOver]);
    if (heading !== row.heading) {
      row.heading = heading;
      row.name.replaceChildren(...nameOf(player, ...tags));
      if (place) row.name.prepend(element("span", "place-number", place));
      if (isOver && this.#hasBoards) row.name.append(Object.assign(element("a", "", raceText.review), { href: `/review/${attempt}/` }));
    }
    row.item.classList.toggle("mine", isMine);
    row.bar.value = state.progress;
    row.score.textContent = [raceText.score(state, rules), rating && raceText.rating(rating)].filter(Boolean).join("\n");
    if (this.#hasBoards && board && board !== row.board) {
      row.view ??= new BoardView(row.item.appendChild(setAttributes(element("div", "board"), { role: "group", "aria-label": player.name })), rules);
      row.view.draw({ board: board.split(" ") });
      row.board = board;
    }
  }
}
