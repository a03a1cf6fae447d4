"""Huddle's one entry point, on the desktop and in the browser."""

import sys

from huddle.cli import main

sys.exit(main())
