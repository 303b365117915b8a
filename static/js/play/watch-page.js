import { Connection, troubleOf } from "../lib/connection.js";
import { sound } from "../lib/sound.js";
import { text } from "../lib/text.js";
import { BoardView } from "./board-view.js";
import { Follower } from "./follower.js";
import { MoveList } from "./move-list.js";
import { $, page, prompt, rules, setText, showState, showTrouble } from "./table-view.js";

const view = new BoardView($("board"), rules);
const list = new MoveList($("move-list"), rules.columns);
const follower = new Follower(rules, { id: page.attempt });

function show(state) {
  follower.follow(state);
  const position = state.board && follower.position;
  showState(state);
  view.draw(position ? { board: position.board, last: position.last } : { isHidden: true });
  if (position) list.draw(position);
  if (position && $("veil")) $("veil").hidden = true;
  if (state.action) sound(state.status === "won" ? "win" : "move");

  if (state.status !== "playing") prompt($("verdict").textContent);
  else if (!position) prompt(text.hidden);
  else prompt(position.last ? text.action(position.last, rules.columns) : text.waiting);
}

new Connection(`/ws/watch/${page.attempt}`, {
  onMessage(message) {
    showTrouble(null);
    if (message.type === "state") show(message);
    if (message.type === "watchers") setText("watchers", text.watchers(message.count));
  },
  onLost: (failures, code) => showTrouble(troubleOf(code) === "crowded" ? text.trouble.crowded : text.watchingAgain),
});
