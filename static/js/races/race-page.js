// The race page, for racers and spectators alike, from the lobby to the rematch.

import { api, retryUntilAnswered } from "../lib/api.js";
import { Connection, connectionErrorFor } from "../lib/connection.js";
import { sound } from "../lib/sound.js";
import { text } from "../lib/text.js";
import { PlayerTable } from "../play/player-table.js";
import { $, announce, prompt, setText, showInPlay } from "../play/table-view.js";
import { isNoShow } from "./placing.js";
import { Lobby } from "./race-lobby.js";
import { raceText } from "./race-text.js";
import { RacersView } from "./racers-view.js";

const id = $("race").dataset.race;
const me = Number($("race").dataset.me);
const terms = JSON.parse($("terms").textContent);
const table = new PlayerTable();
const lobby = new Lobby(me, act);
const rivals = new RacersView($("rivals"));
const grid = new RacersView($("grid"), { hasBoards: true });
const delayedBoards = new Map();
let ratings = [];
let race = null;
let endsAt = null;
let ownAttemptId = null;

function warn(message) {
  $("race-trouble").hidden = !message;
  setText("race-trouble", message ?? "");
}

async function act(verb, body, send = api.post) {
  warn(null);
  return send(`/races/${id}/${verb}`, body).catch((error) => warn(error.message));
}

/** Show the racer's game. It is fetched unless the socket has `dealt` it. */
async function loadAttempt(attemptId, dealt) {
  ownAttemptId = attemptId;
  $("table").classList.remove("unseated");
  showInPlay(true);
  scrollTo(0, 0);
  prompt(text.dealing);
  try {
    const attempt = dealt ?? (await retryUntilAnswered(() => api.get(`/attempts/${attemptId}`), (error) => table.showError(error.message)));
    table.loadAttempt(attempt, location.pathname);
    if (attempt.state.seq === 0) {
      announce(raceText.go);
      sound("go");
    }
  } catch (error) {
    table.showError(error.message);
  }
}

/** The worker rates a race a few seconds after its end, and again after a ruling. */
async function loadRatings() {
  const answer = await retryUntilAnswered(() => api.whenReady(`/races/${id}/ratings`), () => {}).catch(() => null);
  ratings = answer?.items ?? [];
  draw();
}

function updateRace(next) {
  // The server writes the terms into the page, and the table is made for one game.
  if (next.game !== terms.game || (!next.challenge && Object.keys(terms).some((name) => terms[name] !== next[name]))) return location.reload();
  for (const { attempt, player, state } of next.racers) {
    const before = race?.racers.find((each) => each.attempt === attempt)?.state;
    if (before?.status === "playing" && state.status === "won" && player.id !== me) {
      announce(raceText.finished(player.name, state));
    }
  }
  race = next;
  endsAt = race.status === "running" ? Date.now() + 1000 * race.time_limit - race.time_ms : null;
  lobby.draw(race);
  const own = race.racers.find(({ player }) => player.id === me)?.attempt;
  if (own && own !== ownAttemptId) loadAttempt(own);
  if (race.status === "over" && !race.club) loadRatings();
}

function draw() {
  if (!race?.challenge) return;
  const isOver = race.status === "over";
  const racers = race.racers.map((each) => ({
    ...each,
    board: each.state.board ?? delayedBoards.get(each.attempt),
    tag: (isNoShow(each) && raceText.noShow) || (each.away && raceText.entry(each)),
    rating: ratings.find(({ player }) => player.id === each.player.id),
  }));
  $("field").hidden = Boolean(ownAttemptId) && !isOver;
  const own = racers.find(({ attempt }) => attempt === ownAttemptId);
  if (own) rivals.draw(racers, { me: ownAttemptId, isOver });
  const hasFinished = own && own.state.status !== "playing";
  setText("placing", hasFinished ? raceText.placing(race, own) : "");
  setText("outlook", hasFinished ? raceText.outlook(race, own) : "");
  $("missed").hidden = Boolean(own) || isOver || race.invitational || (race.host === me && !lobby.hadEntered);
  setText("missed", raceText.missed[lobby.hadEntered ? "unready" : "absent"]);
  if (!$("field").hidden) grid.draw(racers, { me: ownAttemptId, isOver });
  setText("field-status", raceText.field(race));
  setText("rematch-offer", race.rematch ? raceText.rematchOffered : "");
  Object.assign($("follow"), { hidden: !race.rematch || Boolean(ownAttemptId), href: `/races/${race.rematch}/` });
  Object.assign($("boards"), { hidden: !isOver, href: `/challenges/${race.challenge}/` });
}

function receive(message, isFirst) {
  if (isFirst) warn(null);
  switch (message.type) {
    case "race":
      updateRace(message);
      break;
    case "deal":
      lobby.close();
      if (!ownAttemptId) loadAttempt(message.attempt.id, message.attempt);
      break;
    case "progress":
      for (const { attempt, state } of message.racers) {
        const racer = race?.racers.find((each) => each.attempt === attempt);
        if (racer) racer.state = state;
      }
      break;
    case "cards":
      for (const { attempt, board } of message.racers) delayedBoards.set(attempt, board);
      break;
    default:
      return;
  }
  draw();
}

new Connection(`/ws/race/${id}`, {
  onMessage: receive,
  isGone: () => api.isMissing(`/races/${id}`),
  onLost(failures, code) {
    if (code === 4403) {
      endsAt = null;
      lobby.close();
      warn(ownAttemptId ? null : raceText.gone); // A racer's table says so itself.
    } else if (code === 4401 && !ownAttemptId) {
      setTimeout(() => location.reload(), 1000); // Another tab is signing in or out.
    } else if (!table.game?.isPlaying) {
      // A racer's table shows its own connection error, and a notice above it would shift the
      // cards.
      const error = connectionErrorFor(code);
      warn(error === "too-many-sockets" ? text.connectionErrors[error] : text.reconnecting);
    }
  },
});

$("rematch")?.addEventListener("click", async () => {
  const next = await act("rematch");
  if (next) location.assign(`/races/${next.id}/`);
});

setInterval(() => {
  setText("race-clock", endsAt ? raceText.left(endsAt - Date.now()) : race?.status === "over" ? raceText.over : "");
}, 200);
