// The review page, which steps through one game, or two side by side. The solver's findings follow.

import { api, retryUntilAnswered } from "../lib/api.js";
import { text } from "../lib/text.js";
import { Stepper } from "../play/stepper.js";
import { $, page, rules, setText } from "../play/table-view.js";
import { formatClock } from "../rules/notation.js";
import { Position } from "../rules/position.js";
import { showFindings } from "./findings.js";
import { showPar } from "./par.js";
import { solverText } from "./solver-text.js";

let moveCursor = () => {};
let shownIndex = 0;
const stepper = new Stepper($("stepper"), rules, (index) => moveCursor((shownIndex = index)));

function framesOf(replay) {
  return Position.allFromReplay(rules, replay).map(({ board, last, moves }, index) => {
    const time = replay.actions[index - 1]?.time_ms ?? 0;
    const caption = last ? `${formatClock(time)} · ${text.action(last, rules.columns)}` : text.theDeal;
    return { board, last, moves, time, caption };
  });
}

/** Give each game one frame for every moment at which either player acted. */
function alignByTime(tracks) {
  const moments = [...new Set(tracks.flat().map(({ time }) => time))].sort((a, b) => a - b);
  return tracks.map((frames) => moments.map((now) => frames.findLast(({ time }) => time <= now)));
}

/** Load the games into the stepper, and return their frames. */
async function showGames() {
  const boards = [...document.querySelectorAll("[data-replay]")];
  const fetchReplay = ({ dataset }) =>
    retryUntilAnswered(() => api.get(`/attempts/${dataset.replay}/replay`), (error) => stepper.setCaption(error.message));
  const tracks = (await Promise.all(boards.map(fetchReplay))).map(framesOf);
  const load = () => stepper.load(...($("by-clock")?.checked ? alignByTime(tracks) : tracks));
  $("by-clock")?.addEventListener("change", load);
  load();
  return tracks;
}

/** The reader may step through the game meanwhile, and keeps their place. */
async function addFindings(frames) {
  const showStatus = (message) => setText("solver-status", message);
  showStatus(solverText.reviewing);
  // Ask for par first: it is quick, and the solver runs one job at a time.
  await showPar(page.attempt);
  try {
    const review = await retryUntilAnswered(
      () => api.whenReady(`/attempts/${page.attempt}/review`, () => showStatus(solverText.solverIsSlow)),
      (error) => showStatus(error.message),
    );
    const findings = showFindings(review, frames, (index) => stepper.goTo(index));
    ({ moveCursor } = findings);
    // The stepper holds this array, so replacing its frames does not stop a game that is playing.
    frames.splice(0, frames.length, ...findings.frames);
    if ($("stepper").querySelector('.autoplay[aria-pressed="false"]')) stepper.goTo(shownIndex);
    showStatus("");
    showPar(page.attempt); // The review may have found a lower par.
  } catch (error) {
    showStatus(error.message);
  }
}

try {
  const [frames] = await showGames();
  if ($("findings")) await addFindings(frames);
} catch (error) {
  stepper.setCaption(error.message);
}
