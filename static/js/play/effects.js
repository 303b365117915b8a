// The board's animations. They move only the cards' faces, which take no input, so play never waits.

export const prefersReducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

const EASE_OUT = "cubic-bezier(0.2, 0.7, 0.3, 1)";
const CONFETTI_PIECES = 44;
const between = (low, high) => low + (high - low) * Math.random();
const shift = (x, y) => `translate(${x}px, ${y}px)`;

function animate(target, keyframes, options) {
  if (prefersReducedMotion.matches) return null;
  return target.animate(keyframes, { easing: EASE_OUT, fill: "backwards", ...options });
}

/** Bring each face in from where it was. A redeal takes a little longer. */
export function slide(journeys, { isRedeal }) {
  for (const earlier of journeys.flatMap(({ face }) => face.getAnimations())) earlier.cancel();
  const ends = journeys.map(({ face }) => face.getBoundingClientRect());
  journeys.forEach(({ face, from }, index) => {
    const [x, y] = [from.x - ends[index].x, from.y - ends[index].y];
    const transform = [shift(x, y), ...(isRedeal ? [`${shift(x / 2, y / 2)} rotate(${between(-25, 25)}deg)`] : []), "none"];
    animate(face, { transform, zIndex: [3, 3] }, isRedeal ? { duration: 420, delay: 3 * index } : { duration: 160 });
  });
}

/** Fan the cards out from the board's middle. They are face up, and near their places from the start. */
export function spread(faces, board) {
  const middleOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
  const [centreX, centreY] = middleOf(board.getBoundingClientRect());
  faces.map((face) => middleOf(face.parentNode.getBoundingClientRect())).forEach(([x, y], index) => {
    const start = `${shift((centreX - x) * 0.3, (centreY - y) * 0.3)} rotate(${between(-12, 12)}deg)`;
    animate(faces[index], { transform: [start, "none"] }, { duration: 300, delay: 3 * index });
  });
}

/** Shake the face of a card that was refused. */
export function shake(face) {
  animate(face, { transform: [0, -5, 5, -3, 0].map((x) => shift(x, 0)) }, { duration: 240, easing: "linear" });
}

/** Lift each face in turn. */
export function wave(faces, milliseconds) {
  faces.forEach((face, index) => {
    const options = { duration: 420, delay: 160 + (milliseconds * index) / faces.length, easing: "ease-in-out", fill: "none" };
    animate(face, { transform: ["none", "translateY(-16%) scale(1.12)", "none"], zIndex: [3, 3] }, options);
  });
}

/** Throw suits up from the foot of the window, and let them fall. */
export function confetti() {
  if (prefersReducedMotion.matches) return;
  const shower = document.body.appendChild(Object.assign(document.createElement("div"), { className: "shower" }));
  const flights = Array.from({ length: CONFETTI_PIECES }, (_, index) => {
    const piece = shower.appendChild(Object.assign(document.createElement("span"), { className: "confetti" }));
    piece.dataset.suit = "SHDC"[index % 4];
    const [across, up, turn, size] = [between(-55, 55), between(55, 100), between(-540, 540), between(0.6, 1.4)];
    const at = (share, height) => `translate(${across * share}vw, ${-height}vh) rotate(${turn * share}deg) scale(${size})`;
    const path = [{ transform: at(0, 0), easing: EASE_OUT }, { transform: at(0.7, up), offset: 0.4, easing: "ease-in" }, { transform: at(1, 0) }];
    return animate(piece, path, { duration: between(1400, 2000), delay: between(0, 300), easing: "linear" }).finished;
  });
  Promise.allSettled(flights).then(() => shower.remove());
}
