"""Sums of effects that are looked up by category: the form of every table in the admit models.

A term is written "school degree | abroad": one effect for each pair of school and degree, multiplied by the column
`abroad`. Either side may be empty. A combination that was never seen has no effect, so it falls back on coarser terms.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from typing import Self

import numpy as np

from ranking.domain.columns import Columns


@lru_cache(maxsize=2**16)
def code(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest())


def length(columns: Columns) -> int:
    return len(columns["school"])


def keys_of(term: str, columns: Columns) -> np.ndarray:
    """A linear hash of the term and its categories."""
    keys = np.array([code(term)], dtype=np.uint64)
    for name in term.partition("|")[0].split():
        # Schools enter unscrambled, so one query's keys lie side by side, which makes their search fast.
        keys = keys + (columns[name] if name == "school" else columns[name] * np.uint64(code(name) | 1))
    return keys


def factor_of(term: str, columns: Columns) -> np.ndarray:
    factor = np.ones(1)
    for name in term.partition("|")[2].split():
        factor = factor * columns[name]
    return factor


@dataclass(frozen=True)
class Effects:
    terms: tuple[str, ...]
    keys: np.ndarray  # sorted, and ending in a key that no search can pass
    values: np.ndarray  # a row for each key, and a column for each quantity

    @classmethod
    def of(cls, terms: Iterable[str], keys: np.ndarray, values: np.ndarray) -> Self:
        order = np.argsort(keys, kind="stable")
        values = values[order, None] if values.ndim == 1 else values[order]
        last = np.array([np.iinfo(np.uint64).max], dtype=np.uint64)
        return cls(tuple(terms), np.r_[keys[order], last], np.pad(values, ((0, 1), (0, 0))).astype(np.float32))

    def plus(self, constants: Iterable[float]) -> Self:
        """With a term that every row gets."""
        return self.with_term("", keys_of("", {}), np.array([[*constants]]))

    def with_term(self, term: str, keys: np.ndarray, values: np.ndarray) -> Self:
        return self.of([*self.terms, term], np.r_[self.keys[:-1], keys], np.vstack([self.values[:-1], values]))

    def at(self, keys: np.ndarray) -> np.ndarray:
        positions = self.keys.searchsorted(keys)
        return self.values[np.where(self.keys[positions] == keys, positions, -1)]

    def sum(self, columns: Columns, terms: Iterable[str] | None = None) -> np.ndarray:
        total = np.zeros((length(columns), self.values.shape[1]))
        for term in terms or self.terms:
            factor = factor_of(term, columns)
            if factor.any():
                total += self.at(keys_of(term, columns)) * factor[:, None]
        return total

    def arrays(self, name: str) -> dict[str, np.ndarray]:
        return {f"{name}.terms": np.array(self.terms, str), f"{name}.keys": self.keys, f"{name}.values": self.values}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray], name: str) -> Self:
        return cls(tuple(arrays[f"{name}.terms"].tolist()), arrays[f"{name}.keys"], arrays[f"{name}.values"])
