"""Values and their conversions. Whatever a compiler may do in two ways is Rejected."""
import struct
from dataclasses import dataclass
from typing import Iterable

from kinds import BOOL, ENUM, Kind, Shape, Type, converts, count, require

Number = int | float

ENUMERATORS = {"Black": 0, "Red": 1, "Green": 2, "Blue": 5, "White": 7}
FORMATS = {16: "e", 32: "f", 64: "d"}
# For each width, the bits before and after the point of a float that may enter arithmetic. They
# leave bits to spare, so that sums stay exact when they are fused or reassociated.
GRIDS = {16: (6, 3), 32: (14, 6), 64: (36, 10)}


@dataclass(frozen=True)
class Value:
    """A matrix's lanes go row by row."""
    type: Type
    lanes: tuple[Number, ...]

    @property
    def kind(self) -> Kind:
        return self.type.kind

    @property
    def shape(self) -> Shape:
        return self.type.shape


def is_on_grid(x: Number, kind: Kind) -> bool:
    whole, fraction = GRIDS[kind.bits]
    return abs(x) < 1 << whole and x * (1 << fraction) % 1 == 0


def wrap(x: int, kind: Kind) -> int:
    """The low bits of `x`. A minimum-precision integer may have any number of them."""
    if kind.minimum:
        require((0 if kind.unsigned else -0x7FFF) <= x <= 0x7FFF)
        return x
    bias = 0 if kind.unsigned else 1 << kind.bits - 1
    return (x + bias) % (1 << kind.bits) - bias


def exact(x: Number, kind: Kind) -> Number:
    """The result of arithmetic, which must neither round nor overflow a signed type."""
    if kind.floating:
        # Literals are folded one operation at a time in double, as Python's floats are.
        require(abs(x) < 1e15 if kind.literal else is_on_grid(x, kind))
        return float(x)
    wrapped = wrap(int(x), kind)
    require(kind.unsigned or wrapped == x)
    require(kind is not ENUM or 0 <= x <= max(ENUMERATORS.values()))
    return wrapped


def convert_lane(x: Number, source: Kind, target: Kind) -> Number:
    if source is target:
        return x
    if target is BOOL:
        return int(x != 0)
    if target.floating:
        require(x == 0 or 2**-10 <= abs(x) <= (6e4 if target.bits == 16 else 1e30))
        form = FORMATS[target.bits]
        rounded: float = struct.unpack(form, struct.pack(form, x))[0]
        # A literal rounds to nearest. At run time the device chooses.
        require(rounded == x or source.literal and source.floating and not target.minimum)
        return rounded
    if source.floating:
        require(wrap(int(x), target) == int(x) and (x >= 0 or not target.unsigned))
    require(target is not ENUM or int(x) in ENUMERATORS.values())
    return wrap(int(x), target)


def convert(value: Value, target: Type) -> Value:
    if value.type == target:
        return value
    require(converts(value.shape, target.shape))
    require(target.kind is not ENUM or not value.shape)
    lanes = value.lanes
    if len(lanes) == 1:
        lanes *= count(target.shape)
    elif len(value.shape) == len(target.shape) == 2:
        rows, columns = target.shape
        lanes = tuple(lanes[r * value.shape[1] + c] for r in range(rows) for c in range(columns))
    return Value(target, tuple(
        convert_lane(x, value.kind, target.kind) for x in lanes[:count(target.shape)]))


def convert_implicitly(value: Value, target: Type) -> Value:
    require(target.kind is not ENUM or value.kind is ENUM)
    return convert(value, target)


def fill(types: Iterable[Type], values: Iterable[Value]) -> list[Value]:
    """Deals the lanes of `values` out to `types`, as a constructor or an initialiser list does."""
    lanes = [(x, value.kind) for value in values for x in value.lanes]
    filled = []
    for target in types:
        taken, lanes = lanes[:count(target.shape)], lanes[count(target.shape):]
        require(len(taken) == count(target.shape))
        filled.append(Value(target, tuple(convert_lane(x, kind, target.kind) for x, kind in taken)))
    require(not lanes)
    return filled
