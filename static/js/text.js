// Every sentence that the scripts show.

const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

const RANKS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const SUITS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };

const label = (isProven) => (isProven ? "proven shortest" : "best known");

function par({ outcome, par: moves, par_proven, over_par, perfect, set_par }) {
  if (outcome === "unwinnable") return "No par: this deal cannot be won without a redeal.";
  if (outcome === "unknown") return "No par: the solver found no win without a redeal.";
  const start = `Par ${moves}, ${label(par_proven)}.`;
  if (perfect) return `${start} ★ A perfect game!`;
  if (set_par && over_par === 0) return `${start} This game set it!`;
  if (over_par === null) return start;
  return `${start} ${over_par ? `${count(over_par, "move")} over par.` : "Level with par."}`;
}

const noWin = ({ outcome }) =>
  outcome === "unwinnable"
    ? "There is no win from here without a redeal."
    : "No win without a redeal was found from here.";

function mistake({ wasted, lost, certain }) {
  if (lost) return certain ? "This lost the win." : "This probably lost the win (estimate).";
  if (!wasted) return "";
  return `Wasted ${count(wasted, "move")}${certain ? "" : " (estimate)"}.`;
}

function stillNeeded(step) {
  if (step.needed === null) return noWin(step);
  if (step.needed === 0) return "Won.";
  return `${count(step.needed, "move")} still needed${step.exact ? "" : " (estimate)"}.`;
}

function noMistakes(steps) {
  if (steps.length === 1) return "No move was made.";
  if (steps.every(({ needed }) => needed === null)) return noWin(steps[0]);
  return steps.every(({ exact }) => exact) ? "No move was wasted." : "No wasted move was found.";
}

export const text = {
  card: ([rank, suit]) => `${RANKS[rank] ?? rank} of ${SUITS[suit]}`,
  gap: "gap",

  dealing: "Dealing…",
  chooseGap: "Choose a gap, then the card to put in it.",
  chooseGapFirst: "Choose a gap first, then the card.",
  chooseCard: "Now choose the card.",
  notPossible: "That move is not possible!",
  stuck: "No move is left. Redeal, or undo.",
  overtaken: "The game moved on in another tab. This is how it stands now.",

  reconnecting: "The connection is lost. Reconnecting… Keep this page open, and your moves will be sent.",
  watchingAgain: "The connection is lost. Reconnecting…",
  notSaving: "The server cannot save moves just now. Trying again…",
  unreachable: "The server cannot be reached. Try again in a moment.",
  notYours: "You are no longer signed in as this game's player. Sign in again to go on.",

  verdict: {
    won: (moves, time) => `Won in ${count(moves, "move")}, ${time}`,
    lost: () => "Lost: no move and no redeal is left",
    resigned: () => "Resigned",
    expired: () => "Time ran out",
  },
  ranks: (byMoves, byTime) => `So far: number ${byMoves} for fewest moves, and ${byTime} for fastest.`,
  watchers: (number) => (number ? `${number} watching` : ""),
  hidden: "The cards are face down for you.",
  waiting: "Waiting for the next move…",
  undone: "Took back a move.",
  redealt: "Redealt.",

  par,
  findingPar: "Finding the par…",
  thinking: "Thinking…",
  noWin,
  bestMove: (advice, move) =>
    advice.moves.length
      ? `Best move: ${move}. ${count(advice.moves.length, "move")} to win, ${label(advice.proven)}.`
      : `${noWin(advice)} For the longest runs, play ${move}.`,
  solution: (advice) =>
    advice.moves.length
      ? `A solution in ${count(advice.moves.length, "move")}, ${label(advice.proven)}`
      : `${noWin(advice)} This builds the longest runs found.`,
  stepThrough: "Step through with the arrows.",

  reviewing: "The solver is going through the game. This takes up to 15 seconds.",
  solverIsSlow: "The solver has other work first. The review will appear here.",
  actions: { undo: "Undo", redeal: "Redeal" },
  mistake,
  stillNeeded,
  noMistakes,
  better: ({ instead }) => instead && `Better: ${instead}.`,
  betterNext: ({ played, instead }) => `Here ${instead} was better than ${played}.`,

  seed: (seed) => `Seed: ${seed}`,
  example: "The teaching deal, a reconstruction of a published example. It can be won in 50 moves.",
  privately: "Nobody else can see this game.",
};
