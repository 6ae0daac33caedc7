"""Loops over pixels. They are compiled, and release the GIL, so that blocks decode side by side."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

Labels = NDArray[np.int32]
Floats = NDArray[np.float32]

compiled = njit(nogil=True, cache=True)
_STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
"""East, south, west and north, in rows and columns."""


@compiled
def add_tile(total: Floats, tile: Floats, rows: Floats, columns: Floats, y: int, x: int) -> None:
    """Add a tile's maps at row y and column x, weighted by row and by column."""
    for channel in range(len(tile)):
        for row in range(len(rows)):
            source, target = tile[channel, row], total[channel, y + row, x:]
            for column in range(len(columns)):
                target[column] += source[column] * rows[row] * columns[column]


@compiled
def peaks(heat: Floats, threshold: float, radius: float) -> NDArray[np.int64]:
    """The rows and columns of pixels that top all within the radius. Of equals, the first does."""
    found = [
        (y, x)
        for y in range(heat.shape[0])
        for x in range(heat.shape[1])
        if heat[y, x] >= threshold and _is_peak(heat, y, x, radius)
    ]
    places = np.empty((len(found), 2), np.int64)
    for number, (y, x) in enumerate(found):
        places[number] = y, x
    return places


@compiled
def _is_peak(heat: Floats, y: int, x: int, radius: float) -> bool:
    reach = int(radius)
    for v in range(max(y - reach, 0), min(y + reach + 1, heat.shape[0])):
        for u in range(max(x - reach, 0), min(x + reach + 1, heat.shape[1])):
            tops = heat[v, u] > heat[y, x] or (heat[v, u] == heat[y, x] and (v, u) < (y, x))
            if tops and (v - y) ** 2 + (u - x) ** 2 <= radius**2:
                return False
    return True


@compiled
def hills(
    heights: NDArray[np.uint8], order: NDArray[np.intp], dip: int, least_px: int
) -> tuple[Labels, int]:
    """Label the pixels in `order`, which runs from the highest down, and give the count of labels.

    Each joins its highest neighbour. Two hills that meet stay apart only if both have `least_px`
    and rise `dip` above the pass. The outermost pixels must be left out.
    """
    height, width = heights.ravel(), heights.shape[1]
    above, sizes = np.zeros(height.size, np.int32), np.zeros(height.size, np.int32)
    for pixel in order:
        around = (pixel - width, pixel - 1, pixel + 1, pixel + width)
        highest = pixel
        for there in around:
            if above[there] and (highest == pixel or height[there] > height[highest]):
                highest = there
        above[pixel] = highest
        above[pixel] = top = _top(above, highest)
        sizes[top] += 1
        for there in around:
            if not above[there] or above[there] == top:
                continue
            other = _top(above, there)
            low, high = (other, top) if height[other] <= height[top] else (top, other)
            slight = height[low] - height[pixel] < dip or min(sizes[low], sizes[high]) < least_px
            if low != high and slight:
                above[low], top = high, high
                sizes[high] += sizes[low]
    labels, count = np.zeros(height.size, np.int32), 0
    for pixel in range(height.size):
        if not above[pixel]:
            continue
        top = _top(above, pixel)
        if not labels[top]:
            count += 1
            labels[top] = count
        labels[pixel] = labels[top]
    return labels.reshape(heights.shape), count


@njit(inline="always")
def _top(above: Labels, pixel: int) -> int:
    """Shortens the way as it climbs."""
    while above[pixel] != pixel:
        above[pixel] = above[above[pixel]]
        pixel = above[pixel]
    return pixel


@compiled
def grow(labels: Labels, count: int, body: NDArray[np.bool_]) -> int:
    """Spread labels through the body, nearest first, and label the parts that none reaches.

    The body's outermost pixels must be empty. Gives the new count of labels.
    """
    flat, inside, width = labels.ravel(), body.ravel(), labels.shape[1]
    queue, head, tail = np.empty(flat.size, np.int32), 0, 0
    for pixel in range(flat.size):
        if flat[pixel]:
            queue[tail], tail = pixel, tail + 1
    for pixel in range(flat.size):
        while head < tail:
            here, head = queue[head], head + 1
            for there in (here - width, here - 1, here + 1, here + width):
                if inside[there] and not flat[there]:
                    flat[there], queue[tail], tail = flat[here], there, tail + 1
        if inside[pixel] and not flat[pixel]:
            count += 1
            flat[pixel], queue[tail], tail = count, pixel, tail + 1
    return count


@compiled
def means(labels: Labels, count: int, values: Floats) -> NDArray[np.float64]:
    """For each label from 1."""
    sums, sizes = np.zeros(count + 1), np.zeros(count + 1)
    for y in range(labels.shape[0]):
        for x in range(labels.shape[1]):
            sums[labels[y, x]] += values[y, x]
            sizes[labels[y, x]] += 1
    return sums[1:] / sizes[1:]


@compiled
def rings(labels: Labels) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The edges of 4-connected labels: corners as (x, y, ring), and the label of each ring.

    A label's shell comes before its holes. The outermost pixels must be empty.
    """
    walked = np.zeros(labels.shape, np.bool_)
    corners: list[int] = [0][:0]
    owners: list[int] = [0][:0]
    for y in range(labels.shape[0]):
        for x in range(labels.shape[1]):
            if labels[y, x] and labels[y, x] != labels[y - 1, x] and not walked[y, x]:
                _walk(labels, y, x, walked, corners, len(owners))
                owners.append(labels[y, x])
    return np.array(corners).reshape(-1, 3), np.array(owners)


@compiled
def _walk(
    labels: Labels, y: int, x: int, walked: NDArray[np.bool_], corners: list[int], ring: int
) -> None:
    """Go round from a pixel's top edge, with the label on the right, marking the top edges met."""
    label, heading = labels[y, x], 0
    while heading or not walked[y, x]:
        walked[y, x] |= heading == 0
        (dy, dx), (left_y, left_x) = _STEPS[heading], _STEPS[(heading + 3) % 4]
        corner = [x + (1 + dx + left_x) // 2, y + (1 + dy + left_y) // 2, ring]
        # Turning left first keeps apart two rings that touch at a corner, as valid polygons need.
        if labels[y + dy + left_y, x + dx + left_x] == label:
            y, x, heading = y + dy + left_y, x + dx + left_x, (heading + 3) % 4
            corners.extend(corner)
        elif labels[y + dy, x + dx] == label:
            y, x = y + dy, x + dx
        else:
            heading = (heading + 1) % 4
            corners.extend(corner)
