"""Places and tracks for the scenes, checked so that the script can draw them."""

import math


def spot(x: float, y: float) -> list[float]:
    if not (math.isfinite(x) and math.isfinite(y)):
        raise ValueError("no such place")
    return [x, y]  # unrounded, since the ruler measures between them


def track_of(points: list[list[float]], length: int) -> list[list[float]]:
    if len(points) != length:
        raise ValueError("no such track")
    return [spot(x, y) for x, y in points]


def cut_short(track: list[list[float]], centre: list[float], radius: float) -> list[list[float]]:
    """A track of two legs, as far as a disc's rim. One that misses was run over at its start."""
    for leg in (0, 1):
        start, end = (complex(*point) for point in track[leg : leg + 2])
        if start != end:
            way = (end - start) / abs(end - start)
            seen = (complex(*centre) - start) / way  # how far along the leg, and how far aside
            half = math.sqrt(max(0.0, radius**2 - seen.imag**2))
            if half and -half < seen.real < abs(end - start) + half:
                hit = start + way * max(0.0, seen.real - half)
                return track[: leg + 1] + [spot(hit.real, hit.imag)] * (2 - leg)
    return [track[0]] * 3
