// Downloads: first what the home screen needs, then the rest behind it, and a font only when some text asks.

import { $, python } from "./bridge.js";

export const ROOT = "/huddle";
const SLOW_MS = 30_000;
const TRIES = 3;

const plan = JSON.parse($("plan").textContent);
const absolute = (path) => new URL(path, document.baseURI).href;
const sizes = new Map(Object.entries(plan.sizes).map(([path, size]) => [absolute(path), size]));
const arrived = new Map();
const sum = (map) => [...map.values()].reduce((a, b) => a + b, 0);
let slow;

export function progress(path, bytes) {
  if (!bytes || document.documentElement.dataset.started) return;
  arrived.set(absolute(path), bytes);
  const share = sum(arrived) / sum(sizes);
  $("loaded").value = share * 0.9;
  $("step").textContent = share < 1 ? "Loading…" : "Starting…";
  clearTimeout(slow);
  slow = setTimeout(() => {
    if (!document.documentElement.dataset.started) $("step").textContent = "This is slow. Check your Wi-Fi, or reload.";
  }, SLOW_MS);
}

// The runtime fetches its own files, so they are counted in passing.
const plainFetch = fetch.bind(window);
window.fetch = async (...given) => {
  const response = await plainFetch(...given);
  if (sizes.has(response.url)) count(response.clone()).catch(() => {});  // its other reader will report it
  return response;
};

async function count(response) {
  if (!response.ok) return showFailure(`${response.url}: HTTP ${response.status}`);
  const reader = response.body.getReader();
  for (let bytes = 0, part; (part = (await reader.read()).value); ) progress(response.url, (bytes += part.length));
}

async function download(path, unzip, tries = TRIES) {
  try {
    const response = await fetch(path);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const body = unzip ? response.body.pipeThrough(new DecompressionStream("gzip")) : response.body;
    return new Uint8Array(await new Response(body).arrayBuffer());
  } catch (error) {
    if (tries === 1) throw new Error(`${path}: ${error.message}`);
    await new Promise((resume) => setTimeout(resume, 500));
    return download(path, unzip, tries - 1);
  }
}

function untar(tar) {
  const decoder = new TextDecoder(), made = new Set();
  const text = (start, length) => decoder.decode(tar.subarray(start, start + length)).split("\0")[0];
  for (let at = 0; tar[at]; ) {
    const size = parseInt(text(at + 124, 12), 8), prefix = text(at + 345, 155);
    const path = ((prefix && `${prefix}/`) + text(at, 100)).replace(/^assets/, ROOT);
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!made.has(folder)) python.FS.mkdirTree(folder);
    made.add(folder);
    python.FS.writeFile(path, tar.subarray(at + 512, at + 512 + size), { canOwn: true });
    at += 512 + Math.ceil(size / 512) * 512;
  }
}

const packs = (paths) => Promise.all(paths.map((path) => download(path, true)));
const early = packs(plan.first);

export async function first() {
  (await early).forEach(untar);
  await python.compile(`${ROOT}/pygame`);
}

/** Resolves to the page's own origin if that is a relay, and otherwise to null. */
export async function rest() {
  const [later, relay] = await Promise.all([packs(plan.later), servedByRelay(), import("./crypto.js")]);
  later.forEach(untar);
  await python.compile(`${ROOT}/numpy`);
  document.documentElement.dataset.complete = true;
  return relay ? location.origin : null;
}

async function servedByRelay() {
  if (!/^\/(index\.html)?$/.test(location.pathname)) return false;
  const response = await fetch("ping");
  return response.ok && (await response.text()) === "";
}

export async function font(name, folder) {
  const data = await download(`${plan.fonts}/${name}`, false).catch(() => null);
  if (data) python.FS.writeFile(`${folder}/${name}`, data, { canOwn: true });
  return data !== null;
}
