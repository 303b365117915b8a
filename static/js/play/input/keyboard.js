// Keyboard navigation on a board. The board is one tab stop, and Enter or Space selects a place.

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
  view.root.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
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
    }[event.code.startsWith("Key") ? event.code : event.key];
    if (to === undefined) return;
    event.preventDefault();
    places[wrap(to)].focus();
  });
}
