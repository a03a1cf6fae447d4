"""Huddle's one entry point, on the desktop and in the browser."""

import sys

if sys.platform == "emscripten":
    from huddle.browser.loop import Loop

    frame = Loop().frame  # the page's loader calls it once for each animation frame
else:
    from huddle.cli import main

    sys.exit(main())
