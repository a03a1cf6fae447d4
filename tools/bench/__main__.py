"""Every benchmark, as one table: `python -m tools.bench [NAME ...]`. Each runs in a process of its own."""

import os
import subprocess
import sys

NAMES = ("latency", "window", "frames", "ink", "tiles", "night", "crowd", "moves", "recovery", "browser")
RUN = "from tools.bench import show; from tools.bench.{} import rows; show(rows())"

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
print("| Measure | Huddle | Peer | Target |\n|---|---|---|---|", flush=True)
failed = [name for name in sys.argv[1:] or NAMES if subprocess.call([sys.executable, "-c", RUN.format(name)])]
sys.exit(f"These did not finish: {', '.join(failed)}" if failed else 0)
