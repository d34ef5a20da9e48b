"""A game's drawing as SVG, for Jupyter. `drawing/mod.rs` describes the shapes."""

from __future__ import annotations

import json
from html import escape
from typing import Any

PIXELS_PER_UNIT = 40
SEAT_COLOURS = [
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#56b4e9",
    "#d55e00",
    "#c9bc00",
    "#555555",
]
INK = "#1c2430"
CELL = "#dfe4ec"
HEXAGON = "M0,-0.55L0.475,-0.275V0.275L0,0.55L-0.475,0.275V-0.275Z"
FIGURES = "♔♕♖♗♘♙♚♛♜♝♞♟"


def svg(drawing_json: str) -> str:
    drawing = json.loads(drawing_json)
    width = drawing["width"]
    height = drawing["height"]
    shapes = "".join(placed(shape) for shape in drawing["shapes"])
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{width * PIXELS_PER_UNIT}" height="{height * PIXELS_PER_UNIT}" '
        f'font-family="sans-serif" text-anchor="middle">'
        f'<rect width="{width}" height="{height}" fill="white"/>{shapes}</svg>'
    )


def placed(shape: dict[str, Any]) -> str:
    x, y = shape.get("at", (0, 0))
    return f'<g transform="translate({x} {y})">{element(shape)}</g>'


def element(shape: dict[str, Any]) -> str:
    """A shape, about the origin if it has a centre."""
    match shape:
        case {"shape": "cell", "blocked": blocked}:
            return square(0.95, INK if blocked else CELL)
        case {"shape": "chequer", "dark": dark}:
            return square(1, "#b58863" if dark else "#f0d9b5")
        case {"shape": "tile"}:
            return square(0.98, "#f3e9d2")
        case {"shape": "hexagon"}:
            return f'<path d="{HEXAGON}" fill="{CELL}"/>'
        case {"shape": "spot", "radius": radius}:
            return f'<circle r="{radius}" fill="{CELL}"/>'
        case {"shape": "piece", "letter": letter} if letter in FIGURES:
            # A white figure is an outline, so a solid one is painted white beneath it.
            solid = FIGURES[6 + FIGURES.index(letter) % 6]
            return text(f"{solid}\ufe0e", 0.95, "white") + text(
                f"{letter}\ufe0e", 0.95, INK
            )
        case {"shape": "piece", "letter": letter, "radius": radius, "seat": seat}:
            disc = f'<circle r="{radius}" fill="{SEAT_COLOURS[seat]}"/>'
            return disc + text(letter.upper(), radius * 1.1, "white")
        case {"shape": "label", "text": words, "size": size}:
            return text(words, size, INK)
        case {"shape": "text", "text": words}:
            style = 'font-family="monospace" text-anchor="start" xml:space="preserve"'
            return text(words, 0.49, INK, style)
        case {"shape": "polygon", "corners": corners, "colour": colour}:
            return f'<polygon points="{points(corners)}" fill="{escape(colour)}"/>'
        case {"shape": "path", "curve": [start, *rest], "seat": seat}:
            colour = INK if seat is None else SEAT_COLOURS[seat]
            style = f'fill="none" stroke="{colour}" stroke-width="{0.04 if seat is None else 0.085}"'
            return f'<path d="M{points([start])}C{points(rest)}" {style}/>'
    raise ValueError(f"{shape['shape']} is no known shape")


def square(side: float, colour: str) -> str:
    return f'<rect x="{-side / 2}" y="{-side / 2}" width="{side}" height="{side}" fill="{colour}"/>'


def text(words: str, size: float, colour: str, style: str = "") -> str:
    # Browsers round the size of tiny letters, so text is set large and scaled down.
    return (
        f'<text transform="scale({size / 20})" font-size="20" dominant-baseline="central" '
        f'fill="{colour}" {style}>{escape(words)}</text>'
    )


def points(corners: list[list[float]]) -> str:
    return " ".join(f"{x},{y}" for x, y in corners)
