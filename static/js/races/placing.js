// Where a racer stands. A race and its racers are as the race socket sends them.

export const isNoShow = ({ state }) => state.status !== "playing" && state.moves === state.redeals;

/** Return the racers who are ranked together with this one, who is among them. */
export const peersOf = ({ racers }, own) => racers.filter(({ player }) => player.bot === own.player.bot);

/** Whether nobody who is still playing can overtake this racer, who has finished. */
export function isPlaceSettled(race, own) {
  // All clocks started together, so a later win is slower, and it loses a tie on moves too.
  const canOvertake = ({ moves }) => own.state.status !== "won" || (race.by === "moves" && moves + 1 < own.state.moves);
  return !peersOf(race, own).some(({ state }) => state.status === "playing" && canOvertake(state));
}

/** Whether enough of this racer's peers have a result for the race to be rated. */
export const hasRatedField = (race, own) => peersOf(race, own).filter((each) => !each.ruling && !isNoShow(each)).length > 1;
