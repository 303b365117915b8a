import { api } from "../lib/api.js";
import { text } from "../lib/text.js";
import { clockFace } from "../rules/notation.js";
import { Position } from "../rules/position.js";
import { Stepper } from "./stepper.js";
import { $, rules } from "./table-view.js";

const stepper = new Stepper($("stepper"), rules);

function framesOf(replay) {
  return Position.along(rules, replay).map(({ board, last }, index) => {
    const time = replay.actions[index - 1]?.time_ms ?? 0;
    const caption = last ? `${clockFace(time)} · ${text.action(last, rules.columns)}` : text.theDeal;
    return { board, last, time, caption };
  });
}

/** The games as they stood at each moment when either player acted. */
function byTheClock(tracks) {
  const moments = [...new Set(tracks.flat().map(({ time }) => time))].sort((a, b) => a - b);
  return tracks.map((frames) => moments.map((now) => frames.findLast(({ time }) => time <= now)));
}

try {
  const seats = [...document.querySelectorAll("[data-replay]")];
  const fetchReplay = ({ dataset }) => api.get(`/attempts/${dataset.replay}/replay`);
  const tracks = (await Promise.all(seats.map(fetchReplay))).map(framesOf);
  const load = () => stepper.load(...($("by-clock")?.checked ? byTheClock(tracks) : tracks));
  $("by-clock")?.addEventListener("change", load);
  load();
} catch (error) {
  stepper.say(error.message);
}
