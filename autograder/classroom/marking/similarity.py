"""Puts similar answers next to each other, so that a marker judges one idea at a time.

Answers are compared by their runs of two and three characters, which needs no spaces between words and so suits
Japanese as well as English. The order is only a convenience: it never decides a mark.
"""

import unicodedata
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import leaves_list, linkage

# Runs are counted in this many buckets. It is a prime, and several times the number of runs in a long answer.
BUCKETS = 4093
# Larger than any character's number, so that different runs are different numbers before they are bucketed.
CHARACTER_BASE = 0x110001
# Comparing all with all takes time and memory by the square, so a larger class is ordered in parts.
MAX_COMPARED = 2000


def similar_order(texts: Sequence[str]) -> list[int]:
    """The positions of `texts`, in an order that keeps each cluster of similar ones together."""
    order: list[int] = []
    for start in range(0, len(texts), MAX_COMPARED):
        order += (start + position for position in _clustered(_vectors(texts[start : start + MAX_COMPARED])))
    return order


def _run_counts(text: str) -> NDArray[np.int64]:
    plain = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    characters = np.frombuffer(plain.encode("utf-32-le", errors="replace"), dtype=np.uint32).astype(np.int64)
    pairs = characters[:-1] * CHARACTER_BASE + characters[1:]
    triples = pairs[:-1] * CHARACTER_BASE + characters[2:]
    return np.bincount(np.concatenate([pairs, triples]) % BUCKETS, minlength=BUCKETS)


def _vectors(texts: Sequence[str]) -> NDArray[np.float32]:
    """TF-IDF, of length 1: what everyone writes, such as the question's own words, counts for little."""
    counts = np.array([_run_counts(text) for text in texts], dtype=np.float32)
    rarity = np.log((len(texts) + 1) / (np.count_nonzero(counts, axis=0) + 0.5))
    weighted = np.sqrt(counts) * rarity.astype(np.float32)
    lengths = np.linalg.norm(weighted, axis=1, keepdims=True)
    return np.divide(weighted, lengths, out=weighted, where=lengths > 0)


def _clustered(vectors: NDArray[np.float32]) -> list[int]:
    if len(vectors) == 1:
        return [0]
    distances = np.maximum(0, 1 - vectors @ vectors.T)
    return leaves_list(linkage(distances[np.triu_indices(len(vectors), k=1)], method="average")).tolist()
