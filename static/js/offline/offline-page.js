// The page that stands in for any other that needs the network.

import { addressOf, isUnfinished, savedGames } from "./saved-games.js";

const games = savedGames();
const wanted = games.find(({ id }) => location.pathname === `/play/${id}/`);
if (wanted) location.replace(addressOf(wanted));

const latest = games.find(isUnfinished);
if (latest) Object.assign(document.getElementById("unfinished"), { href: addressOf(latest), hidden: false });
