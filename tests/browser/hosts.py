"""Plain file servers on loopback."""

import hashlib
import io
import threading
import zipfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from huddle.web import trees
from huddle.web.downloads import Pin, pinned


@contextmanager
def static_host(folder, asked=None):
    """Like GitHub Pages: files, and nothing else. Gives its port, and notes in `asked` the paths wanted."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            if asked is not None:
                asked.append(self.path)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


def stand_ins(folder):
    """A small file in `folder` under each name that Huddle pins, and pins for those."""
    files, pins = {}, []
    for pin in pinned():
        data = f"a stand-in for {pin.path}".encode()
        if pin.path.endswith(".whl"):
            package, buffer = "numpy" if "numpy" in pin.path else "pygame", io.BytesIO()
            with zipfile.ZipFile(buffer, "w") as wheel:
                wheel.writestr(f"{package}/base.so", data)
                wheel.writestr(f"{package}/tests/test_base.py", "")
            data = buffer.getvalue()
        files[f"{pin.source}/{pin.path}"] = data
        pins.append(Pin(pin.source, pin.path, f"sha256:{hashlib.sha256(data).hexdigest()}"))
    trees.write(files, folder)
    return pins


def sources_at(port):
    return {source: f"http://127.0.0.1:{port}/{source}/" for source in ("pygbag", "noble")}
