// The big screen. It keeps fetching its scene, so it needs no sign-in and outlasts any outage.

import { BoardView, element } from "../play/board-view.js";
import { rulesOf } from "../rules/families.js";
import { formatClock } from "../rules/notation.js";
import { morph } from "./morph.js";
import { animateRows } from "./motion.js";

const RETRY_MS = 2000;
const TIMEOUT_MS = 8000;
const IDLE_POINTER_MS = 4000;
const $ = (id) => document.getElementById(id);
const stage = $("stage");
const boards = new WeakMap();
let shownAt = Date.now();

function drawBoards() {
  for (const box of stage.querySelectorAll("[data-board]")) {
    if (!boards.has(box)) {
      const rules = rulesOf(JSON.parse(box.closest("[data-declaration]").dataset.declaration));
      boards.set(box, { view: new BoardView(box.appendChild(element("div", "board")), rules) });
    }
    const drawn = boards.get(box);
    if (drawn.board !== box.dataset.board) drawn.view.draw({ board: box.dataset.board.split(" ") });
    drawn.board = box.dataset.board;
  }
}

function drawClocks() {
  for (const clock of stage.querySelectorAll("[data-left]")) {
    const seconds = Math.max(0, Math.ceil((clock.dataset.left - (Date.now() - shownAt)) / 1000));
    clock.textContent = "seconds" in clock.dataset ? Math.max(1, seconds) : formatClock(1000 * seconds);
  }
}

function draw() {
  for (const list of stage.querySelectorAll("[data-down]")) list.style.setProperty("--down", list.dataset.down);
  drawBoards();
  drawClocks();
}

function show(html) {
  // The server rendered and escaped this, with the page's own template.
  const next = Object.assign(document.createElement("template"), { innerHTML: html });
  shownAt = Date.now();
  animateRows(stage, () => {
    morph(stage, next.content, "[data-board], [data-left]");
    draw();
  });
}

async function fetchScene() {
  const url = new URL(stage.dataset.source, location.href);
  for (const box of stage.querySelectorAll("[data-board]")) url.searchParams.append("board", box.dataset.attempt);
  const request = new AbortController();
  setTimeout(() => request.abort(), TIMEOUT_MS);
  const response = await fetch(url, { signal: request.signal });
  if (response.status === 404) return $("gone").innerHTML;
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

async function follow() {
  const html = await fetchScene().catch(() => null);
  $("offline").hidden = html !== null;
  try {
    if (html !== null) show(html);
  } finally {
    setTimeout(follow, (html && stage.querySelector("[data-poll]")?.dataset.poll) || RETRY_MS);
  }
}

let idleTimer;
function showControls() {
  // eslint-disable-next-line no-restricted-properties, compat/compat -- Without them, there is no button.
  $("full-screen").hidden = !document.fullscreenEnabled || Boolean(document.fullscreenElement);
  document.body.classList.remove("idle");
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => document.body.classList.add("idle"), IDLE_POINTER_MS);
}

/** Keep the display from sleeping. Some browsers cannot, and none does without https. */
function stayAwake() {
  if ("wakeLock" in navigator && !document.hidden) navigator.wakeLock.request("screen").catch(() => {});
}

// eslint-disable-next-line no-restricted-properties -- The button is hidden in a browser that lacks it.
$("full-screen").addEventListener("click", () => document.documentElement.requestFullscreen());
for (const type of ["pointermove", "keydown", "fullscreenchange"]) document.addEventListener(type, showControls);
document.addEventListener("visibilitychange", stayAwake);
showControls();
stayAwake();
draw();
setInterval(drawClocks, 100);
follow();
