// Files in and out, and passing the join link on.

import { $, offer, python, tell, toBytes } from "./bridge.js";

const MOST_BYTES = 4 << 20;  // far past any list: Python sees that it is too big, and says so

async function receive(file) {
  if (!file || !python.FS) return;
  try {
    const path = `/tmp/${file.name.replaceAll("/", " ")}`;
    python.FS.writeFile(path, new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer()));
    tell("file", path);
  } catch {
    tell("problem", "That file cannot be read.");
  }
}

$("picker").addEventListener("change", ({ target }) => receive(target.files[0]).then(() => (target.value = "")));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  receive(event.dataTransfer.files[0]);
});

offer("files", {
  pick: () => $("picker").click(),
  save(download, data) {
    const href = URL.createObjectURL(new Blob([toBytes(data)], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
  /** True if the phone's own sheet took it. Plain HTTP has neither that nor navigator.clipboard. */
  share(url) {
    if (navigator.share) return Boolean(navigator.share({ title: "Huddle", url }).catch(() => {}));
    const copy = (event) => {
      event.clipboardData.setData("text/plain", url);
      event.preventDefault();
    };
    document.addEventListener("copy", copy);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", copy);
    if (!copied) throw new Error("the browser refused");
    return false;
  },
});
