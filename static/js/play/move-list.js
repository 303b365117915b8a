// The list of a game's actions, and their announcement to screen readers.

import { text } from "../lib/text.js";

export class MoveList {
  #list;
  #announce;
  #columns;
  #shown = null;

  constructor(list, columns, announce = () => {}) {
    [this.#list, this.#announce, this.#columns] = [list, announce, columns];
  }

  draw({ log, seq }) {
    const lines = log.map((entry) => text.action(entry, this.#columns));
    this.#list.closest(".moves").hidden = lines.length === 0;
    const items = this.#list.children;
    let same = 0;
    while (same < lines.length && items[same]?.textContent === lines[same]) same++;
    if (same < lines.length || same < items.length) {
      while (items.length > same) this.#list.lastChild.remove();
      for (const line of lines.slice(same)) {
        this.#list.appendChild(document.createElement("li")).textContent = line;
      }
      this.#list.scrollTop = this.#list.scrollHeight;
    }
    log.forEach(({ number }, index) => {
      if (number) items[index].value = number;
      else items[index].removeAttribute("value");
    });
    if (this.#shown !== null && seq > this.#shown && log.length) {
      this.#announce(text.spokenAction(log.at(-1), this.#columns));
    }
    this.#shown = seq;
  }
}
