"""What the unary, binary and conditional operators give."""
import math
import operator
from typing import Callable

from kinds import (BOOL, DOUBLE, ENUM, INT, UINT, Kind, Type, common_kind, common_shape, count,
                   require)
from values import Number, Value, convert, exact, is_on_grid, wrap

ARITHMETIC = ("+", "-", "*", "/", "%")
BITWISE: dict[str, Callable[[int, int], int]] = {
    "&": operator.and_, "|": operator.or_, "^": operator.xor}
SHIFTS = ("<<", ">>")
COMPARISONS: dict[str, Callable[[Number, Number], bool]] = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "==": operator.eq, "!=": operator.ne}
LOGICAL = ("&&", "||")


def arithmetic(op: str, x: Number, y: Number, kind: Kind) -> Number:
    if kind.floating and not kind.literal:
        require(is_on_grid(x, kind) and is_on_grid(y, kind))
    if op in "+-*":
        return exact(x * y if op == "*" else x + y if op == "+" else x - y, kind)
    require(y != 0)
    # Vulkan leaves open the remainder of a negative integer.
    require(op == "/" or kind is not DOUBLE and (kind.floating or x >= 0 and y > 0))
    if kind.floating:
        # A division may become a product with the reciprocal.
        require(kind.literal and op == "/" or abs(math.frexp(y)[0]) == 0.5)
        return exact(x / y if op == "/" else math.fmod(x, y), kind)
    require(not kind.minimum or kind.unsigned)
    quotient = abs(x) // abs(y) * (1 if (x < 0) == (y < 0) else -1)
    return exact(quotient if op == "/" else x - quotient * y, kind)


def apply(op: str, x: Number, y: Number, kind: Kind) -> Number:
    if op in COMPARISONS:
        return int(COMPARISONS[op](x, y))
    if op in LOGICAL:
        return x and y if op == "&&" else x or y
    if op in ARITHMETIC:
        return arithmetic(op, x, y, kind)
    if op in BITWISE:
        return BITWISE[op](int(x), int(y))
    # Only the low bits of a count matter, but these types have no fixed width.
    require(0 <= y < min(kind.bits, 32) or not (kind.minimum or kind.literal))
    places = int(y) % kind.bits
    if op == ">>":
        return int(x) >> places
    shifted = int(x) << places
    return exact(shifted, kind) if kind.literal else wrap(shifted, kind)


def operand_kind(op: str, a: Kind, b: Kind) -> Kind:
    """The kind to which both operands are converted."""
    if op in LOGICAL:
        return BOOL
    if op in SHIFTS or op in BITWISE:
        require(not a.floating and not b.floating)
    # DXC converts a count to the left operand's type, and refuses if that is an enum.
    require(op not in SHIFTS or a is not ENUM)
    if op not in SHIFTS:
        kind = common_kind(a, b)
    elif a.literal and not b.literal:
        kind = UINT if b is UINT else INT
    else:
        kind = a
    return INT if kind is BOOL and op not in COMPARISONS else kind


def binary(op: str, a: Value, b: Value) -> Value:
    both = Type(operand_kind(op, a.kind, b.kind), common_shape(a.shape, b.shape))
    pairs = list(zip(convert(a, both).lanes, convert(b, both).lanes))
    if op in SHIFTS and len(both.shape) == 2:
        # DXC does not take the low bits of a matrix's counts.
        require(all(0 <= y < both.kind.bits for _, y in pairs))
    return Value(Type(BOOL, both.shape) if op in COMPARISONS else both,
                 tuple(apply(op, x, y, both.kind) for x, y in pairs))


def compound(op: str, target: Value, operand: Value) -> Value:
    """What `target op= operand` stores."""
    require(target.kind is not ENUM and (target.kind is not BOOL or op in BITWISE))
    # In DXC's DXIL, `^=` on a vector of bools keeps only the low bit of an integer.
    require(not (op == "^" and target.kind is BOOL and target.shape) or operand.kind is BOOL)
    operand = convert(operand, Type(operand.kind, target.shape))
    result = binary(op, target, operand)
    # DXC does not convert a matrix to the type of the computation, and mostly writes invalid code.
    require(len(target.shape) < 2 or result.kind is target.kind)
    return convert(result, target.type)


def unary(op: str, a: Value) -> Value:
    if op == "!":
        return Value(Type(BOOL, a.shape), tuple(int(x == 0) for x in a.lanes))
    kind = INT if a.kind is BOOL else a.kind
    require(op != "~" or not kind.floating)
    lanes = (x if op == "+" else ~int(x) if op == "~" else -x for x in a.lanes)
    return Value(Type(kind, a.shape), tuple(x if kind.floating else exact(x, kind) for x in lanes))


def choose(condition: Value, a: Value, b: Value) -> Value:
    """What `condition ? a : b` gives. A single row becomes a vector, and a single lane a scalar."""
    shape = common_shape(a.shape, b.shape)
    if count(shape) == 1:
        shape = condition.shape
    require(count(condition.shape) == 1 or condition.shape == shape)
    while shape[:1] == (1,):
        shape = shape[1:]
    result = Type(common_kind(a.kind, b.kind), shape)
    require(result.kind is not ENUM or not shape)
    lanes = zip(convert(condition, Type(BOOL, shape)).lanes, convert(a, result).lanes,
                convert(b, result).lanes)
    return Value(result, tuple(x if chosen else y for chosen, x, y in lanes))
