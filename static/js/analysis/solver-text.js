// The translated text for par, advice and reviews.

import { _, ngettext } from "../lib/i18n.js";

const labelFor = (isProven) => (isProven ? _("the fewest possible") : _("the fewest found"));
const estimated = (words, isExact) => (isExact ? `${words}.` : `${words} (${_("roughly")}).`);

function par({ outcome, par: moves, over_par, perfect, set_par }) {
  if (outcome === "unwinnable") return _("This deal cannot be won without a redeal.");
  if (outcome === "unknown") return "";
  if (perfect) return `★ ${_("A perfect game! There is no shorter win.")}`;
  if (over_par === 0) return set_par ? _("This game set the par: no shorter win is known.") : _("Level with par: no shorter win is known.");
  if (over_par === null) return ngettext("It can be won in %(count)s move.", "It can be won in %(count)s moves.", moves);
  return ngettext("%(count)s move over the par of %(moves)s.", "%(count)s moves over the par of %(moves)s.", over_par, { moves });
}

const noWin = ({ outcome }) =>
  outcome === "unwinnable"
    ? _("There is no win from here without a redeal.")
    : _("No win without a redeal was found from here.");

function bestMove(advice, move) {
  const { length } = advice.moves;
  if (!length) return `${noWin(advice)} ${_("For the longest runs, play %(move)s.", { move })}`;
  return ngettext(
    "Best move: %(move)s. %(count)s move to win, %(label)s.",
    "Best move: %(move)s. %(count)s moves to win, %(label)s.",
    length,
    { move, label: labelFor(advice.proven) },
  );
}

function solution(advice) {
  const { length } = advice.moves;
  if (!length) return `${noWin(advice)} ${_("This builds the longest runs found.")}`;
  return ngettext(
    "A solution in %(count)s move, %(label)s",
    "A solution in %(count)s moves, %(label)s",
    length,
    { label: labelFor(advice.proven) },
  );
}

function mistake({ wasted, lost, certain }) {
  if (lost) return `${certain ? _("This lost the win") : _("This probably lost the win")}.`;
  if (wasted < 0) return estimated(ngettext("Won back %(count)s move", "Won back %(count)s moves", -wasted), certain);
  return wasted ? estimated(ngettext("Wasted %(count)s move", "Wasted %(count)s moves", wasted), certain) : "";
}

function stillNeeded(step) {
  const { needed, exact } = step;
  if (needed === null) return noWin(step);
  if (needed === 0) return _("Won.");
  return estimated(ngettext("%(count)s move still needed", "%(count)s moves still needed", needed), exact);
}

function total(steps) {
  const count = steps.reduce((sum, { wasted }) => sum + wasted, 0);
  const words = ngettext("In all, %(count)s move was wasted", "In all, %(count)s moves were wasted", count);
  return count > 0 ? estimated(words, steps.every(({ wasted, certain }) => certain || !wasted)) : "";
}

function noMistakes(steps) {
  if (steps.length === 1) return _("No move was made.");
  if (steps.every(({ needed }) => needed === null)) return noWin(steps[0]);
  return steps.every(({ exact }) => exact) ? _("No move was wasted.") : _("No wasted move was found.");
}

export const solverText = {
  par,
  noWin,
  bestMove,
  solution,
  mistake,
  stillNeeded,
  total,
  noMistakes,
  findingPar: _("Finding the par…"),
  thinking: _("Thinking…"),
  reviewing: _("The solver is going through the game. This takes up to 15 seconds."),
  solverIsSlow: _("The solver has other work first. The review will appear here."),
  better: ({ instead }) => instead && _("Better: %(instead)s.", { instead }),
  betterNext: ({ played, instead }) => _("Here %(instead)s was better than %(played)s.", { played, instead }),
};
