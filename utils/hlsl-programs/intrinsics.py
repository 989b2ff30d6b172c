"""The intrinsics whose results are exact."""
import functools
import math
import struct
from dataclasses import dataclass
from typing import Any, Callable, Sequence

from kinds import (BOOL, DOUBLE, ENUM, FLOAT, HALF, INT, UINT, Family, Kind, Shape, Type,
                   common_kind, count, require)
from operators import arithmetic
from values import Number, Value, convert, convert_lane, exact, is_on_grid, wrap

# From the kind that the arguments have in common to the kind that the intrinsic takes.
Domain = Callable[[Kind], Kind]


@dataclass(frozen=True)
class Intrinsic:
    arity: int
    apply: Callable[[Sequence[Value]], Value]
    since: int = 2018


def anything(kind: Kind) -> Kind:
    require(not kind.literal and kind is not ENUM)
    return kind


def numbers(kind: Kind) -> Kind:
    require(kind is not BOOL)
    return anything(kind)


def floats(kind: Kind) -> Kind:
    require(kind is not DOUBLE)
    return kind if anything(kind).floating else FLOAT


def integers(kind: Kind) -> Kind:
    """Vulkan counts and reverses the bits of 32-bit integers only."""
    require(kind in (INT, UINT))
    return kind


def words(kind: Kind) -> Kind:
    require(kind in (INT, UINT, FLOAT))
    return kind


def unify(arguments: Sequence[Value], domain: Domain) -> list[Value]:
    shapes = [a.shape for a in arguments if a.shape]
    require(all(len(shape) == len(shapes[0]) for shape in shapes))
    kind = domain(functools.reduce(common_kind, (a.kind for a in arguments)))
    # Unlike an operator, an intrinsic cuts its other arguments down to a vector of one lane.
    shape = tuple(min(extents) for extents in zip(*shapes))
    return [convert(a, Type(kind, shape)) for a in arguments]


def lanewise(arity: int, domain: Domain, function: Callable[..., Any],
             result: Kind | None = None, since: int = 2018) -> Intrinsic:
    """`function` takes the kind, and a lane of each argument."""
    def apply(arguments: Sequence[Value]) -> Value:
        unified = unify(arguments, domain)
        kind, shape = unified[0].kind, unified[0].shape
        lanes = (function(kind, *xs) for xs in zip(*(a.lanes for a in unified)))
        return Value(Type(result or kind, shape), tuple(lanes))
    return Intrinsic(arity, apply, since)


def sum_of_products(kind: Kind, xs: Sequence[Number], ys: Sequence[Number]) -> Number:
    products = [arithmetic("*", x, y, kind) for x, y in zip(xs, ys)]
    # In whatever order they are added.
    exact(sum(abs(product) for product in products), kind)
    return exact(sum(products), kind)


def dot(arguments: Sequence[Value]) -> Value:
    a, b = unify(arguments, numbers)
    require(len(a.shape) == 1 and a.kind is not DOUBLE)
    return Value(Type(a.kind), (sum_of_products(a.kind, a.lanes, b.lanes),))


def mul(arguments: Sequence[Value]) -> Value:
    if not all(a.shape for a in arguments):
        return lanewise(2, numbers, lambda k, x, y: arithmetic("*", x, y, k)).apply(arguments)
    kind = numbers(common_kind(arguments[0].kind, arguments[1].kind))
    a, b = (convert(a, Type(kind, a.shape)) for a in arguments)
    inner = a.shape[-1]
    require(inner == b.shape[0] and 1 not in a.shape + b.shape and kind is not DOUBLE)
    columns = len(b.lanes) // inner
    return Value(Type(kind, a.shape[:-1] + b.shape[1:]), tuple(
        sum_of_products(kind, a.lanes[at:at + inner], b.lanes[column::columns])
        for at in range(0, len(a.lanes), inner) for column in range(columns)))


def cross(arguments: Sequence[Value]) -> Value:
    a, b = unify(arguments, floats)
    require(all(argument.shape == (3,) for argument in arguments))
    return Value(a.type, tuple(
        sum_of_products(a.kind, (a.lanes[i], -a.lanes[j]), (b.lanes[j], b.lanes[i]))
        for i, j in ((1, 2), (2, 0), (0, 1))))


def determinant(arguments: Sequence[Value]) -> Value:
    m, = unify(arguments, floats)
    require(m.shape == (2, 2))
    a, b, c, d = m.lanes
    return Value(Type(m.kind), (sum_of_products(m.kind, (a, -b), (d, c)),))


def transpose(arguments: Sequence[Value]) -> Value:
    m, = arguments
    require(len(m.shape) == 2)
    rows, columns = m.shape
    return Value(Type(anything(m.kind), (columns, rows)),
                 tuple(x for column in range(columns) for x in m.lanes[column::columns]))


