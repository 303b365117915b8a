// The parts of a table that players and watchers both see.

import { text } from "../lib/text.js";
import { clockFace } from "../rules/notation.js";

export const $ = (id) => document.getElementById(id);

/** What the server wrote into the page: game, attempt and challenge. */
export const page = $("table").dataset;
export const rules = await import(`../rules/${page.game}.js`);

/** Write only a real change, so that screen readers do not repeat themselves. */
export function setText(id, content) {
  if ($(id) && $(id).textContent !== String(content)) $(id).textContent = content;
}

/** Say something to screen readers alone, even if it is what was said last. */
export const announce = (content) => $("announcer").replaceChildren(new Text(content));

export function prompt(content, { isProblem = false } = {}) {
  setText("prompt", content);
  $("prompt").classList.toggle("problem", isProblem);
}

export function showTrouble(content) {
  $("connection").hidden = !content;
  setText("connection", content ?? "");
}

export function showScore(moves, progress) {
  setText("moves", moves);
  setText("progress", progress);
  $("progress-bar").value = progress;
}

let ticker;

/** Show a state that has just come from the server, and run the clock on from it. */
export function showState(state) {
  const isOver = state.status !== "playing";
  showScore(state.moves, state.progress);
  setText("redeals-left", state.redeals_left);
  $("table").classList.toggle("over", isOver);
  $("table").classList.toggle("won", state.status === "won");
  $("result").hidden = !isOver;
  setText("verdict", isOver ? text.verdict(state) : "");

  // Not performance.now(): it stands still while a laptop sleeps, and the server's clock does not.
  const started = Date.now() - state.time_ms;
  clearInterval(ticker);
  setText("clock", clockFace(state.time_ms));
  if (!isOver) ticker = setInterval(() => setText("clock", clockFace(Date.now() - started)), 200);
}
