// The ghost page: a race against the replay of an earlier game, timed by the player's own clock.

import { api, retryUntilAnswered } from "../lib/api.js";
import { PlayerTable } from "../play/player-table.js";
import { $, page, rules, setText } from "../play/table-view.js";
import { Position } from "../rules/position.js";
import { raceText } from "./race-text.js";
import { RacersView } from "./racers-view.js";

const ghostId = $("rivals").dataset.ghost;
const table = new PlayerTable();
const rivals = new RacersView($("rivals"));
const fetchWithRetry = (path) => retryUntilAnswered(() => api.get(path), (error) => table.showError(error.message));

/** Return a function that gives the ghost's state at any time on the clock. */
function timeline(ghost, replay) {
  const positions = Position.allFromReplay(rules, replay);
  return (ms) => {
    if (ms >= ghost.state.time_ms) return ghost.state;
    const { board, moves } = positions[replay.actions.findLastIndex(({ time_ms: at }) => at <= ms) + 1];
    return { status: "playing", moves, progress: rules.progress(board) };
  };
}

function race(attempt, ghost, stateAt) {
  const started = Date.now() - attempt.state.time_ms;
  table.loadAttempt(attempt);
  const draw = () => {
    const own = table.game.confirmed;
    const theirs = table.game.isPlaying ? stateAt(Date.now() - started) : ghost.state;
    const both = [
      { player: ghost.player, attempt: ghost.id, state: theirs, tag: raceText.ghost },
      { player: attempt.player, attempt: attempt.id, state: own },
    ];
    rivals.draw(both.sort((a, b) => a.state.time_ms - b.state.time_ms), { me: attempt.id });
    setText("ghost-verdict", raceText.againstGhost(own, ghost.state));
    if (table.game.isPlaying) setTimeout(draw, 200);
  };
  draw();
}

async function start(ghost, stateAt) {
  $("go").disabled = true;
  try {
    await api.becomeGuest();
    race((await api.post("/races/ghost", { attempt: ghostId })).attempt, ghost, stateAt);
    $("go").hidden = true;
  } catch (error) {
    table.showError(error.message);
    $("go").disabled = false;
  }
}

try {
  const [ghost, replay] = await Promise.all([`/attempts/${ghostId}`, `/attempts/${ghostId}/replay`].map(fetchWithRetry));
  const stateAt = timeline(ghost, replay);
  if (page.attempt) race(await fetchWithRetry(`/attempts/${page.attempt}`), ghost, stateAt);
  else {
    $("go").addEventListener("click", () => start(ghost, stateAt));
    $("go").disabled = false;
  }
} catch (error) {
  table.showError(error.message);
}
