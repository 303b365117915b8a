// Remembers the last tap, to tell a tap that repeats or completes a move from one that starts another.

const DOUBLE_TAP_MS = 500; // This is the usual default of operating systems.

export class TapHistory {
  /**
   * The gap that the last move left, if a player who chooses gaps first has tapped it too soon to
   * tell from a double tap. It is not chosen, but it takes the next card if that fits.
   */
  likelyGap = null;
  #last = {};

  /**
   * Record a tap that was acted on. If it was on a card and moved it, `movedTo` is the card's new
   * place. `gapWas` is "chosen" or "likely" if the player had tapped that gap first.
   */
  record(place, { movedTo, gapWas } = {}) {
    this.#last = { place, movedTo, gapWas, at: performance.now() };
    this.likelyGap = null;
  }

  clear() {
    this.record(null);
  }

  /** Return true if this tap only belongs to the last one, and so should do nothing. */
  absorbs(place, isDoubleClick) {
    const last = this.#last;
    if (place === last.place && (isDoubleClick || performance.now() - last.at < DOUBLE_TAP_MS)) {
      if (last.gapWas && !isDoubleClick) this.likelyGap = place;
      return true;
    }
    // Gap, card, gap and card again are two moves, even when the second takes back the first.
    if (last.gapWas === "chosen" && this.likelyGap !== null) return false;
    // A player who chooses the card first goes on to its gap, at any speed, though the card is there.
    if (place !== last.movedTo) return false;
    this.record(place);
    return true;
  }
}
