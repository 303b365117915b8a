// Preferences that are stored in this browser. A checkbox with `data-preference` sets one.

const DEFAULTS = { "one-click": true, "four-colours": false, sound: false, private: false };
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
    localStorage.setItem(name, value);
  } catch {
    unsaved[name] = value;
  }
}

function apply() {
  document.documentElement.classList.toggle("four-colours", preference("four-colours"));
}

for (const box of document.querySelectorAll("[data-preference]")) {
  box.checked ||= preference(box.dataset.preference);
  box.addEventListener("change", () => {
    save(box.dataset.preference, box.checked);
    apply();
  });
}
apply();
