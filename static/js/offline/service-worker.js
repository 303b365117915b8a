// The service worker. It stores one download of public pages, with their files, and answers from
// that when the server cannot. It never stores a page that the browser has visited.

// The worker's own address names the release and the language.
const CACHE = `samedeal:${location.pathname}`;
const OFFLINE_PAGE = "/offline/";
/** A page that has a stored copy waits this long for a network that neither answers nor fails. */
const TIMEOUT_MS = 8000;

const stored = (url) => caches.match(url, { cacheName: CACHE, ignoreVary: true });

/** If any part fails, the worker that was there stays, and a later page asks again. */
async function install() {
  const response = await fetch("pages.json", { credentials: "omit" });
  const { pages, files, policy } = await response.json();
  const cache = await caches.open(CACHE);
  await cache.addAll(files);
  const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy };
  await Promise.all(Object.entries(pages).map(([url, html]) => cache.put(url, new Response(html, { headers }))));
  await self.skipWaiting();
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith("samedeal:") && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function openPage(request) {
  const answer = fetch(request).catch(() => null);
  const { pathname, searchParams } = new URL(request.url);
  const game = searchParams.get("game");
  const copy = await stored(game ? `${pathname}?game=${game}` : pathname).catch(() => null);
  if (!copy) {
    const response = await answer;
    // A proxy says 502 when the site behind it is down.
    if (response && response.status !== 502) return response;
    return (await stored(OFFLINE_PAGE)) ?? response ?? Response.error();
  }
  const response = await Promise.race([answer, new Promise((resolve) => setTimeout(resolve, TIMEOUT_MS))]);
  return response && response.status < 500 ? response : copy;
}

/** A form that fails leads to a page of its own, so that no reload can send it again. */
const sendForm = (request) => fetch(request).catch(() => Response.redirect(OFFLINE_PAGE, 303));

const loadFile = async (request) => (await stored(request).catch(() => null)) ?? fetch(request);

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode !== "navigate") {
    if (request.url.startsWith(`${location.origin}/static/`)) event.respondWith(loadFile(request));
  } else if (request.method === "GET") event.respondWith(openPage(request));
  // Uploads are left to the browser.
  else if (request.headers.get("Content-Type")?.includes("urlencoded")) event.respondWith(sendForm(request));
});
