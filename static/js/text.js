// Every sentence that the scripts show.

const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

const RANKS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const SUITS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };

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

  seed: (seed) => `Seed: ${seed}`,
  example: "The teaching deal, a reconstruction of a published example. It can be won in 50 moves.",
  privately: "Nobody else can see this game.",
};
