// Starts an unranked game again, as a new attempt at the same cards.

import { api } from "../lib/api.js";

/** Resign a game that is under way, and wait until the server has stored that. */
async function abandon(game) {
  if (game.isPlaying) game.act({ type: "resign" });
  await game.whenSaved();
}

async function requestFor({ id, game, seed, layout, private: isPrivate }) {
  const request = { game, private: isPrivate };
  if (seed === null) return { ...request, example: true };
  return { ...request, seed, layout: layout ? (await api.get(`/attempts/${id}/replay`)).deal : null };
}

/** Return the new attempt. */
export async function dealAgain(game) {
  const { attempt } = game;
  if (attempt.challenge) {
    // A player has only one attempt under way at a challenge, so the old one must end first.
    await abandon(game);
    return api.post(`/challenges/${attempt.challenge}/attempts`);
  }
  const next = await api.post("/practice", await requestFor(attempt));
  await abandon(game);
  return next;
}
