// Translation. scripts/messages finds the messages by the names `_` and `ngettext`.

export const language = document.documentElement.lang;

/** The page's language, in the reader's own regional form if they have one. */
export const locale = navigator.languages.find((each) => each.startsWith(language)) ?? language;

async function fetchCatalogue() {
  const url = document.querySelector("link#catalogue")?.href;
  // If the catalogue cannot be loaded, the page still works in English.
  const answer = url && (await fetch(url).then((found) => found.json()).catch(() => null));
  return answer?.catalog ?? {};
}

const catalogue = await fetchCatalogue();
const plurals = new Intl.PluralRules(language);
const FORMS = ["zero", "one", "two", "few", "many", "other"].filter((form) =>
  plurals.resolvedOptions().pluralCategories.includes(form),
);

const interpolate = (pattern, values) => pattern.replace(/%\((\w+)\)s/g, (_, name) => values[name]);

export const _ = (message, values) => interpolate(catalogue[message] ?? message, values);

/** Translate a message that has plural forms. It may use `%(count)s`. */
export function ngettext(one, many, count, values) {
  const translated = catalogue[one]?.[FORMS.indexOf(plurals.select(count))];
  return interpolate(translated ?? (count === 1 ? one : many), { count, ...values });
}
