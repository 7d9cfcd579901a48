"""Loads the conditional random fields that `python -m bench.learning` trains."""

from functools import cache
from pathlib import Path

import pycrfsuite

WEIGHTS = Path(__file__).parent


class Model:
    """A linear-chain CRF. `chance` speaks of the sequence that was last given to `label`."""

    def __init__(self, weights: bytes) -> None:
        self._weights = weights  # The tagger reads these bytes in place.
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(weights)

    def label(self, features: list[list[str]]) -> list[str]:
        """The likeliest labels of a sequence."""
        labels: list[str] = self._tagger.tag(features)
        return labels

    def chance(self, label: str, at: int) -> float:
        return float(self._tagger.marginal(label, at))


@cache
def model(name: str) -> Model:
    return Model((WEIGHTS / f"{name}.crf").read_bytes())
