"""Whether rows come in tight little clusters, as repeated measurements and jittered copies do."""

import math

import numpy as np
from scipy import sparse
from sklearn.metrics import euclidean_distances
from sklearn.neighbors import NearestNeighbors

from boostbounds._utils.arrays import Array, Matrix
from boostbounds._utils.randomness import named_rng
from boostbounds.boosting.row_keys import row_keys
from boostbounds.data.copies import LEAST_DISTINCT

QUERIES, MOST_COPIES = 400, 500
LEAST_GAP = 2
"""The least ratio of the next row's distance to that of a row's furthest near copy."""
GAP_CHANCE = 0.01
CHANCE_SHARE = 0.2
"""The share of independent rows that may seem copied. It is largest with one or two features."""


def have_near_copies(cells: Matrix, labels: Array) -> bool:
    """Whether many rows of the table, or of one class, have near copies.

    Labels are numbered from 0 up. Equal rows count once.
    """
    distinct = np.unique(row_keys(cells, None, np.float64), return_index=True)[1]
    if len(distinct) < 2 * LEAST_DISTINCT:
        return False
    distinct = named_rng("near copies").permutation(distinct)
    rows, labels = _scaled(cells[distinct]), labels[distinct]
    asked = labels[:QUERIES]
    copies = _count_copies(rows, len(asked))
    copied = (copies > 0) & (copies < np.bincount(labels)[asked] / 2)  # a class may be a cluster
    shares = [(copied, CHANCE_SHARE + len(copied) ** -0.5)]
    shares += [(copied[asked == label], 0.5) for label in np.unique(asked)]
    return any(part.sum() >= 2 * LEAST_DISTINCT and part.mean() > most for part, most in shares)


def _count_copies(rows: Matrix, queries: int) -> Array:
    """The number of near copies of each of the first `queries` rows.

    They are the neighbours before a gap in distance that chance hardly explains. Where rows spread
    in D dimensions, the next neighbour is g times as far off as the j-th with probability g^(-jD).
    D follows from how much further off than that the median row is.
    """
    n = rows.shape[0]
    j = np.arange(1, min(n // LEAST_DISTINCT, MOST_COPIES) + 1)
    search = NearestNeighbors(n_neighbors=len(j) + 2, algorithm="brute").fit(rows)
    distances, neighbours = (found[:, 1:] for found in search.kneighbors(rows[:queries]))
    median = np.median(euclidean_distances(rows[:queries]), axis=1, keepdims=True)
    logs, far = np.log(distances + 1e-6), np.log(median + 1e-6)  # smaller ones are rounding noise
    gaps = np.diff(logs)
    is_unlikely = j * gaps * np.log(n / (2 * j)) > -math.log(GAP_CHANCE) * (far - logs[:, 1:])
    gaps *= is_unlikely & (gaps > math.log(LEAST_GAP))
    counts = np.where(gaps.any(axis=1), j[gaps.argmax(axis=1)], 0)
    for row in np.flatnonzero(counts):
        counts[row] *= _gap_spans_many_columns(rows[[row, *neighbours[row, counts[row] - 1 :][:2]]])
    return counts


def _gap_spans_many_columns(three: Matrix) -> bool:
    """Whether a gap in distance remains without the one or two columns that add most to it.

    `three` holds a row, its furthest near copy and the next row. Rows that share their categories
    by chance are only an indicator or two from the next.
    """
    widest = min(three.shape[1] // 2, 2)
    if sparse.issparse(three):
        three = three[:, np.unique(three.indices)].toarray()
    copy, stranger = (three[1:] - three[0]) ** 2
    narrow = np.argsort(-stranger)[widest:]
    return bool(stranger[narrow].sum() > 2 * copy[narrow].sum())


def _scaled(cells: Matrix) -> Matrix:
    """The varying columns, each divided by its spread, with a floor for rare indicators."""
    if sparse.issparse(cells):
        cells = sparse.csr_array(cells, copy=True)
        cells.data[~np.isfinite(cells.data)] = 0
        variances = np.maximum(cells.power(2).mean(axis=0) - cells.mean(axis=0) ** 2, 0)
        ranges = (cells.max(axis=0) - cells.min(axis=0)).toarray().ravel()
    else:
        known = np.ma.masked_invalid(cells)
        cells = (known - known.mean(axis=0)).filled(0)
        variances, ranges = cells.var(axis=0), np.ptp(cells, axis=0)
    varies = np.flatnonzero(ranges) if ranges.any() else [0]
    spreads = np.maximum(np.sqrt(variances), ranges / 8)[varies]
    return cells[:, varies] @ sparse.diags_array(1 / np.where(spreads > 0, spreads, 1))
