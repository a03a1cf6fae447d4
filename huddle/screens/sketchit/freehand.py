"""From a pen's points to the shape of its stroke, in the manner of perfect-freehand.

An outline is a chain of discs, and the ink is all that they sweep. So ends and corners are round with no
special case, and each disc depends only on the points near it, which lets a stroke be painted as it grows.
Positions are complex numbers.
"""

from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.sketchit.canvas import FULL_PRESSURE, Point

# A disc depends on no point further off than REACH, and more points change only the last TIP links.
REACH = 16
TIP = 7

_PAD = 3
_BLUR = np.array([1, 2, 3, 4, 3, 2, 1]) / 16
_PULL = (_BLUR - (np.arange(7) == _PAD)).astype(complex)
_MOST_PULL = 4.0  # enough to steady a slow hand, too little to round off a corner
_PACE = np.array([1, 2, 3, 3, 2, 1]) / 12
_BRISK = 30.0  # the step between points at which a line is midway between its thickest and thinnest
_TAPER = np.array([0.35, 0.55, 0.71, 0.83, 0.92, 0.98])


class Outline(NamedTuple):
    centres: NDArray[np.complex128]
    radii: NDArray[np.float64]


def outline(pts: tuple[Point, ...], width: float, pressure: tuple[int, ...] = ()) -> Outline:
    """A disc for each point: steadied, wider where the pen was slow or pressed hard, and tapered."""
    padded = pts[:1] * _PAD + pts + pts[-1:] * _PAD
    path = np.fromiter(chain.from_iterable(padded), float, 2 * len(padded)).view(complex)
    slowness = _BRISK / (np.correlate(abs(path[1:] - path[:-1]), _PACE) + _BRISK)
    pull, most = np.correlate(path, _PULL), _MOST_PULL * slowness * slowness
    centres = path[_PAD:-_PAD] + pull * (most / np.maximum(abs(pull), most))
    if pressure:
        force = np.correlate(pressure[:1] * _PAD + pressure + pressure[-1:] * _PAD, _BLUR)
        radii = width * 0.15 + width * 0.7 / FULL_PRESSURE * force
    else:
        radii = width * 0.2 + width * 0.35 * slowness
    # Dots and dashes keep their full width.
    if (ends := min(len(_TAPER), len(pts) // 2 - 2)) > 0:
        radii[:ends] *= _TAPER[:ends]
        radii[: -ends - 1 : -1] *= _TAPER[:ends]
    return Outline(centres, radii)


def curve(shape: Outline, first: int, last: int, spacing: float) -> Outline:
    """The discs from `first` to `last`, and more between them on a curve, about `spacing` apart at most."""
    centres, radii = shape
    links = np.diff(centres, prepend=centres[0], append=centres[-1])
    lengths = abs(links)
    headings = links / (lengths + 1e-9)
    # The curve flows through a bend of up to 60 degrees, and comes to a point at one of 90.
    flow = np.clip(2 * (headings[:-1] * headings[1:].conj()).real, 0, 1)
    tangents = headings[:-1] + headings[1:]
    tangents *= flow / (abs(tangents) + 1e-9)

    cuts = (lengths[first + 1 : last + 1] / spacing).astype(int) + 1
    at = np.repeat(np.arange(first, last), cuts)
    along = (np.arange(len(at)) - np.repeat(cuts.cumsum() - cuts, cuts)) / np.repeat(cuts, cuts)
    link, length, back = links[at + 1], lengths[at + 1], 1 - along
    bow = (tangents[at] * length - link) * back - (tangents[at + 1] * length - link) * along
    return Outline(
        np.append(centres[at] + (link + bow * back) * along, centres[last]),
        np.append(radii[at] * back + radii[at + 1] * along, radii[last]),
    )
