"""Plane geometry on a level's scenery, independent of the game's own tests of sight and room."""

import math
from collections.abc import Iterable

from field_trials.runs import Point, Shape

Segment = tuple[Point, Point]
# Half of the size of what stands on the ground, m. A tree is drawn wider than its trunk.
FURNITURE_RADIUS = {"bench": 1.0, "counter": 1.5, "tree": 0.4, "post": 0.4, "hydrant": 0.3}


def toward(start: Point, end: Point, metres: float) -> Point:
    """Return the point that far from `start` on the line through `end`."""
    share = metres / math.dist(start, end)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def ahead(start: Point, degrees: float, metres: float) -> Point:
    """Return the point that far from `start` along a heading."""
    angle = math.radians(degrees)
    return start[0] + metres * math.sin(angle), start[1] + metres * math.cos(angle)


def heading(start: Point, end: Point) -> float:
    """Return the heading of a line, in degrees."""
    return math.degrees(math.atan2(end[0] - start[0], end[1] - start[1]))


def nearest_on(segment: Segment, point: Point) -> Point:
    """Return the point of a segment that is nearest to `point`."""
    (ax, az), (bx, bz) = segment
    along = (point[0] - ax) * (bx - ax) + (point[1] - az) * (bz - az)
    share = min(max(along / max((bx - ax) ** 2 + (bz - az) ** 2, 1e-9), 0.0), 1.0)
    return ax + (bx - ax) * share, az + (bz - az) * share


def crosses(one: Segment, other: Segment) -> bool:
    """Return whether two segments cross."""
    def splits(line: Segment, ends: Segment) -> bool:
        (ax, az), (bx, bz) = line
        first, second = ((bx - ax) * (z - az) - (bz - az) * (x - ax) for x, z in ends)
        return first * second < 0

    return splits(one, other) and splits(other, one)


def apart(one: Segment, other: Segment) -> float:
    """Return the distance between two segments."""
    if crosses(one, other):
        return 0.0
    return min(math.dist(end, nearest_on(line, end))
               for line, ends in ((one, other), (other, one)) for end in ends)


def sides(shape: Shape) -> list[Segment]:
    """Return the sides of a polygon."""
    return list(zip(shape.points, shape.points[1:] + shape.points[:1], strict=True))


def is_inside(shape: Shape, point: Point) -> bool:
    """Return whether a point is inside a polygon."""
    return sum(crosses((point, (point[0] + 1e5, point[1] + 1.0)), each)
               for each in sides(shape)) % 2 == 1


def is_clear(shapes: Iterable[Shape], way: Segment, radius: float) -> bool:
    """Return whether a body of that radius can go along `way` on the ground."""
    for shape in shapes:
        if shape.layer in FURNITURE_RADIUS:
            if apart(way, (shape.centre, shape.centre)) < radius + FURNITURE_RADIUS[shape.layer]:
                return False
        elif shape.layer in {"building", "block", "water", "parapet"} and (
                is_inside(shape, way[0])
                or any(apart(way, each) < radius for each in sides(shape))):
            return False
    return True


def near(shapes: Iterable[Shape], point: Point, reach: float) -> list[Shape]:
    """Return the shapes whose bounds come within `reach` of a point."""
    def is_near(shape: Shape) -> bool:
        return all(min(values) - reach < own < max(values) + reach
                   for own, values in zip(point, zip(*shape.points, strict=True), strict=True))

    return [each for each in shapes if is_near(each)]
