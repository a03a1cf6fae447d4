// Between Python and the page: calls come in as JSON, and news waits here for Python's next frame.

const services = {};
const inbox = [];

export const $ = (id) => document.getElementById(id);
export const tell = (...news) => void inbox.push(news);
export const take = () => inbox.splice(0);

/** The runtime's file system, its memory (which moves as it grows), and how it readies a compiled package. */
export const python = { FS: null, heap: null, compile: null };

export function offer(name, functions) {
  for (const [key, run] of Object.entries(functions)) services[`${name}.${key}`] = run;
}

export function toBytes(base64) {
  const text = atob(base64), bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

export function toBase64(bytes) {
  let text = "";
  for (let i = 0; i < bytes.length; i += 8192) text += String.fromCharCode.apply(null, bytes.subarray(i, i + 8192));
  return btoa(text);
}

window.huddleCall = (request) => {
  const [name, ...given] = JSON.parse(request);
  try {
    return JSON.stringify([null, services[name](...given) ?? null]);
  } catch (error) {
    return JSON.stringify([`${name}: ${error}`, null]);
  }
};
