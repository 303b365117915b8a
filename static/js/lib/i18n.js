// Translation. `_` and `ngettext` are the names that scripts/messages looks for.

export const language = document.documentElement.lang;

/** The page's language, in the reader's own regional form if they have one. */
export const locale = navigator.languages.find((each) => each.startsWith(language)) ?? language;

async function fetchCatalogue() {
  const address = document.querySelector("link#catalogue")?.href;
  // English is better than no table at all.
  const answer = address && (await fetch(address).then((found) => found.json()).catch(() => null));
  return answer?.catalog ?? {};
}

const catalogue = await fetchCatalogue();
const plurals = new Intl.PluralRules(language);
const FORMS = ["zero", "one", "two", "few", "many", "other"].filter((form) =>
  plurals.resolvedOptions().pluralCategories.includes(form),
);

const fill = (pattern, values) => pattern.replace(/%\((\w+)\)s/g, (_, name) => values[name]);

export const _ = (message, values) => fill(catalogue[message] ?? message, values);

/** The pattern may use `%(count)s`. */
export function ngettext(one, many, count, values) {
  const translated = catalogue[one]?.[FORMS.indexOf(plurals.select(count))];
  return fill(translated ?? (count === 1 ? one : many), { count, ...values });
}
