"""Sammon's projection, and circles drawn at it."""

import numpy as np

from shoal.numerics.arrays import Floats, Ints, noise

STARTS = 6  # the stress has local minima: classical scaling and some random starts run side by side
STEPS = 120
NEAREST = 1e-3  # stands in for a distance of zero, which the stress divides by
FILLED = 0.48  # share of the projection's square that the circles cover
SMALLEST = 0.28  # the least radius, as a share of the largest, so that each circle can be hit
GAP = 0.45  # between two circles, as a share of the mean radius
PARTING_STEPS = 60


def stress(distances: Floats, points: Floats) -> Floats:
    """Sammon's stress: the sum of (d* - d)² / d* over the sum of d*. Takes stacks of points too."""
    rows, columns = np.triu_indices(len(distances), 1)
    wanted = np.maximum(distances[rows, columns], NEAREST)
    error: Floats = ((wanted - _distances(points)[..., rows, columns]) ** 2 / wanted).sum(axis=-1)
    return error / float(wanted.sum())


def sammon(distances: Floats) -> Floats:
    """Points in the plane of least stress, by majorisation, which never takes a step uphill."""
    count = len(distances)
    if count < 2:
        return np.zeros((count, 2))
    weights = 1 / np.maximum(distances, NEAREST)
    np.fill_diagonal(weights, 0)
    solve = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1 / count)
    starts = noise(STARTS * count * 2).reshape(STARTS, count, 2)
    starts[0] = _classical_scaling(distances) + NEAREST * starts[0]
    plane = starts @ np.array([1, 1j])  # as complex numbers, whose sign is their direction
    for _ in range(STEPS):
        plane = np.sign(plane[:, :, None] - plane[:, None]).sum(axis=2) @ solve
    points = np.stack([plane.real, plane.imag], axis=2)
    return _lying_flat(points[stress(distances, points).argmin()])


def circles(points: Floats, sizes: Ints) -> tuple[Floats, Floats]:
    """Centres and radii: areas follow the sizes, and circles are moved apart until none touch."""
    radii = np.maximum(np.sqrt(sizes / sizes.max()), SMALLEST)
    side = np.sqrt(np.pi * (radii**2).sum() / FILLED)
    centres = points * side / max(np.ptp(points, axis=0).mean(), NEAREST)
    centres += 1e-3 * noise(points.size).reshape(points.shape)  # parts equal points
    needed = radii[:, None] + radii + GAP * radii.mean()
    np.fill_diagonal(needed, 0)
    for _ in range(PARTING_STEPS):
        apart = np.maximum(_distances(centres), 1e-12)
        overlap = np.maximum(needed - apart, 0)
        if overlap.max() < 1e-2:
            break
        centres += np.einsum("ijk,ij->ik", centres[:, None] - centres, overlap / apart / 2)
    return centres * max(1, (needed / np.maximum(_distances(centres), 1e-12)).max()), radii


def _distances(points: Floats) -> Floats:
    offsets = points[..., :, None, :] - points[..., None, :, :]
    return np.hypot(offsets[..., 0], offsets[..., 1])


def _classical_scaling(distances: Floats) -> Floats:
    centring = np.eye(len(distances)) - 1 / len(distances)
    values, axes = np.linalg.eigh(-0.5 * centring @ distances**2 @ centring)
    return np.asarray(axes[:, -2:] * np.sqrt(np.maximum(values[-2:], 0)))


def _lying_flat(points: Floats) -> Floats:
    """Turned so that the long axis is level, with the first point at the upper left."""
    centred = points - points.mean(axis=0)
    turned = centred @ np.linalg.eigh(centred.T @ centred)[1][:, ::-1]
    return np.asarray(turned * np.where(turned[0] > 0, -1, 1))
