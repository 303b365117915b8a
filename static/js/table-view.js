// The parts of a table that players and watchers both see.

import { BoardView } from "./board-view.js";
import { clockFace } from "./notation.js";
import { text } from "./text.js";

export const $ = (id) => document.getElementById(id);

/** What the server wrote into the page: game, rows, columns, attempt and challenge. */
export const page = $("table").dataset;

/** Write only a real change, so that screen readers do not repeat themselves. */
export function setText(id, content) {
  if ($(id) && $(id).textContent !== String(content)) $(id).textContent = content;
}

export function prompt(content, { isProblem = false } = {}) {
  setText("prompt", content);
  $("prompt").classList.toggle("problem", isProblem);
}

export function showTrouble(content) {
  $("connection").hidden = !content;
  setText("connection", content ?? "");
}

export const shape = { rows: Number(page.rows), columns: Number(page.columns) };

export const createBoard = (onChoose) => new BoardView($("board"), shape, onChoose);

let ticker;

/** Show a state that has just come from the server, and run the clock on from it. */
export function showState(state) {
  const isOver = state.status !== "playing";
  setText("moves", state.moves);
  setText("progress", state.progress);
  setText("redeals-left", state.redeals_left);
  $("table").classList.toggle("over", isOver);
  $("result").hidden = !isOver;
  const time = clockFace(state.time_ms, { tenths: true });
  setText("verdict", text.verdict[state.status]?.(state.moves, time) ?? "");

  // Not performance.now(): it stands still while a laptop sleeps, and the server's clock does not.
  const started = Date.now() - state.time_ms;
  clearInterval(ticker);
  setText("clock", clockFace(state.time_ms));
  if (!isOver) ticker = setInterval(() => setText("clock", clockFace(Date.now() - started)), 200);
}
