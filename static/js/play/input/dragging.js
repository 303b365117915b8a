// Dragging a card, with a mouse, a pen or a finger.

const DRAG_THRESHOLD_PX = 8; // A pointer that moves less than this is clicking, not dragging.

function isOver(button, { clientX, clientY }) {
  const { left, right, top, bottom } = button.getBoundingClientRect();
  return left <= clientX && clientX <= right && top <= clientY && clientY <= bottom;
}

function nearest(places, { clientX, clientY }) {
  const distanceTo = (button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    return Math.hypot((clientX - x) / width - 0.5, (clientY - y) / height - 0.5);
  };
  return places.filter((button) => distanceTo(button) < 1).sort((a, b) => distanceTo(a) - distanceTo(b))[0];
}

/**
 * `onLift(place)` must return the gaps that take the card. `onDrop(place)` gets null if the card
 * was dropped on no other place. A drag that never left the card's own place counts as a tap, and
 * also calls `onTap(place)`.
 */
export function enableDragging(view, { onLift, onDrop, onTap }) {
  let drag = null;
  let ignoreNextClick = false;

  view.root.addEventListener("pointerdown", (event) => {
    const button = event.target.closest(".card:enabled");
    ignoreNextClick = false;
    if (!button || event.button !== 0 || !event.isPrimary) return;
    drag = { button, x: event.clientX, y: event.clientY, gaps: null, hasLeft: false };
  });

  addEventListener("pointermove", (event) => {
    if (!drag || !event.isPrimary) return;
    const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.gaps && Math.hypot(dx, dy) < DRAG_THRESHOLD_PX) return;
    drag.gaps ??= onLift(view.places.indexOf(drag.button));
    drag.hasLeft ||= !isOver(drag.button, event);
    drag.button.classList.add("lifted");
    drag.button.firstChild.style.translate = `${dx}px ${dy}px`;
  });

  // Without this, Chromium treats a quick drag as a fling, and uses the next tap to stop it.
  const preventScroll = (event) => drag?.gaps && event.cancelable && event.preventDefault();
  view.root.addEventListener("touchmove", preventScroll, { passive: false });

  function end(event) {
    if (!drag || !event.isPrimary) return;
    const { button, gaps, hasLeft } = drag;
    drag = null;
    if (!gaps) return;
    // A nearby gap that takes the card is preferred to the place right under the pointer.
    const wanted = gaps.map((gap) => view.places[gap]);
    const under = nearest(wanted, event) ?? nearest(view.places, event);
    const isReleased = event.type === "pointerup";
    onDrop(isReleased && under && !isOver(button, event) ? view.places.indexOf(under) : null);
    if (isReleased && !hasLeft) onTap(view.places.indexOf(button));
    ignoreNextClick = true;
    button.classList.remove("lifted");
    button.firstChild.style.translate = "";
  }
  addEventListener("pointerup", end);
  addEventListener("pointercancel", end);

  // Releasing a drag also fires a click, which is ignored. A keyboard's click has no `detail`.
  const suppressClick = (event) => ignoreNextClick && event.detail && event.stopImmediatePropagation();
  view.root.addEventListener("click", suppressClick, { capture: true });
}
