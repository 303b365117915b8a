// Answers the questions of test_javascript.py with the browser's rules. It reads and writes JSON.

import { readFileSync } from "node:fs";
import { rulesOf } from "../../static/js/rules/families.js";
import { parseAction } from "../../static/js/rules/notation.js";
import { Position } from "../../static/js/rules/position.js";
import { cleanSeed } from "../../static/js/rules/seeds.js";
import { sha256 } from "../../static/js/rules/sha256.js";

const legalMoves = (position) => position.gaps.flatMap((gap) => position.playable(gap).map((card) => `${card}>${gap}`));

function perft(position, depth) {
  const moves = legalMoves(position);
  if (depth === 1) return moves.length;
  return moves.reduce((sum, move) => sum + perft(position.after(parseAction(move)), depth - 1), 0);
}

const describe = (position) => ({
  board: position.board.join(" "),
  legal: legalMoves(position).sort(),
  progress: position.rules.progress(position.board),
  status: position.isWon ? "won" : position.isOver ? "lost" : "playing",
  moves: position.moves,
  redeals: position.redeals,
  can_undo: Boolean(position.after({ type: "undo" })),
  can_redeal: position.canRedeal,
});

const at = (game, board, seed) => new Position(rulesOf(game), { board: board.split(" "), seed });

const QUESTIONS = {
  sha256,
  cleanSeed,
  perft: (game, seed, depth) => perft(Position.deal(rulesOf(game), seed), depth),
  describe: (game, board) => describe(at(game, board)),
  /** Describe every position of a game, from its deal or else from `board`. */
  play(game, seed, actions, board) {
    const positions = [board ? at(game, board, seed) : Position.deal(rulesOf(game), seed)];
    for (const action of actions) positions.push(positions.at(-1).after(parseAction(action)));
    return positions.map(describe);
  },
  marks(game, text) {
    const { rules, board, gaps } = at(game, text);
    return { dead: gaps.filter((gap) => rules.isDead(board, gap)), settled: rules.settled(board) };
  },
};

const { question, cases } = JSON.parse(readFileSync(0, "utf-8"));
console.log(JSON.stringify(cases.map((values) => QUESTIONS[question](...values))));
