// Dragging a card, with a mouse, a pen or a finger.

const SLACK_PX = 8; // A hand that moves less than this is clicking.

function isOver(button, { clientX, clientY }) {
  const { left, right, top, bottom } = button.getBoundingClientRect();
  return left <= clientX && clientX <= right && top <= clientY && clientY <= bottom;
}

function nearest(places, { clientX, clientY }) {
  const reach = (button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    return Math.hypot((clientX - x) / width - 0.5, (clientY - y) / height - 0.5);
  };
  return places.filter((button) => reach(button) < 1).sort((a, b) => reach(a) - reach(b))[0];
}

/**
 * `onLift(place)` gives the gaps that take the card. `onDrop(place)` gets null for a miss. A card
 * that never left its own place was only tapped unsteadily, and gets `onTap(place)`.
 */
export function enableDragging(view, { onLift, onDrop, onTap }) {
  let drag = null;
  let isClickSpent = false;

  view.root.addEventListener("pointerdown", (event) => {
    const button = event.target.closest(".card:enabled");
    isClickSpent = false;
    if (!button || event.button !== 0 || !event.isPrimary) return;
    drag = { button, x: event.clientX, y: event.clientY, gaps: null, hasLeft: false };
  });

  addEventListener("pointermove", (event) => {
    if (!drag || !event.isPrimary) return;
    const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.gaps && Math.hypot(dx, dy) < SLACK_PX) return;
    drag.gaps ??= onLift(view.places.indexOf(drag.button));
    drag.hasLeft ||= !isOver(drag.button, event);
    drag.button.classList.add("lifted");
    drag.button.firstChild.style.translate = `${dx}px ${dy}px`;
  });

  // Otherwise Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
  const holdStill = (event) => drag?.gaps && event.cancelable && event.preventDefault();
  view.root.addEventListener("touchmove", holdStill, { passive: false });

  function end(event) {
    if (!drag || !event.isPrimary) return;
    const { button, gaps, hasLeft } = drag;
    drag = null;
    if (!gaps) return;
    // A gap that takes the card draws it in, even from a neighbouring place.
    const wanted = gaps.map((gap) => view.places[gap]);
    const under = nearest(wanted, event) ?? nearest(view.places, event);
    const isLetGo = event.type === "pointerup";
    onDrop(isLetGo && under && !isOver(button, event) ? view.places.indexOf(under) : null);
    if (isLetGo && !hasLeft) onTap(view.places.indexOf(button));
    isClickSpent = true;
    button.classList.remove("lifted");
    button.firstChild.style.translate = "";
  }
  addEventListener("pointerup", end);
  addEventListener("pointercancel", end);

  // Letting go also makes a click. One from the keyboard has no `detail`.
  const swallow = (event) => isClickSpent && event.detail && event.stopImmediatePropagation();
  view.root.addEventListener("click", swallow, { capture: true });
}
