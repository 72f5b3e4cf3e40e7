"""Games as text, or as pixels."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._native import Batch, Position

MODES = ["ansi", "human", "rgb_array"]
COLOURS = [(240, 102, 92), (98, 160, 245), (242, 182, 34), (53, 185, 123)]
"""For each side of the board."""


def render(batch: Batch, mode: str) -> tuple[Any, ...]:
    if mode == "rgb_array":
        return tuple(map(_pixels, batch.positions))
    texts = [
        f"{batch.game.draw(position)}\n{position}" + (f", and the pop {asked.pop}" if asked else "")
        for position, asked in zip(batch.positions, batch.decisions, strict=True)
    ]
    return tuple(map(print, texts) if mode == "human" else texts)


def _pixels(position: Position) -> NDArray[np.uint8]:
    """The track is a ring, with each player's home outside it and their finish inside."""
    track, image = position.game.settings["track"], np.full((256, 256, 3), 250, np.uint8)
    dots: list[tuple[float, float, Any]] = [(space, 0.75, 210) for space in range(track)]
    for start, pegs in zip(position.game.starts, position.pegs, strict=True):
        for place, step in enumerate(pegs):
            out = (step, 0.75) if step < track else (0, 0.6 - 0.14 * (step - track))
            along, radius = out if step >= 0 else ((place - 1.5) * track / 40, 0.91)
            dots.append((start + along, radius, COLOURS[4 * start // track]))
    y, x = np.ogrid[-1:1:256j, -1:1:256j]
    for space, radius, colour in dots:
        angle = 2 * np.pi * (space / track - 3 / 8)
        image[
            np.hypot(x - radius * np.cos(angle), y - radius * np.sin(angle))
            < min(0.065, 2.2 / track)
        ] = colour
    return image
