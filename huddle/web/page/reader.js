// For screen readers: an unseen element over each control and line of text, and a live region.

import { $, offer, tell } from "./bridge.js";
import { pointers } from "./input.js";
import { place } from "./stage.js";

const KEPT_ANNOUNCEMENTS = 20;
const TAP_MS = 700;
const ROW_PIXELS = 16;

let elements = new Map();

function control(id, role) {
  const element = document.createElement(role === "button" ? "button" : "div");
  Object.assign(element, { tabIndex: -1 }).setAttribute("role", role);
  // A click that no pointer made is a screen reader's.
  element.addEventListener("click", () => performance.now() - pointers.liftedAt > TAP_MS && tell("activate", id));
  return element;
}

offer("reader", {
  /** Elements last as long as what they stand for, or a screen reader would lose its place. */
  show(controls, prose, focused) {
    const before = elements, order = [];
    elements = new Map();
    const keep = (key, area, make) => {
      const element = before.get(key) ?? make();
      elements.set(key, element);
      order.push({ element, x: area[0], y: Math.round((area[1] + area[3] / 2) / ROW_PIXELS) });
      place(element, area);
      return element;
    };
    for (const [id, role, label, area, inSight] of controls) {
      const element = keep(id, area, () => control(id, role));
      if (element.getAttribute("aria-label") !== label) element.setAttribute("aria-label", label);
      element.classList.toggle("away", !inSight);
    }
    for (const [text, area] of prose) {
      let key = text;
      while (elements.has(key)) key += "\n";
      keep(key, area, () => Object.assign(document.createElement("p"), { textContent: text }));
    }
    for (const [key, element] of before) if (!elements.has(key)) element.remove();
    order.sort((a, b) => a.y - b.y || a.x - b.x);
    order.reduceRight((next, { element }) => {
      if (!element.isConnected || element.nextSibling !== next) $("controls").insertBefore(element, next);
      return element;
    }, null);
    elements.get(focused)?.focus({ preventScroll: true });
  },
  announce(lines) {
    const log = $("announcements");
    for (const textContent of lines) log.append(Object.assign(document.createElement("p"), { textContent }));
    while (log.children.length > KEPT_ANNOUNCEMENTS) log.firstChild.remove();
  },
});