def select(arguments: Sequence[Value]) -> Value:
    a, b = unify(arguments[1:], anything)
    shape: Shape = a.shape or arguments[0].shape
    require(arguments[0].shape in ((), shape) and (count(shape) > 1 or not shape))
    lanes = zip(convert(arguments[0], Type(BOOL, shape)).lanes,
                *(convert(side, Type(a.kind, shape)).lanes for side in (a, b)))
    return Value(Type(a.kind, shape), tuple(x if chosen else y for chosen, x, y in lanes))


def reduction(function: Callable[[Sequence[Number]], bool]) -> Intrinsic:
    return Intrinsic(1, lambda arguments: Value(
        Type(BOOL), (int(function(unify(arguments, anything)[0].lanes)),)))


def clamp(kind: Kind, x: Number, low: Number, high: Number) -> Number:
    require(low <= high)
    return min(max(x, low), high)


def lerp(kind: Kind, x: Number, y: Number, s: Number) -> Number:
    """Exact under both of the usual formulas."""
    arithmetic("*", arithmetic("-", y, x, kind), s, kind)
    return sum_of_products(kind, (x, y), (arithmetic("-", 1, s, kind), s))


def bits_of(kind: Kind, x: Number) -> int:
    if kind.family is Family.INTEGER:
        return int(x) % 2**32
    # The sign of a zero is not kept.
    require(x != 0)
    return int.from_bytes(struct.pack("<f", x), "little")


def asfloat(kind: Kind, x: Number) -> Number:
    result: float = struct.unpack("<f", bits_of(kind, x).to_bytes(4, "little"))[0]
    require(math.isfinite(result) and abs(result) > 1 / 64 and is_on_grid(result, FLOAT))
    return result


def f32tof16(kind: Kind, x: Number) -> Number:
    require(x != 0)
    return int.from_bytes(struct.pack("<e", convert_lane(x, FLOAT, HALF)), "little")


def f16tof32(kind: Kind, x: Number) -> Number:
    result: float = struct.unpack("<e", (int(x) % 2**16).to_bytes(2, "little"))[0]
    require(math.isfinite(result))
    return result


def firstbithigh(kind: Kind, x: int) -> Number:
    return wrap((~x if x < 0 else x).bit_length() - 1, UINT)


INTRINSICS = {
    "abs": lanewise(1, numbers, lambda k, x: abs(x) if k.floating else exact(abs(x), k)),
    "sign": lanewise(1, numbers, lambda k, x: (x > 0) - (x < 0), INT),
    "min": lanewise(2, numbers, lambda k, x, y: min(x, y)),
    "max": lanewise(2, numbers, lambda k, x, y: max(x, y)),
    "clamp": lanewise(3, numbers, clamp),
    "mad": lanewise(3, numbers, lambda k, x, y, z: sum_of_products(k, (x, z), (y, 1))),
    "floor": lanewise(1, floats, lambda k, x: float(math.floor(x))),
    "ceil": lanewise(1, floats, lambda k, x: float(math.ceil(x))),
    "trunc": lanewise(1, floats, lambda k, x: float(math.trunc(x))),
    "round": lanewise(1, floats, lambda k, x: float(round(x))),
    "frac": lanewise(1, floats, lambda k, x: arithmetic("-", x, math.floor(x), k)),
    "fmod": lanewise(2, floats, lambda k, x, y: arithmetic("%", x, y, k)),
    "saturate": lanewise(1, floats, lambda k, x: clamp(k, x, 0.0, 1.0)),
    "step": lanewise(2, floats, lambda k, edge, x: float(x >= edge)),
    "lerp": lanewise(3, floats, lerp),
    "countbits": lanewise(1, integers, lambda k, x: bits_of(k, x).bit_count(), UINT),
    "firstbitlow": lanewise(1, integers, lambda k, x: wrap((x & -x).bit_length() - 1, UINT), UINT),
    "firstbithigh": lanewise(1, integers, firstbithigh, UINT),
    "reversebits": lanewise(1, integers, lambda k, x: wrap(int(f"{x % 2**32:032b}"[::-1], 2), k)),
    "asuint": lanewise(1, words, bits_of, UINT),
    "asint": lanewise(1, words, lambda k, x: wrap(bits_of(k, x), INT), INT),
    "asfloat": lanewise(1, words, asfloat, FLOAT),
    "f32tof16": lanewise(1, lambda k: FLOAT, f32tof16, UINT),
    "f16tof32": lanewise(1, integers, f16tof32, FLOAT),
    "and": lanewise(2, lambda k: BOOL, lambda k, x, y: x and y, since=2021),
    "or": lanewise(2, lambda k: BOOL, lambda k, x, y: x or y, since=2021),
    "select": Intrinsic(3, select, since=2021),
    "any": reduction(any),
    "all": reduction(all),
    "dot": Intrinsic(2, dot),
    "mul": Intrinsic(2, mul),
    "cross": Intrinsic(2, cross),
    "determinant": Intrinsic(1, determinant),
    "transpose": Intrinsic(1, transpose),
}
