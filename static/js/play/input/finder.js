// Finds a card as its name is typed: a rank marks its four cards, and a suit then picks one.

// The Russian letters are those of туз, валет, дама, король, and of пики, черви, бубны, трефы.
const RANK_KEYS = { 1: "T", 0: "T", Т: "A", В: "J", Д: "Q", К: "K" };
const SUIT_KEYS = { S: "S", H: "H", D: "D", C: "C", П: "S", Ч: "H", Б: "D", Т: "C" };

export class Finder {
  /** The start of a card's name, such as `7` or `7H`. It is empty while nothing is sought. */
  sought = "";
  #ranks;

  constructor(ranks) {
    this.#ranks = [...ranks];
  }

  /** Take a typed character, and return whether it was part of a card's name. */
  type(character) {
    const key = character.toUpperCase();
    const rank = RANK_KEYS[key] ?? key;
    if (this.sought.length === 1 && key in SUIT_KEYS) this.sought += SUIT_KEYS[key];
    else this.sought = this.#ranks.includes(rank) ? rank : "";
    return this.sought !== "";
  }

  matches(card) {
    return this.sought !== "" && card.startsWith(this.sought);
  }
}
