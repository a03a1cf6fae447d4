// Each tab holds a lease on one numbered player in localStorage, so two tabs are two players.
// Web Locks would do it, but plain HTTP has none.

import { offer } from "./bridge.js";

const RENEW_MS = 2000;
const LEASE_MS = 90_000;  // a hidden tab's timers may run only once a minute

const tab = Math.random();
const phone = matchMedia("(pointer: coarse)").matches;
const key = (name, number = player) => `huddle.${number}.${name}`;
let player = 0, lost = false, released = false;

/** Where storage is forbidden, or holds nonsense, there is nothing in it. */
function quietly(action) {
  try {
    return action() ?? null;
  } catch {
    return null;
  }
}

const lease = (number) => quietly(() => JSON.parse(localStorage.getItem(key("lease", number))));
const free = (number) => !(Math.abs(Date.now() - lease(number)?.at) < LEASE_MS);
const write = (at) => quietly(() => localStorage.setItem(key("lease"), JSON.stringify({ tab, at })));

function claim(number) {
  player = number;
  write(Date.now());
  quietly(() => sessionStorage.setItem("huddle.player", number));
}

function claimAfter(number) {
  do number++; while (!free(number));
  claim(number);
}

export const mine = () => !lost;

export function release() {
  released = true;
  if (!lost) write(0);
}

export function resume() {
  released = false;
  renew();
}

/** A phone is one person: its hidden tab yields to the new one that a second scan of the QR code opens. */
export function renew() {
  lost ||= (lease(player)?.tab ?? tab) !== tab;
  if (lost) showTrouble("Huddle is open in another tab", "Carry on there, or bring your seat back here.");
  else write(released || (phone && document.hidden) ? 0 : Date.now());
}

export const savedName = () => quietly(() => JSON.parse(localStorage.getItem(key("profile"))).settings.name) ?? "";

offer("storage", {
  get: (name) => quietly(() => localStorage.getItem(key(name))),
  put: (name, text) => (text === null ? localStorage.removeItem(key(name)) : localStorage.setItem(key(name), text)),
  passOver() {
    write(0);
    claimAfter(player);
  },
});

// A duplicated tab has a copy of sessionStorage too, but was not reloaded.
const before = Number(quietly(() => sessionStorage.getItem("huddle.player")));
const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
if (before && (reloaded || free(before))) claim(before);
else claimAfter(0);
setInterval(renew, RENEW_MS);
