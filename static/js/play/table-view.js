// The parts of a table that players and watchers both see.

import { text } from "../lib/text.js";
import { rulesOf } from "../rules/families.js";
import { formatClock } from "../rules/notation.js";

export const $ = (id) => document.getElementById(id);

/** The data that the server put in the page: `game`, `attempt` and `challenge`. */
export const page = $("table").dataset;
export const rules = rulesOf(JSON.parse($("declaration").textContent));
for (const name of ["rows", "columns"]) $("table").style.setProperty(`--${name}`, rules[name]);

/** Set an element's text only if it differs, so that screen readers do not repeat it. */
export function setText(id, content) {
  if ($(id) && $(id).textContent !== String(content)) $(id).textContent = content;
}

/** Announce text to screen readers only, even if it repeats the last announcement. */
export const announce = (content) => $("announcer").replaceChildren(new Text(content));

export function prompt(content, { isProblem = false } = {}) {
  setText("prompt", content);
  $("prompt").classList.toggle("problem", isProblem);
}

export function showConnectionError(content) {
  $("connection").hidden = !content;
  setText("connection", content ?? "");
}

export function showScore(moves, progress) {
  setText("moves", moves);
  setText("progress", progress);
  $("progress-bar").value = progress;
}

/** During play the table fills the window. On a phone, a seated player has a way back in place of the menu. */
export function showInPlay(isOn) {
  document.body.classList.add("seated");
  document.body.classList.toggle("in-play", isOn);
}

// On a phone the More button opens a panel, and the next click or Escape closes it.
const showMore = (isOn) => $("more").setAttribute("aria-expanded", $("table").classList.toggle("shows-more", isOn));
document.addEventListener("click", ({ target }) => showMore(Boolean(target.closest("#more")) && !$("table").matches(".shows-more")));
document.addEventListener("keydown", ({ key }) => key === "Escape" && showMore(false));

let ticker;
export const stopClock = () => clearInterval(ticker);

/** Show a state that has just come from the server, and keep the clock running from its time. */
export function showState(state) {
  const isOver = state.status !== "playing";
  showScore(state.moves, state.progress);
  setText("redeals-left", state.redeals_left);
  $("table").classList.toggle("over", isOver);
  $("table").classList.toggle("won", state.status === "won");
  $("result").hidden = !isOver;
  setText("verdict", isOver ? text.verdict(state) : "");

  // Use Date.now(), because performance.now() stops while a laptop sleeps and the game's clock does
  // not.
  const started = Date.now() - state.time_ms;
  stopClock();
  setText("clock", formatClock(state.time_ms));
  if (!isOver && !state.isPaused) ticker = setInterval(() => setText("clock", formatClock(Date.now() - started)), 200);
}
