// The practice games that this device keeps, so that they survive a reload with no network.
// Each is an attempt as the API gives it, with the additions that `PracticeGame` describes.

import { SAVED_GAME } from "./device.js";

const MAX_GAMES = 30;

/** The latest first. */
export function savedGames() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(SAVED_GAME));
    return keys.map((key) => JSON.parse(localStorage.getItem(key))).sort((a, b) => b.savedAt - a.savedAt);
  } catch {
    return [];
  }
}

/** Return whether it was saved. A tab that stays open after its player signs out saves nothing. */
export function saveGame(attempt) {
  try {
    if (attempt.player && String(attempt.player.id) !== localStorage.getItem("player")) return false;
    localStorage.setItem(SAVED_GAME + attempt.key, JSON.stringify({ ...attempt, savedAt: Date.now() }));
    return true;
  } catch {
    return false;
  }
}

export const isUnfinished = ({ state }) => state.status === "playing" && state.seq > 0;

/** Games that can go on are the last to be dropped. */
export function dropOldGames() {
  const games = savedGames().sort((a, b) => isUnfinished(b) - isUnfinished(a));
  for (const { key } of games.slice(MAX_GAMES)) localStorage.removeItem(SAVED_GAME + key);
}

export const addressOf = ({ game, key }) => `/practice/?game=${game}#${key}`;
