"""Which overload a call chooses."""
import enum
from typing import Sequence

from kinds import HALF, MIN16FLOAT, Family, Kind, Type, common_kind, converts, count, require


class Step(enum.IntEnum):
    """What a conversion does. Any number of lower steps is better than one higher."""
    SPREAD = 0
    PROMOTION = 1
    SIGN_CHANGE = 3
    CAST = 5
    TRUNCATION = 7


def step(source: Kind, target: Kind) -> Step | None:
    if source is target:
        return None
    if source.family is not target.family:
        return Step.CAST
    minimum = source.minimum or target.minimum
    if source.literal:
        return Step.CAST if minimum else None
    if (source, target) == (MIN16FLOAT, HALF):
        return Step.PROMOTION
    if target.rank > source.rank and not (minimum and source.unsigned != target.unsigned):
        return Step.PROMOTION
    if source.family is Family.INTEGER and source.rank == target.rank and not minimum:
        return Step.SIGN_CHANGE
    return Step.CAST


def cost(argument: Type, parameter: Type) -> int:
    """A conversion goes by way of the common kind, and the first leg weighs more."""
    between = common_kind(parameter.kind, argument.kind)
    first, second = step(argument.kind, between), step(between, parameter.kind)
    lanes, wanted = count(argument.shape), count(parameter.shape)
    steps = [first and first + 1, second, Step.SPREAD if lanes < wanted else None,
             Step.TRUNCATION if lanes > wanted else None]
    return sum(1 << 4 * s for s in steps if s is not None)


def resolve(candidates: Sequence[Sequence[Type]], arguments: Sequence[Type]) -> int:
    """The index of the one best candidate."""
    ranked = sorted(
        (sum(map(cost, arguments, parameters)), index)
        for index, parameters in enumerate(candidates)
        if all(converts(a.shape, p.shape) for a, p in zip(arguments, parameters)))
    require(len(ranked) == 1 or ranked and ranked[0][0] < ranked[1][0])
    return ranked[0][1]
