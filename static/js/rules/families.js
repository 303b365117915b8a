// Turns a game's declaration, which the server sends with the page, into its rules.

import { MazeRules } from "./maze.js";
import { RushHourRules } from "./rush-hour.js";

const FAMILIES = { maze: MazeRules, "rush-hour": RushHourRules };

export const rulesOf = (declaration) => new FAMILIES[declaration.family](declaration);
