"""The energy of a C4v iPEPS of the Heisenberg model and its gradient, by the steps of unitensor/peps, in PyTorch.

Usage: python peps_torch.py TENSOR.npy ENVIRONMENT_DIM TOLERANCE ITERATIONS
Prints a line of JSON, with the best time, and the best with a whole eigendecomposition in every iteration.
"""

import json
import sys
import time

import numpy as np
import torch
from scipy.sparse.linalg import LinearOperator, gmres

torch.set_num_threads(1)
torch.set_default_dtype(torch.float64)
path, chi, tolerance, iterations = sys.argv[1], int(sys.argv[2]), float(sys.argv[3]), int(sys.argv[4])
dot = torch.tensordot

# S·S with the second spin turned by π about y.
sx, isy, sz = (torch.tensor(m) / 2 for m in ([[0.0, 1], [1, 0]], [[0.0, 1], [-1, 0]], [[1.0, 0], [0, -1]]))
BOND = -(torch.kron(sx, sx) + torch.kron(isy, isy) + torch.kron(sz, sz))


def layers(a):
    """The double layer with its physical legs open, and closed."""
    for swap in ((0, 1, 4, 3, 2), (0, 3, 2, 1, 4), (0, 2, 1, 4, 3)):
        a = a + a.permute(swap)
    a = a / a.norm()
    both = torch.einsum("suldr,SULDR->sSuUlLdDrR", a, a).reshape([2, 2] + [a.shape[1] ** 2] * 4)
    return both, both[0, 0] + both[1, 1]


def enlarged(corner, edge, site):
    three = dot(edge, dot(corner, edge, 1), 1)  # previous, left, up, next
    four = dot(three, site, ([2, 1], [0, 1])).permute(0, 2, 1, 3)
    return four.reshape(four.shape[0] * four.shape[1], -1)


def renormalised(corner, edge, site, basis):
    cube = basis.reshape(edge.shape[0], edge.shape[1], -1)
    grown = dot(dot(cube, edge, ([0], [0])), site, ([2, 0], [0, 1]))  # previous, b, down, right
    edge = dot(grown, cube, ([1, 3], [0, 1]))
    corner, edge = corner + corner.T, edge + edge.permute(2, 1, 0)
    return corner / corner.norm(), edge / edge.norm()


def by_magnitude(matrix):
    values, vectors = torch.linalg.eigh(matrix)
    order = values.abs().argsort(descending=True)
    return values[order], vectors[:, order]


def orthonormal(columns):
    q, r = torch.linalg.qr(columns)
    return q * r.diagonal().sign()


def in_subspace(matrix, guess, accuracy):
    shape = (len(matrix), chi + max(8, -(-chi // 3)))
    image = matrix @ (guess if guess is not None and guess.shape == shape else torch.randn(shape))
    for _ in range(16):
        left = orthonormal(image)
        right = orthonormal(matrix @ left)
        image = matrix @ right
        projected = left.T @ image
        if (image - left @ projected)[:, :chi].norm() <= accuracy * projected.norm():
            small = right.T @ image
            values, vectors = by_magnitude(small + small.T)
            rows = vectors[:, :chi].abs().argmax(0, True)
            kept = (vectors[:, :chi] * vectors.gather(0, rows).sign())[:, rows[0].argsort()]
            basis = right @ kept
            return values, basis, kept.T @ small @ kept, torch.cat([basis, right[:, chi:]], 1)
    return whole(matrix)


def whole(matrix):
    values, vectors = by_magnitude(matrix)
    return values, vectors[:, :chi], values[:chi].diag(), None


def fixed_point(site, has_subspace):
    dim = round(site.shape[0] ** 0.5)
    corner, edge = torch.ones(1, 1), torch.eye(dim).reshape(1, -1, 1)
    guess, spectrum, change = None, None, 1e-3
    for _ in range(iterations):
        matrix = enlarged(corner, edge, site)
        if has_subspace and len(matrix) > 6 * chi:
            values, basis, corner, guess = in_subspace(matrix, guess, max(0.2 * min(change, 1e-3), 1e-14))
        else:
            values, basis, corner, guess = whole(matrix)
        corner, edge = renormalised(corner, edge, site, basis)
        before, spectrum = spectrum, values[:chi].abs() / values[0].abs()
        if before is not None and before.shape == spectrum.shape:
            change = (spectrum - before).abs().max().item()
    return corner, edge


def energy_of(corner, edge, both):
    end = dot(dot(corner, edge, 1), corner, 1)
    half = dot(dot(end, edge, 1), both, ([1, 2], [3, 2]))  # a, top, s, S, down, right
    half = dot(half, edge, ([0, 4], [0, 1])).permute(1, 2, 0, 3, 4).reshape(4, -1)
    density = (half @ half.T).reshape(2, 2, 2, 2).permute(0, 2, 1, 3).reshape(4, 4)
    return 2 * (density * BOND).sum() / density.trace()


def gauge_between(old, new):
    overlap = torch.randn(chi, chi)
    for _ in range(2000):
        image = dot(new, dot(overlap, old, 1), ([0, 1], [0, 1]))
        before, overlap = overlap, image / image.norm()
        if (overlap - before * (before * overlap).sum()).norm() < 1e-12:
            break
    u, _, vh = torch.linalg.svd(overlap)
    return u @ vh


def gradient(given, has_subspace):
    with torch.no_grad():
        fixed = fixed_point(layers(given)[1], has_subspace)
    a, corner, edge = (own.clone().requires_grad_() for own in (given, *fixed))
    both, site = layers(a)
    energy = energy_of(corner, edge, both)
    direct, *source = torch.autograd.grad(energy, (a, corner, edge), retain_graph=True)

    # One iteration, in which the kept vectors mix with the others to first order.
    matrix = enlarged(corner, edge, site)
    values, vectors = by_magnitude(matrix.detach())
    kept, others = vectors[:, :chi], vectors[:, chi:]
    gaps = values[:chi] - values[chi:, None]
    image = matrix @ kept
    mixing = (others.T @ (image - image.detach())) * gaps / (gaps**2 + (1e-6 * values[:chi]) ** 2)
    basis = kept + others @ mixing
    new = renormalised(kept.T @ image, edge, site, basis)
    g = gauge_between(fixed[1], new[1].detach())
    new = g.T @ new[0] @ g, dot(dot(g.T, new[1], 1), g, 1)
    flat = torch.cat([(own / (own * old).sum()).reshape(-1) for own, old in zip(new, fixed)])

    def joined(parts):
        return torch.cat([part.reshape(-1) for part in parts]).numpy()

    def apply(vector):
        return vector - joined(torch.autograd.grad(flat, (corner, edge), torch.from_numpy(vector), retain_graph=True))

    operator = LinearOperator((len(flat), len(flat)), apply, dtype=np.float64)
    cotangent, _ = gmres(operator, joined(source), joined(source), rtol=0, atol=10 * tolerance, restart=60, maxiter=3)
    return energy.item(), direct + torch.autograd.grad(flat, a, torch.from_numpy(cotangent))[0]


tensor, times = torch.from_numpy(np.load(path)), []
for turn in range(30):
    began = time.perf_counter()
    energy, slopes = gradient(tensor, turn % 2 == 1)
    times.append(time.perf_counter() - began)
print(json.dumps({"seconds": min(times), "wholeSeconds": min(times[::2]), "energy": energy, "gradient": slopes.reshape(-1).tolist()}))
