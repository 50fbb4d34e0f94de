"""Columns of shapes, as shapely and GeoPandas keep them."""

from typing import Any

import numpy as np

_COORDINATES = {"x", "y", "lon", "lng", "longitude", "lat", "latitude", "latlon", "lonlat"}


def with_coordinates(columns: list[tuple[str, Any]], frame: Any) -> list[tuple[str, Any]]:
    """The columns of `frame`, with coordinates from its points if it has none of its own.

    They are `lon` and `lat` if the points have a geographic system, and else `x` and `y`. Each
    shape becomes a short text, which for a point is what the role `lonlat` takes.
    """
    shapes = [header for header, cells in columns if _holds_shapes(cells)]
    if not shapes:
        return columns
    active = getattr(frame, "active_geometry_name", shapes[0] if len(shapes) == 1 else None)
    has_own = any(header.lower() in _COORDINATES for header, _ in columns)
    kept, added = [], []
    for header, cells in columns:
        if header == active and not has_own and all(it is None or _is_point(it) for it in cells):
            system = getattr(frame.get(active), "crs", None)
            axes = ("lon", "lat") if system is not None and system.is_geographic else ("x", "y")
            places = [(np.nan,) * 2 if _is_empty(it) else (it.x, it.y) for it in cells]
            added = list(zip(axes, np.array(places).T.copy(), strict=True))
        kept.append((header, [_text(it) for it in cells] if header in shapes else cells))
    return kept + added


def _holds_shapes(cells: Any) -> bool:
    filled = (cell for cell in cells if cell is not None) if isinstance(cells, list) else iter(())
    return hasattr(next(filled, None), "geom_type")


def _is_point(cell: Any) -> bool:
    return getattr(cell, "geom_type", None) == "Point"


def _is_empty(cell: Any) -> bool:
    return cell is None or getattr(cell, "is_empty", False)


def _text(cell: Any) -> Any:
    if _is_empty(cell):
        return None
    return f"POINT ({cell.x} {cell.y})" if _is_point(cell) else getattr(cell, "geom_type", cell)
