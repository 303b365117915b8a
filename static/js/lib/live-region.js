// Keeps part of a page up to date by fetching its `data-source` URL again. It does so whenever the
// websocket at `data-socket` reports a change or, without one, every `data-every` milliseconds.

import { Connection } from "./connection.js";

const RETRY_MS = 3000;
const AIMING_MS = 700; // A pointer that has moved this recently is probably about to click.
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Return a function that waits until no pointer is busy in the region. A click is lost if its link
 * is replaced between the press and the release, and goes astray if the rows shift just before it.
 */
function pointerWatcher(region) {
  let lastEventAt = -Infinity;
  for (const type of ["pointermove", "pointerdown", "pointerup"]) {
    region.addEventListener(type, () => (lastEventAt = performance.now()));
  }
  return async () => {
    while (performance.now() - lastEventAt < AIMING_MS || region.querySelector("a:active, button:active")) await sleep(100);
  };
}

function keepCurrent(region) {
  const { source, socket, every } = region.dataset;
  const whenPointerRests = pointerWatcher(region);
  let shown = null;
  let isStale = false;
  let isFetching = false;

  function replace(html) {
    const targetOf = (control) => control.href ?? control.value;
    const focused = region.contains(document.activeElement) && targetOf(document.activeElement);
    // The server rendered and escaped this, with the page's own template.
    region.innerHTML = shown = html;
    [...region.querySelectorAll("a, button")].find((each) => targetOf(each) === focused)?.focus();
  }

  async function refresh() {
    isStale = true;
    if (isFetching) return;
    isFetching = true;
    while (isStale && !document.hidden) {
      isStale = false;
      try {
        const response = await fetch(source + location.search);
        // What the page is about has been deleted, or its reader removed. The error page says so.
        if (response.status === 404) return location.reload();
        if (!response.ok) throw new Error(response.statusText);
        const html = await response.text();
        await whenPointerRests();
        if (html !== shown) replace(html);
      } catch {
        isStale = true;
        await sleep(RETRY_MS);
      }
    }
    isFetching = false;
  }

  document.addEventListener("visibilitychange", () => isStale && refresh());
  if (!socket) return setInterval(() => region.closest("[hidden]") || refresh(), Number(every));
  new Connection(socket, {
    onMessage: ({ type }) => type === "changed" && refresh(),
    onLost: (failures, code) => (code === 4403 || failures >= 3) && refresh(),
  });
}

document.querySelectorAll("[data-source]").forEach(keepCurrent);
