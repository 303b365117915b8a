// The review's chart, which shows how many moves were still needed after each action of a game.

const WIDTH = 400;
const HEIGHT = 190;
const PLOT = { left: 30, right: WIDTH - 10, top: 10, bottom: HEIGHT - 22 };

function draw(parent, tag, attributes, content = "") {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  shape.textContent = content;
  return parent.appendChild(shape);
}

/** Return about five round numbers in this range. */
function ticks(min, max) {
  const interval = [1, 2, 5, 10, 20, 50, 100].find((each) => (max - min) / each <= 6) ?? 200;
  const all = Array.from({ length: Math.floor(max / interval) + 1 }, (_, index) => index * interval);
  return all.filter((tick) => tick >= min);
}

/** Draw the chart, and return a function that moves its cursor to a step. */
export function drawChart(svg, steps, onChoose) {
  const last = Math.max(steps.length - 1, 1);
  const known = steps.map(({ needed }) => needed).filter((needed) => needed !== null);
  const max = Math.max(10, ...known);
  const min = Math.min(max - 10, ...known);
  const x = (index) => PLOT.left + ((PLOT.right - PLOT.left) * index) / last;
  const y = (needed) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (needed - min)) / (max - min);
  svg.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);

  for (const needed of ticks(min, max)) {
    draw(svg, "path", { class: "grid", d: `M${PLOT.left} ${y(needed)}H${PLOT.right}` });
    draw(svg, "text", { x: PLOT.left - 6, y: y(needed) + 4, "text-anchor": "end" }, needed);
  }
  for (const count of ticks(0, Math.max(...steps.map(({ moves }) => moves)))) {
    const index = steps.findIndex(({ moves }) => moves === count);
    draw(svg, "text", { x: x(index), y: HEIGHT - 6, "text-anchor": "middle" }, count);
  }
  steps.forEach((step, index) => {
    const before = steps[index - 1] ?? step;
    const from = x(Math.max(index - 1, 0));
    if (step.needed === null) {
      const area = { x: from, y: PLOT.top, width: x(index) - from, height: PLOT.bottom - PLOT.top };
      draw(svg, "rect", { class: `no-win ${step.exact ? "exact" : "estimate"}`, ...area });
    } else if (before.needed !== null) {
      const kind = step.exact && before.exact ? "exact" : "estimate";
      const d = `M${from} ${y(before.needed)}L${x(index)} ${y(step.needed)}`;
      draw(svg, "path", { class: `line ${kind}`, d });
    }
  });
  const cursor = draw(svg, "path", { class: "cursor" });
  steps.forEach(({ wasted, lost, needed, certain }, index) => {
    if (wasted <= 0 && !lost) return;
    const at = { cx: x(index), cy: y(needed ?? steps[index - 1].needed), r: lost ? 5 : 3.5 };
    draw(svg, "circle", { class: `${lost ? "lost" : "wasted"} ${certain ? "" : "unsure"}`, ...at });
  });

  svg.addEventListener("click", ({ clientX }) => {
    const { left, width } = svg.getBoundingClientRect();
    const across = ((clientX - left) * WIDTH) / width - PLOT.left;
    onChoose(Math.round((across * last) / (PLOT.right - PLOT.left)));
  });
  return (index) => cursor.setAttribute("d", `M${x(index)} ${PLOT.top}V${PLOT.bottom}`);
}
