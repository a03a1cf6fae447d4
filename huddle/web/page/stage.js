// The canvas: its size on this screen, and Python's pixels on it.

import { $, offer, python, tell } from "./bridge.js";

const OPAQUE = 0xff << 24;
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
        for (let i = row * width + x, end = i + w; i < end; i++) to[i] = from[i] | OPAQUE;
      }
      context.putImageData(image, 0, 0, x, y, w, h);
    }
    shown();
  },
  shade(address, width, [x, y, w, h], [red, green, blue]) {
    const pixels = new Int32Array(python.heap().buffer, address);
    for (let row = y; row < y + h; row++) {
      for (let i = row * width + x, end = i + w; i < end; i++) {
        const p = pixels[i];
        pixels[i] = (((p & 0xff) * red) >> 8) | ((((p >> 8) & 0xff) * green) & 0xff00) | (((((p >> 16) & 0xff) * blue) & 0xff00) << 8);
      }
    }
  },
  /** Red and blue are blended in one multiplication, a byte apart. */
  fade(address, width, [x, y, w, h], corner, pitch, redAt, alpha) {
    const pixels = new Int32Array(python.heap().buffer, address), sprite = new Int32Array(pixels.buffer, corner);
    for (let row = 0; row < h; row++) {
      for (let i = (y + row) * width + x, end = i + w, from = row * pitch; i < end; i++, from++) {
        const s = sprite[from], a = ((s >>> 24) * alpha + 255) >> 8;
        if (a === 0) continue;
        const p = pixels[i], sides = redAt ? ((s & 0xff) << 16) | ((s >> 16) & 0xff) : s & 0xff00ff;
        pixels[i] =
          (((Math.imul(sides, a) + Math.imul(p & 0xff00ff, 256 - a)) >> 8) & 0xff00ff) |
          ((((s & 0xff00) * a + (p & 0xff00) * (256 - a)) >> 8) & 0xff00);
      }
    }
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
