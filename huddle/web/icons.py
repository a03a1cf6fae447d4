"""The home screen's icons and manifest."""

import json
import os
import tempfile
from pathlib import Path

from huddle.web.trees import Tree

SIZES = (64, 180, 192, 512)
BACKDROP = "#1c1240"

# The face keeps to the middle, which is all that a launcher's mask is sure to leave.
_ICON = f"""<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100" viewBox="0 0 100 100">
<rect width="100" height="100" fill="{BACKDROP}"/>
<rect x="20" y="24" width="60" height="59" rx="17" fill="#a6465f"/>
<rect x="20" y="18" width="60" height="59" rx="17" fill="#ff6b8b"/>
<circle cx="39" cy="43" r="8.5" fill="#fff"/><circle cx="40.5" cy="44" r="4.2" fill="#221844"/>
<circle cx="61" cy="43" r="8.5" fill="#fff"/><circle cx="62.5" cy="44" r="4.2" fill="#221844"/>
<path d="M41 57h18a9 10 0 0 1-18 0z" fill="#221844"/></svg>"""


def files() -> Tree:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame

    tree: Tree = {}
    with tempfile.TemporaryDirectory() as scratch:
        drawing, picture = Path(scratch, "icon.svg"), Path(scratch, "icon.png")
        drawing.write_text(_ICON)
        for size in SIZES:
            pygame.image.save(pygame.image.load_sized_svg(drawing, (size, size)), picture)
            tree[f"icon-{size}.png"] = picture.read_bytes()
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    manifest = {"name": "Huddle", "start_url": ".", "display": "standalone", "icons": icons}
    manifest |= {"background_color": BACKDROP, "theme_color": BACKDROP}
    return tree | {"manifest.webmanifest": json.dumps(manifest).encode()}
