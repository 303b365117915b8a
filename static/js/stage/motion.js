// The stage's movements: rows slide to their new places, and newcomers fade in.

import { prefersReducedMotion } from "../play/effects.js";

const SLIDE = { duration: 450, easing: "ease-in-out" };
// A table first stands as it did before the round, for long enough to be read.
const RESHUFFLE = { duration: 1400, delay: 2000, easing: "ease-in-out", fill: "backwards" };

// Unlike a bounding rectangle, an offset ignores a slide that is under way.
const placeOf = (row) => [row.offsetLeft, row.offsetTop];

function slide(row, [left, top], timing) {
  const [x, y] = [left - row.offsetLeft, top - row.offsetTop];
  if (x || y) row.animate({ transform: [`translate(${x}px, ${y}px)`, "none"] }, timing);
}

function enter(row) {
  if (!("from" in row.dataset)) return row.animate({ opacity: [0, 1] }, SLIDE);
  const earlier = row.parentNode.children[row.dataset.from];
  slide(row, earlier ? placeOf(earlier) : [row.offsetLeft, innerHeight], RESHUFFLE);
}

/** Call `change`, and animate what it does to the rows within `root`. */
export function animateRows(root, change) {
  const rows = () => [...root.querySelectorAll("li[data-key]")];
  const before = new Map(rows().map((row) => [row, placeOf(row)]));
  change();
  if (prefersReducedMotion.matches) return;
  for (const row of rows()) {
    if (before.has(row)) slide(row, before.get(row), SLIDE);
    else enter(row);
  }
}
