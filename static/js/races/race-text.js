// The translated text for races and ghosts.

import { _, ngettext } from "../lib/i18n.js";
import { text } from "../lib/text.js";
import { formatClock } from "../rules/notation.js";

function lobby({ status, quick, needs_deal: needsDeal, racers }) {
  const present = racers.filter(({ away }) => !away);
  const ready = present.filter((each) => each.ready).length;
  if (status === "countdown") return _("The race is about to start.");
  if (needsDeal) return _("The solver is finding a winnable deal…");
  if (quick) return _("Looking for an opponent…");
  if (present.length < 2) return _("Waiting for others to join…");
  return _("Ready: %(ready)s of %(all)s", { ready, all: present.length });
}

function field({ status, spectator_delay: delay }) {
  if (status === "over") return _("Results");
  if (delay) return _("You are watching. The cards are shown %(delay)s s late.", { delay });
  return _("You are watching. The cards are shown once the race is over.");
}

function score(state) {
  if (state.status === "won") return text.verdict(state);
  const moves = ngettext("%(count)s move", "%(count)s moves", state.moves);
  return [state.status !== "playing" && text.verdict(state), `${state.progress}/48`, moves].filter(Boolean).join(" · ");
}

function placing({ status, racers }, own) {
  const peers = racers.filter(({ player }) => player.bot === own.player.bot);
  const playing = racers.filter(({ state }) => state.status === "playing").length;
  if (status !== "over") return _("Still playing: %(playing)s.", { playing });
  if (!own.rank || peers.length < 2) return "";
  const isAlone = peers.filter(({ rank }) => rank === 1).length === 1;
  if (own.rank === 1 && isAlone) return _("You have won the race!");
  return _("Your place: %(rank)s of %(all)s.", { rank: own.rank, all: peers.length });
}

function againstGhost(own, ghost) {
  if (own.status !== "won") return "";
  const lead = ghost.time_ms - own.time_ms;
  if (ghost.status !== "won") return _("You beat the ghost.");
  const time = formatClock(Math.abs(lead), { tenths: true });
  return lead > 0 ? _("You beat the ghost by %(time)s.", { time }) : _("The ghost was faster by %(time)s.", { time });
}

export const raceText = {
  lobby,
  field,
  score,
  placing,
  againstGhost,
  entry: ({ ready, away }) => (away ? _("away") : ready ? _("ready") : _("not ready")),
  left: (ms) => _("%(time)s left", { time: formatClock(Math.max(ms, 0)) }),
  finished: (name, state) => `${name}: ${text.verdict(state)}`,
  over: _("The race is over"),
  go: _("The race has started."),
  host: _("host"),
  you: _("You"),
  bot: _("bot"),
  ghost: _("ghost"),
  replay: _("Replay"),
  rulings: { held: _("held for review"), void: _("void") },
  rematchOffered: _("A rematch has been opened."),
  gone: _("This race is no longer open to you. It has been deleted, or you are no longer in its club."),
};
