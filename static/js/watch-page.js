import { Connection } from "./connection.js";
import { face, placeName } from "./notation.js";
import { $, createBoard, page, prompt, setText, showState, showTrouble } from "./table-view.js";
import { text } from "./text.js";

const view = createBoard(() => {});

function describe(action) {
  const [card, to] = action.split(">");
  if (to === undefined) return { undo: text.undone, redeal: text.redealt }[action];
  return `${face(card).rank}${face(card).sign} → ${placeName(Number(to), Number(page.columns))}`;
}

function show(state) {
  const board = state.board?.split(" ");
  showState(state);
  view.draw({ board, isHidden: !board, moved: state.action?.split(">")[0] ?? null });
  if (board && $("veil")) $("veil").hidden = true;

  if (state.status !== "playing") prompt($("verdict").textContent);
  else if (!board) prompt(text.hidden);
  else prompt(state.action ? describe(state.action) : text.waiting);
}

new Connection(`/ws/watch/${page.attempt}`, {
  onMessage(message) {
    showTrouble(null);
    if (message.type === "state") show(message);
    if (message.type === "watchers") setText("watchers", text.watchers(message.count));
  },
  onLost: () => showTrouble(text.watchingAgain),
});
