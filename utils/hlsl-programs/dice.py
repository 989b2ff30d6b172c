"""Seeded choices."""
import random
from typing import Callable, Sequence, TypeVar

from kinds import Rejected

T = TypeVar("T")


class Dice:
    """Uses only `random()`, whose sequence Python keeps from one version to the next."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed).random

    def below(self, limit: int) -> int:
        return int(self.random() * limit)

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def pick(self, items: Sequence[T]) -> T:
        if not items:
            raise Rejected
        return items[self.below(len(items))]

    def weighted(self, weights: dict[T, int]) -> T:
        return self.pick([item for item, weight in weights.items() for _ in range(weight)])

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda item: self.random())


def retry(tries: int, make: Callable[[], T]) -> T:
    """The first result of `make` that is not Rejected."""
    for _ in range(tries - 1):
        try:
            return make()
        except Rejected:
            pass
    return make()
