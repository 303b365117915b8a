// A race's lobby: who is there, the buttons, and the countdown.

import { api } from "../lib/api.js";
import { sound } from "../lib/sound.js";
import { element } from "../play/board-view.js";
import { $, setText } from "../play/table-view.js";
import { raceText } from "./race-text.js";
import { nameOf } from "./racers-view.js";

const QUICK_MATCH_RETRY_MS = 5000;

export class Lobby {
  #me;
  #race = null;
  #own = null;
  #startsAt = null;
  #title = document.title;

  /** `me` is the player's id. `act(verb, body)` posts to the race, and returns the reply if any. */
  constructor(me, act) {
    this.#me = me;
    $("ready").addEventListener("click", () => act("ready", { ready: true }));
    $("not-ready").addEventListener("click", () => act("ready", { ready: false }));
    $("start").addEventListener("click", () => act("start"));
    $("leave").addEventListener("click", async () => {
      this.#own = null;
      if (await act("leave")) location.assign(this.#race.club ? `/clubs/${this.#race.club}/` : "/races/");
    });
    setInterval(() => this.#drawCountdown(), 100);
    setInterval(() => this.#retryQuickMatch(), QUICK_MATCH_RETRY_MS);
  }

  draw(race) {
    const isFirst = !this.#race;
    if (race.status === "countdown" && this.#race?.status !== "countdown") scrollTo(0, 0);
    this.#race = race;
    this.#startsAt = race.status === "countdown" ? Date.now() + race.starts_in_ms : null;
    this.#drawCountdown();
    $("lobby").hidden = race.challenge !== null;
    if ($("lobby").hidden) return;

    const own = (this.#own = race.racers.find(({ player }) => player.id === this.#me));
    const present = race.racers.filter(({ away }) => !away);
    const ready = present.filter((each) => each.ready).length;
    const hadFocus = $("own-entry").contains(document.activeElement);
    setText("lobby-status", raceText.lobby(race, own));
    $("entrants").replaceChildren(...race.racers.map((racer) => this.#row(racer)));
    $("join").hidden = Boolean(own);
    $("own-entry").hidden = !own;
    $("ready").hidden = own?.ready;
    $("not-ready").hidden = !own?.ready || race.quick;
    $("start").hidden = race.host !== this.#me || race.status !== "lobby" || ready < 2 || race.needs_deal;
    if ($("alone")) $("alone").hidden = !own || present.length > 1;
    if (isFirst && own && !own.ready) $("ready").focus({ preventScroll: true });
    if (hadFocus && (document.activeElement.hidden || document.activeElement === document.body)) {
      $("own-entry").querySelector("button:not([hidden])").focus();
    }
  }

  /** Whether the player was in the lobby when it was last shown. */
  get hadEntered() {
    return Boolean(this.#own);
  }

  close() {
    this.#startsAt = this.#own = null;
    $("lobby").hidden = true;
  }

  #row(racer) {
    const { player, ready, away } = racer;
    const isHost = player.id === this.#race.host && !this.#race.quick;
    const row = element("li", "");
    row.append(...nameOf(player, player.id === this.#me && raceText.you, isHost && raceText.host));
    row.append(element("span", `state ${ready && !away ? "tag" : "quiet"}`, raceText.entry(racer)));
    return row;
  }

  #drawCountdown() {
    const left = this.#startsAt && Math.max(1, Math.ceil((this.#startsAt - Date.now()) / 1000));
    $("count").hidden = !left;
    if ($("count").textContent === String(left ?? "")) return;
    setText("count", left ?? "");
    // The title shows the countdown even when the tab is in the background.
    document.title = left ? `${left}… ${this.#title}` : this.#title;
    if (left) sound("count");
  }

  /**
   * Ask for a quick match again. This pairs two players who wait in separate lobbies because one
   * was away when the other arrived.
   */
  async #retryQuickMatch() {
    const race = this.#race;
    if (!race?.quick || race.status !== "lobby" || !this.#own) return;
    const found = await api.post("/races/quick", { game: race.game }).catch(() => null);
    if (found && found.id !== race.id) location.replace(`/races/${found.id}/`);
  }
}
