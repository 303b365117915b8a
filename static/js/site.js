// Small things that any page may use. Each also works on parts that are fetched later.

import { locale } from "./lib/i18n.js";
import { text } from "./lib/text.js";
import "./lib/preferences.js";
import { clockFace } from "./rules/notation.js";

const HOURS = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" }; // "12:00 AM" misleads.

/** The server writes moments in its own zone. Show them in the reader's. */
function localise() {
  for (const time of document.querySelectorAll("time[datetime]:not([title])")) {
    const moment = new Date(time.dateTime);
    const year = moment.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    const date = "short" in time.dataset ? {} : { year, month: "short", day: "numeric" };
    time.title = time.textContent;
    time.textContent = moment.toLocaleString(locale, { ...date, ...HOURS });
  }
}

// The server says how long is left, so a wrong clock here does no harm.
const deadlines = new WeakMap();
function countDown() {
  for (const timer of document.querySelectorAll("[data-countdown]")) {
    if (!deadlines.has(timer)) deadlines.set(timer, Date.now() + Number(timer.dataset.countdown));
    const left = deadlines.get(timer) - Date.now();
    timer.textContent = clockFace(Math.max(left, 0));
    const banner = timer.closest(".countdown");
    banner.querySelector(".until").hidden = left <= 0;
    banner.querySelector(".now").hidden = left > 0;
  }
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
    // A site without https has no clipboard, so the text is offered for copying by hand.
    if (error.name === "AbortError") return;
    source.hidden = false;
    source.select();
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!target.closest(".menu")) document.querySelector(".menu")?.removeAttribute("open");
  if (button?.dataset.opens) document.getElementById(button.dataset.opens).showModal();
  if (button?.dataset.shares) share(button);
});

// Past the limit on a request, the server can only answer with a bare error.
document.addEventListener("change", ({ target }) => {
  const most = target.dataset.mostKilobytes;
  if (most) target.setCustomValidity(target.files[0]?.size > 1024 * most ? text.tooLarge(most) : "");
});

function refresh() {
  localise();
  countDown();
}
refresh();
setInterval(refresh, 250);
