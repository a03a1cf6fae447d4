"""python -m tools.browser OUT [PORT]: `huddle web` on Pyodide. With a port, it watches and serves."""

import sys
from pathlib import Path

from huddle.commands import web
from tools.browser import builder

if len(sys.argv) not in (2, 3):
    sys.exit(__doc__)
made, out = builder(web.show), Path(sys.argv[1])
made.build(out)
web.show("")
if len(sys.argv) == 3:
    web.serve(made, out, int(sys.argv[2]))
