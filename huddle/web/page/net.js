// WebSockets and requests. What they hear waits here until Python takes it.

import { offer, toBase64, toBytes } from "./bridge.js";

const PING = 9, PONG = 10, PING_LENGTH = 9;
const MOST_WAITING = 4 << 20;  // bytes, each way; past that the socket is closed, and Python dials again
const REQUEST_MS = 6000;

const sockets = new Map(), answers = new Map();
let count = 0;

function connect(line, url, protocol) {
  const socket = Object.assign(new WebSocket(url, protocol), { binaryType: "arraybuffer" });
  socket.onclose = () => (line.ended = true);
  socket.onmessage = ({ data }) => {
    if (typeof data === "string") return;
    const frame = new Uint8Array(data);
    // A hidden tab runs no Python, and a relay hangs up on whoever leaves its ping unanswered.
    if (frame[0] === PING && frame.length === PING_LENGTH) socket.send(frame.fill(PONG, 0, 1));
    else if ((line.waiting += frame.length + 200) > MOST_WAITING) socket.close();
    else line.heard.push(frame);
  };
  return socket;
}

async function ask(url, body, limit) {
  const options = { cache: "no-store", credentials: "omit", redirect: "error", signal: AbortSignal.timeout(REQUEST_MS) };
  const response = await fetch(url, body === null ? options : { ...options, method: "PUT", body: toBytes(body) });
  const reader = response.body?.getReader(), bytes = [];
  for (let part; bytes.length < limit && (part = (await reader?.read())?.value); ) {
    bytes.push(...part.subarray(0, limit - bytes.length));
  }
  return [response.status, toBase64(Uint8Array.from(bytes))];
}

offer("net", {
  dial(url, protocol) {
    const line = { heard: [], waiting: 0, ended: false };
    try {
      line.socket = connect(line, url, protocol);
    } catch {
      line.ended = true;  // as when an HTTPS page is pointed at a plain relay
    }
    sockets.set(++count, line);
    return count;
  },
  take(id) {
    const line = sockets.get(id);
    if (line.ended) sockets.delete(id);
    line.waiting = 0;
    return [line.heard.splice(0).map(toBase64), line.ended];
  },
  send(id, frame) {
    const socket = sockets.get(id)?.socket;
    if (socket?.readyState === WebSocket.OPEN && socket.bufferedAmount < MOST_WAITING) socket.send(toBytes(frame));
  },
  hangUp(id) {
    sockets.get(id)?.socket?.close();
    sockets.delete(id);
  },
  request(url, body, limit) {
    const id = ++count;
    ask(url, body, limit).catch(() => [0, ""]).then((answer) => answers.set(id, answer));
    return id;
  },
  answer(id) {
    const answer = answers.get(id);
    answers.delete(id);
    return answer;
  },
});
