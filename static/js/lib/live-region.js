// Keeps part of a page up to date by fetching its `data-source` URL again. It does so whenever the
// websocket at `data-socket` reports a change or, without one, every `data-every` milliseconds.

import { Connection } from "./connection.js";

const RETRY_MS = 3000;

function keepCurrent(region) {
  const { source, socket, every } = region.dataset;
  let shown = null;
  let isStale = false;
  let isFetching = false;

  function replace(html) {
    const focused = region.contains(document.activeElement) && document.activeElement.href;
    // The server rendered and escaped this, with the page's own template.
    region.innerHTML = shown = html;
    [...region.querySelectorAll("a")].find(({ href }) => href === focused)?.focus();
  }

  async function refresh() {
    isStale = true;
    if (isFetching) return;
    isFetching = true;
    while (isStale && !document.hidden) {
      isStale = false;
      try {
        const response = await fetch(source + location.search);
        if (!response.ok) throw new Error(response.statusText);
        const html = await response.text();
        if (html !== shown) replace(html);
      } catch {
        isStale = true;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    isFetching = false;
  }

  document.addEventListener("visibilitychange", () => isStale && refresh());
  if (socket) new Connection(socket, { onMessage: ({ type }) => type === "changed" && refresh() });
  else setInterval(refresh, Number(every));
}

document.querySelectorAll("[data-source]").forEach(keepCurrent);
