// Translation. scripts/messages finds the messages by the names `_` and `ngettext`.

export const language = document.documentElement.lang;

/** The page's language, in the reader's own regional form if they have one. */
export const locale = navigator.languages.find((each) => each.startsWith(language)) ?? language;

// Django's catalogue script runs before the modules. An English page has none.
const { catalog = {}, pluralidx } = globalThis.django ?? {};

const interpolate = (pattern, values) => pattern.replace(/%\((\w+)\)s/g, (_, name) => values[name]);

export const _ = (message, values) => interpolate(catalog[message] ?? message, values);

/** Translate a message that has plural forms. It may use `%(count)s`. */
export function ngettext(one, many, count, values) {
  const translated = catalog[one]?.[pluralidx(count)];
  return interpolate(translated ?? (count === 1 ? one : many), { count, ...values });
}
