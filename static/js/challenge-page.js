import { api, persist } from "./api.js";
import { PlayerTable } from "./player-table.js";
import { $, page, prompt, setText } from "./table-view.js";
import { text } from "./text.js";

async function showRanks(attempt) {
  if (table.game.confirmed.status !== "won") return;
  const rankBy = async (by) => {
    const { me } = await api.get(`/challenges/${attempt.challenge}/leaderboard?by=${by}&limit=1`);
    return me?.attempt === attempt.id ? me.rank : null;
  };
  // The link to the boards is there whether or not this succeeds.
  const ranks = await Promise.all(["moves", "time"].map(rankBy)).catch(() => [null]);
  setText("ranks", ranks.includes(null) ? "" : text.ranks(...ranks));
}

// Asking for the cards starts the clock, so it comes last, when the table is ready to show them.
const table = new PlayerTable({ onEnd: showRanks });
prompt(text.dealing);
try {
  const attempt = await persist(
    () =>
      page.attempt
        ? api.get(`/attempts/${page.attempt}`)
        : api.post(`/challenges/${page.challenge}/attempts`),
    (error) => table.complain(error.message),
  );
  $("ranked").hidden = $("undo-costs").hidden = !attempt.ranked;
  $("unranked").hidden = attempt.ranked;
  table.sit(attempt);
} catch (error) {
  table.complain(error.message);
}
