// Small behaviours that any page may use. Each also works on content that is fetched later.

import { _, locale, ngettext } from "./lib/i18n.js";
import { text } from "./lib/text.js";
import "./lib/preferences.js";
import "./offline/device.js";
import { formatClock } from "./rules/notation.js";

// The 24-hour clock avoids the confusing "12:00 AM".
const HOURS = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" };

/** The server writes times in its own time zone. Show them in the reader's. */
function localiseTimes() {
  for (const time of document.querySelectorAll("time[datetime]:not([title])")) {
    const moment = new Date(time.dateTime);
    const year = moment.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    const date = "short" in time.dataset ? {} : { year, month: "short", day: "numeric" };
    time.title = time.textContent;
    time.textContent = moment.toLocaleString(locale, { ...date, ...HOURS });
  }
}

const HOUR = 3_600_000;

/** The same words as `games.web.countdowns` gives the page at first. */
function timeLeft(ms) {
  const hours = Math.floor(ms / HOUR);
  if (hours >= 48) return ngettext("%(count)s day", "%(count)s days", Math.floor(hours / 24));
  return hours ? _("%(hours)s h %(minutes)s min", { hours, minutes: Math.floor(ms / 60_000) % 60 }) : formatClock(ms);
}

// The server sends the time left, not a deadline, so a wrong clock in the browser does no harm.
const deadlines = new WeakMap();
function countDown() {
  for (const timer of document.querySelectorAll("[data-countdown]")) {
    if (!deadlines.has(timer)) deadlines.set(timer, Date.now() + Number(timer.dataset.countdown));
    const left = Math.max(deadlines.get(timer) - Date.now(), 0);
    if (timer.textContent !== timeLeft(left)) timer.textContent = timeLeft(left);
    const isShown = { until: left > 0, near: left < HOUR, now: left === 0 };
    for (const part of timer.closest(".countdown").querySelectorAll(".until, .near, .now")) part.hidden = !isShown[part.className];
  }
}

// The random delay keeps every open page from reloading in the same second, at midnight.
const reloadsIn = [...document.querySelectorAll("[data-reload-in]")].map(({ dataset }) => Number(dataset.reloadIn));
let reloadAt = Date.now() + Math.min(...reloadsIn) + 500 + 5000 * Math.random();

/** Reload a page that is out of date, unless its reader is away or filling something in. */
async function reloadIfStale() {
  if (Date.now() < reloadAt || document.hidden || document.querySelector("dialog[open], input:focus, select:focus")) return;
  reloadAt = Date.now() + 10_000;
  // A laptop that has just woken may be offline, and would get the browser's error page.
  if ((await fetch(location.href, { method: "HEAD" }).catch(() => null))?.ok) location.reload();
}

async function share(button) {
  const source = document.getElementById(button.dataset.shares);
  try {
    if (navigator.share && matchMedia("(pointer: coarse)").matches) {
      await navigator.share({ text: source.value });
    } else {
      await navigator.clipboard.writeText(source.value);
      button.textContent = text.copied;
    }
  } catch (error) {
    // Without https there is no clipboard API, so the text is shown for copying by hand.
    if (error.name === "AbortError") return;
    source.hidden = false;
    source.select();
  }
}

/** Several buttons may share a dialog, each with its own address for the dialog's form. */
function openDialog({ opens, action }) {
  const dialog = document.getElementById(opens);
  if (action) dialog.querySelector("form").action = action;
  dialog.showModal();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
  if (button?.dataset.opens) openDialog(button.dataset);
  if (button?.dataset.shares) share(button);
});

// Check a file's size here, since the server can answer an oversized request only with a bare
// error.
document.addEventListener("change", ({ target }) => {
  const maxKilobytes = target.dataset.mostKilobytes;
  if (maxKilobytes) target.setCustomValidity(target.files[0]?.size > 1024 * maxKilobytes ? text.tooLarge(maxKilobytes) : "");
});

function refresh() {
  localiseTimes();
  countDown();
  reloadIfStale();
}
refresh();
setInterval(refresh, 250);
