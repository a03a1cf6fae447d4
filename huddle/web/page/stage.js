// The canvas: its size on this screen, and Python's pixels on it.

import { $, offer, python, tell } from "./bridge.js";

const MOST_PIXELS = 3_400_000;
const LEAST_HEIGHT = 520;  // over a keyboard the layout shrinks this far, and from there on it slides

const stage = $("stage"), canvas = $("screen");
const context = canvas.getContext("2d", { alpha: false });
let wanted = [], image = null, shown;

export const painted = new Promise((resolve) => (shown = resolve));
export const size = () => wanted;

/** Canvas pixels for a pointer's position. */
export function locate({ clientX, clientY }) {
  const box = stage.getBoundingClientRect();
  return [((clientX - box.x) * wanted[0]) / box.width, ((clientY - box.y) * wanted[1]) / box.height];
}

/** Lay an element over an area of the canvas. */
export function place(element, area) {
  const [left, top, width, height] = area.map((pixels) => `${pixels / wanted[2]}px`);
  const key = left + top + width + height;
  if (element.placed !== key) Object.assign(element.style, { left, top, width, height });
  element.placed = key;
}

/** Fill the safe area, less what a keyboard covers, and keep the field that is being typed in above it. */
export function fit() {
  const safe = $("safe").getBoundingClientRect(), view = visualViewport;
  const field = $("fields").contains(document.activeElement) ? document.activeElement : null;
  const open = field ? Math.min(safe.bottom, view.height) - safe.top : safe.height;
  const height = Math.max(open, Math.min(safe.height, Math.max(LEAST_HEIGHT, safe.width)), 1);
  const covered = field ? field.offsetTop + field.offsetHeight + 8 - open : 0;
  const top = safe.top + (field ? view.offsetTop : 0) - Math.max(0, Math.min(covered, height - open));
  Object.assign(stage.style, { left: `${safe.left}px`, top: `${top}px`, width: `${safe.width}px`, height: `${height}px` });
  const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (safe.width * safe.height || 1)));
  const next = [Math.max(1, Math.round(safe.width * density)), Math.max(1, Math.round(height * density)), density];
  if (`${next}` !== `${wanted}`) tell("resize", ...(wanted = next));
}

offer("stage", {
  paint(address, width, height, patches) {
    if (image?.width !== width || image.height !== height) {
      Object.assign(canvas, { width, height });
      image = context.createImageData(width, height);
    }
    const from = new Int32Array(python.heap().buffer, address, width * height), to = new Int32Array(image.data.buffer);
    for (const [x, y, w, h] of patches) {
      for (let row = y; row < y + h; row++) {
        for (let i = row * width + x, end = i + w; i < end; i++) {
          const pixel = from[i];
          to[i] = 0xff000000 | ((pixel & 0xff) << 16) | (pixel & 0xff00) | ((pixel >> 16) & 0xff);
        }
      }
      context.putImageData(image, 0, 0, x, y, w, h);
    }
    shown();
  },
  dress(colours) {
    for (const [name, colour] of Object.entries(colours)) document.documentElement.style.setProperty(`--${name}`, colour);
    document.querySelector("meta[name=theme-color]").content = colours.edge;
  },
});

new ResizeObserver(fit).observe($("safe"));
for (const type of ["resize", "scroll"]) visualViewport.addEventListener(type, fit);
for (const type of ["focusin", "focusout"]) stage.addEventListener(type, () => queueMicrotask(fit));
fit();
