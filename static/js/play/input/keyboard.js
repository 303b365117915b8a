// Keyboard navigation on a board. The board is one tab stop, and Enter or Space selects a place.

/** The arrows of an upright board, whose rows run down the screen. */
const TURNED = { ArrowUp: "ArrowLeft", ArrowDown: "ArrowRight", ArrowLeft: "ArrowUp", ArrowRight: "ArrowDown" };

/** Whether a key is meant for the table, and not for a field or a dialog. */
export const isForTable = ({ target, altKey, defaultPrevented }) =>
  !altKey && !defaultPrevented && !target.closest("input, select, textarea, dialog, .masthead");

export function enableKeyboard(view, columns) {
  const { places } = view;
  const wrap = (place) => (place + places.length) % places.length;
  const setTabStop = (stop) => places.forEach((each) => (each.tabIndex = each === stop ? 0 : -1));

  function nextWith(selector, from, by) {
    const order = places.map((_, offset) => wrap(from + by * (offset + 1)));
    return order.find((place) => places[place].matches(selector));
  }

  // Without this role, a screen reader intercepts the arrow and letter keys.
  view.root.setAttribute("role", "application");
  setTabStop(places[0]);
  view.root.addEventListener("focusin", ({ target }) => setTabStop(target));
  // A script focuses the board, which browsers would ring even for a player who uses no keyboard.
  const showFocus = (isOn) => view.root.classList.toggle("by-keyboard", isOn);
  addEventListener("keydown", (event) => event.ctrlKey || event.metaKey || event.altKey || showFocus(true), true);
  addEventListener("pointerdown", () => showFocus(false), true);
  view.root.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || !isForTable(event)) return;
    const at = places.indexOf(event.target);
    const by = event.shiftKey ? -1 : +1;
    const rowStart = at - (at % columns);
    // Letters are matched by the key's position, so that they work in any keyboard layout.
    const to = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      ArrowUp: at - columns,
      ArrowDown: at + columns,
      Home: rowStart,
      End: rowStart + columns - 1,
      KeyG: nextWith(".gap:not(.dead)", at, by),
      KeyC: nextWith(".movable", at, by),
    }[event.code.startsWith("Key") ? event.code : (view.isUpright && TURNED[event.key]) || event.key];
    if (to === undefined) return;
    event.preventDefault();
    places[wrap(to)].focus();
  });
}
