// The methods and properties of elements and built-in objects that a browser in .browserslistrc
// lacks, from MDN's data. eslint-plugin-compat finds only what is reached through a global name.

import { createRequire } from "node:module";
import browserslist from "browserslist";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const oldest = browserslist().map((browser) => browser.replace("ios_saf", "safari_ios").split(" "));

const isInEveryBrowser = ({ __compat: { support } }) =>
  oldest.every(([browser, version]) =>
    [support[browser]].flat().some((each) => !each.prefix && !each.flags && isAtMost(each.version_added, version)),
  );

function isAtMost(added, version) {
  return /\d/.test(added) && added.replace("≤", "").localeCompare(version, "en", { numeric: true }) <= 0;
}

const membersOf = (owners) => owners.flatMap(Object.entries).filter(([name, { __compat }]) => __compat && /^[a-z][^_]+$/.test(name));

const { Array: array, Map: map, Object: object, Promise: promise, Set: set, String: string } = javascript.builtins;
const elements = Object.keys(api).filter((name) => /^(Document|Node|Element|HTML(Button|Dialog|Form|Input)?Element)$/.test(name));
const checked = membersOf([array, map, object, promise, set, string, ...elements.map((name) => api[name])]);
// A script does not say what type an object has, so a name that is old on any type is allowed.
const everything = membersOf([...Object.values(api), ...Object.values(javascript.builtins)]);
const old = new Set(everything.filter(([, member]) => isInEveryBrowser(member)).map(([name]) => name));

export const tooNewMembers = [...new Set(checked.map(([name]) => name))].filter((name) => !old.has(name));
