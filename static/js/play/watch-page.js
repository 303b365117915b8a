// The page on which a spectator watches a game live.

import { api } from "../lib/api.js";
import { Connection, connectionErrorFor } from "../lib/connection.js";
import { text } from "../lib/text.js";
import { BoardView } from "./board-view.js";
import { PositionTracker } from "./position-tracker.js";
import { MoveList } from "./move-list.js";
import { $, page, prompt, rules, setText, showState, showConnectionError, stopClock } from "./table-view.js";

const view = new BoardView($("board"), rules, { isLive: true });
const list = new MoveList($("move-list"), rules.columns);
const tracker = new PositionTracker(rules, { id: page.attempt });

/** Show the link to a finished game's review, if its challenge has become final. */
async function offerReplay() {
  if (!$("replays")?.hidden) return;
  if (await api.get(`/attempts/${page.attempt}/replay`).catch(() => null)) $("replays").hidden = false;
}

function show(state) {
  tracker.update(state);
  const position = state.board && tracker.position;
  showState(state);
  view.draw(position ? { board: position.board, last: position.last } : { isHidden: true });
  if (position) list.draw(position);
  if (position && $("veil")) $("veil").hidden = true;
  if (position && state.status !== "playing") offerReplay();

  if (state.status !== "playing") prompt("");
  else if (!position) prompt(text.hidden);
  else prompt(position.last ? text.action(position.last, rules.columns) : text.waiting);
}

new Connection(`/ws/watch/${page.attempt}`, {
  onMessage(message) {
    showConnectionError(null);
    if (message.type === "state") show(message);
    if (message.type === "watchers") setText("watchers", text.watchers(message.count));
  },
  isGone: () => api.isMissing(`/attempts/${page.attempt}`),
  onLost(failures, code) {
    const error = connectionErrorFor(code);
    if (error === "gone") stopClock();
    showConnectionError(["too-many-sockets", "gone"].includes(error) ? text.connectionErrors[error] : text.reconnecting);
  },
});
