// The Redeal button. A redeal cannot be undone, so it asks first while a move is left.

import { text } from "../lib/text.js";
import { $ } from "./table-view.js";

/** The question's Yes waits this long, so that the second half of a double tap cannot land on it. */
const CONFIRM_DELAY_MS = 500;

export class RedealButton {
  #position = null;

  constructor(onRedeal) {
    let timer;
    $("redeal").addEventListener("click", () => {
      if (this.#position.isStuck) return onRedeal();
      $("redeal-confirm").disabled = true;
      $("redeal-dialog").showModal();
      clearTimeout(timer);
      timer = setTimeout(() => ($("redeal-confirm").disabled = false), CONFIRM_DELAY_MS);
    });
    $("redeal-confirm")?.addEventListener("click", onRedeal);
  }

  draw(position, isActive) {
    // The question is void once the game has moved on in another tab, or has ended.
    if (!isActive || position.seq !== this.#position?.seq) $("redeal-dialog")?.close();
    this.#position = position;
    $("redeal").disabled = !(isActive && position.canRedeal);
    $("redeal").classList.toggle("primary", isActive && position.canRedeal && position.isStuck);
    $("redeal").setAttribute("aria-label", text.redeal(position.redealsLeft));
    $("redeal").dataset.left = position.redealsLeft;
  }
}
