// The page lends Python what only a browser has. It knows no game and, but for a pong, no protocol.

import { offer, python, take, tell } from "./bridge.js";
import "./sound.js";  // first, to hear keys before input.js stops them
import * as door from "./door.js";
import * as loading from "./loading.js";
import * as stage from "./stage.js";
import * as storage from "./storage.js";
import "./fields.js";
import "./files.js";
import "./input.js";
import "./net.js";
import "./reader.js";

const fragment = location.hash;
const address = location.origin + location.pathname;
navigator.getGamepads ??= () => [];  // absent over plain HTTP in some browsers, and SDL will not start without

// Every runtime takes its frames from here. So a tab can be given one last frame as it hides, and then none.
const nextPaint = requestAnimationFrame.bind(window);
let waiting = [];
let asleep = document.hidden;

function runFrame(time) {
  const due = waiting;
  waiting = [];
  for (const callback of due) callback(time);
}

window.requestAnimationFrame = (callback) => waiting.push(callback);
(function pace(time) {
  nextPaint(pace);
  if (!asleep && storage.mine()) runFrame(time);
})();

function sleep() {
  if (!asleep && storage.mine()) {
    tell("hidden");
    runFrame(performance.now());
  }
  asleep = true;
}

function wake() {
  asleep = false;
  storage.resume();
}

document.addEventListener("visibilitychange", () => (document.hidden ? (sleep(), storage.renew()) : wake()));
addEventListener("pagehide", () => (sleep(), storage.release()));
addEventListener("pageshow", () => document.hidden || wake());
// Someone waiting for their turn should not have to keep the screen alight. Only HTTPS allows this.
let awake = null;
addEventListener("pointerup", async () => {
  if (location.hash && (awake?.released ?? true)) awake = await navigator.wakeLock?.request().catch(() => null);
});
addEventListener("hashchange", () => location.reload());  // another invitation

offer("page", {
  take,
  about: () => ({
    address,
    fragment,
    size: stage.size(),
    touch: matchMedia("(pointer: coarse)").matches,
    reducedMotion: matchMedia("(prefers-reduced-motion: reduce)").matches,
  }),
  started(returning) {
    document.documentElement.dataset.started = true;
    stage.painted.then(() => {
      performance.mark("first frame");
      const complete = loading.rest().then((server) => tell("complete", server));
      door.ready(returning, complete);
    });
  },
  address: (url) => history.replaceState(null, "", url),
  vibrate: (pattern) => void navigator.vibrate?.(pattern),
  fetchFont: (name, folder) => void loading.font(name, folder).then((whole) => tell("font", name, whole)),
});

door.open(fragment, storage.savedName());

/** For the loader. */
window.huddle = {
  root: loading.ROOT,
  progress: loading.progress,
  fail: showFailure,
  attach(FS, heap, compile = () => {}) {
    Object.assign(python, { FS, heap, compile });
    return loading.first();
  },
};
