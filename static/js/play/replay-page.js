// The replay page, which steps through one finished game or two side by side.

import { api, retryUntilAnswered } from "../lib/api.js";
import { text } from "../lib/text.js";
import { formatClock } from "../rules/notation.js";
import { Position } from "../rules/position.js";
import { Stepper } from "./stepper.js";
import { $, rules } from "./table-view.js";

const stepper = new Stepper($("stepper"), rules);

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

try {
  const boards = [...document.querySelectorAll("[data-replay]")];
  const fetchReplay = ({ dataset }) =>
    retryUntilAnswered(() => api.get(`/attempts/${dataset.replay}/replay`), (error) => stepper.setCaption(error.message));
  const tracks = (await Promise.all(boards.map(fetchReplay))).map(framesOf);
  const load = () => stepper.load(...($("by-clock")?.checked ? alignByTime(tracks) : tracks));
  $("by-clock")?.addEventListener("change", load);
  load();
} catch (error) {
  stepper.setCaption(error.message);
}
