// Fingers, pens, the mouse and keys, none of which SDL hears.

import { $, tell } from "./bridge.js";
import { locate } from "./stage.js";

const OURS = /^(Enter|Escape|Backspace|Delete|Tab|Page(Up|Down)|Arrow.*|F([1-4]|10)|.)$/u;
const OURS_WHILE_TYPING = /^(Escape|Tab|Page(Up|Down)|Arrow(Up|Down)|F([1-4]|10))$/;
const LINE_PIXELS = 50;

const stage = $("stage");
const held = new Set();
export const pointers = { down: new Set(), liftedAt: -Infinity };

function report(phase, event, at = locate(event)) {
  const finger = event.pointerType === "mouse" ? null : event.pointerId;
  tell("pointer", phase, ...at, finger, event.pointerType === "pen" ? event.pressure : 0);
}

stage.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  pointers.down.add(event.pointerId);
  // What is under a finger may be gone before it lifts.
  if (event.target.tagName !== "INPUT") stage.setPointerCapture(event.pointerId);
  report("down", event);
});
addEventListener("pointermove", (event) => {
  if (stage.inert) return;
  const trail = pointers.down.has(event.pointerId) ? event.getCoalescedEvents?.() : null;
  for (const step of trail?.length ? trail : [event]) report("move", event, locate(step));
  pointers.last = locate(event);
});
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, (event) => {
    if (!pointers.down.delete(event.pointerId)) return;
    pointers.liftedAt = performance.now();
    report("up", event, type === "pointerup" ? locate(event) : (pointers.last ?? [-1, -1]));
  });
}

// Python says where the focus goes, so a press on the canvas must not close the keyboard by itself.
stage.addEventListener("mousedown", (event) => event.target.tagName === "INPUT" || event.preventDefault());
stage.addEventListener("contextmenu", (event) => event.target.tagName === "INPUT" || event.preventDefault());
stage.addEventListener("wheel", (event) => {
  if (event.ctrlKey) return;
  event.preventDefault();
  tell("wheel", event.deltaMode ? event.deltaY / 3 : event.deltaY / LINE_PIXELS);
}, { passive: false });
// Safari zooms on a pinch whatever the viewport says.
document.addEventListener("gesturestart", (event) => event.preventDefault());

function isOurs(event) {
  const { target, key } = event;
  if (stage.inert || event.isComposing) return false;
  if (event.metaKey || (event.ctrlKey && !event.altKey)) return false;  // Ctrl with Alt is AltGr, which types
  if (target.tagName !== "INPUT") return OURS.test(key);
  return OURS_WHILE_TYPING.test(key) || (target.value === "" && /^Arrow/.test(key));
}

addEventListener("keydown", (event) => {
  event.stopImmediatePropagation();
  if (!isOurs(event)) return;
  event.preventDefault();
  held.add(event.key);
  tell("key", event.key, true, event.shiftKey);
}, true);
addEventListener("keyup", (event) => {
  event.stopImmediatePropagation();
  if (held.delete(event.key)) tell("key", event.key, false);
}, true);
addEventListener("keypress", (event) => event.stopImmediatePropagation(), true);
addEventListener("blur", () => {
  for (const key of held) tell("key", key, false);
  held.clear();
});
