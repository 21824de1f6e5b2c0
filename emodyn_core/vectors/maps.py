"""Vectors on a plane."""

from typing import Literal

import numpy as np

from emodyn_core.errors import EmodynError

Projection = Literal["pca", "tsne"]


def project(vectors: np.ndarray, projection: Projection) -> np.ndarray:
    """PCA keeps the large distances. t-SNE keeps neighbours together, and little else."""
    from sklearn.decomposition import PCA
    from sklearn.manifold import TSNE

    if min(vectors.shape) < 3 or not np.ptp(vectors, axis=0).any():
        raise EmodynError("A map needs at least three different points that the vectors know.")
    if projection == "pca":
        return PCA(2, random_state=0).fit_transform(vectors)
    return TSNE(
        perplexity=min(30, (len(vectors) - 1) / 3), max_iter=500, random_state=0
    ).fit_transform(vectors)
