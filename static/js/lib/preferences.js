// Preferences that are stored in this browser. A checkbox or radio button with `data-preference` sets one.

const DEFAULTS = {
  "one-click": true,
  "fill-gaps": false,
  "four-colours": false,
  upright: true,
  table: "green",
  sound: false,
  private: false,
};
const unsaved = {}; // This holds the preferences if the browser forbids storage.

export function preference(name) {
  try {
    return unsaved[name] ?? JSON.parse(localStorage.getItem(name)) ?? DEFAULTS[name];
  } catch {
    return DEFAULTS[name];
  }
}

function save(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {
    unsaved[name] = value;
  }
}

function apply() {
  const root = document.documentElement;
  for (const name of ["four-colours", "upright"]) root.classList.toggle(name, preference(name));
  root.dataset.table = preference("table");
}

for (const input of document.querySelectorAll("[data-preference]")) {
  const name = input.dataset.preference;
  const isChoice = input.type === "radio";
  input.checked ||= isChoice ? preference(name) === input.value : preference(name);
  input.addEventListener("change", () => {
    save(name, isChoice ? input.value : input.checked);
    apply();
  });
}
apply();
