"""HLSL's arithmetic types, and the type that two operands have in common."""
import enum
from dataclasses import dataclass


class Rejected(Exception):
    """The code is ill-typed, or the language leaves its result open."""


def require(condition: object) -> None:
    if not condition:
        raise Rejected


class Family(enum.Enum):
    BOOL = enum.auto()
    ENUM = enum.auto()
    INTEGER = enum.auto()
    FLOAT = enum.auto()


@dataclass(frozen=True, eq=False)
class Kind:
    """The type of one lane. `rank` orders a family, and is 0 if the other operand decides."""
    name: str
    family: Family
    bits: int
    rank: int
    unsigned: bool = False
    minimum: bool = False
    literal: bool = False

    @property
    def floating(self) -> bool:
        return self.family is Family.FLOAT


BOOL = Kind("bool", Family.BOOL, 32, 0)
ENUM = Kind("Colour", Family.ENUM, 32, 0)
LITERAL_INT = Kind("literal int", Family.INTEGER, 64, 0, literal=True)
MIN16INT = Kind("min16int", Family.INTEGER, 16, 1, minimum=True)
MIN16UINT = Kind("min16uint", Family.INTEGER, 16, 1, unsigned=True, minimum=True)
INT16 = Kind("int16_t", Family.INTEGER, 16, 1)
UINT16 = Kind("uint16_t", Family.INTEGER, 16, 1, unsigned=True)
INT = Kind("int", Family.INTEGER, 32, 2)
UINT = Kind("uint", Family.INTEGER, 32, 2, unsigned=True)
INT64 = Kind("int64_t", Family.INTEGER, 64, 3)
UINT64 = Kind("uint64_t", Family.INTEGER, 64, 3, unsigned=True)
LITERAL_FLOAT = Kind("literal float", Family.FLOAT, 64, 0, literal=True)
MIN16FLOAT = Kind("min16float", Family.FLOAT, 16, 1, minimum=True)
HALF = Kind("half", Family.FLOAT, 16, 1)
WIDE_HALF = Kind("half", Family.FLOAT, 32, 2)
FLOAT = Kind("float", Family.FLOAT, 32, 3)
DOUBLE = Kind("double", Family.FLOAT, 64, 4)

UNSIGNED = {MIN16INT: MIN16UINT, INT16: UINT16, INT: UINT, INT64: UINT64}


def common_kind(a: Kind, b: Kind) -> Kind:
    if a is b:
        return a
    if a.literal and b.literal:
        return LITERAL_FLOAT
    if WIDE_HALF in (a, b) and a.rank and b.rank and DOUBLE not in (a, b):
        # It stays a `half` only beside a literal, a bool or an enum.
        return FLOAT
    if a.floating != b.floating:
        floating = a if a.floating else b
        return FLOAT if floating.literal else floating
    wider = max(a, b, key=lambda kind: (kind.rank, not kind.minimum))
    if not wider.rank:
        return INT
    return UNSIGNED.get(wider, wider) if a.unsigned or b.unsigned else wider


# No extents for a scalar, the lanes of a vector, or the rows and columns of a matrix.
Shape = tuple[int, ...]


def count(shape: Shape) -> int:
    return shape[0] * shape[1] if len(shape) == 2 else shape[0] if shape else 1


def converts(source: Shape, target: Shape) -> bool:
    """Whether a value can be spread, cut or reshaped to `target`."""
    if count(source) == 1 or count(target) == 1:
        return True
    if len(source) == len(target):
        return all(have >= want for have, want in zip(source, target))
    is_line = 1 in source + target
    return count(source) == count(target) or is_line and count(source) > count(target)


def common_shape(a: Shape, b: Shape) -> Shape:
    larger, smaller = (a, b) if count(a) >= count(b) else (b, a)
    if converts(smaller, larger):
        return larger
    require(converts(larger, smaller))
    return smaller


@dataclass(frozen=True)
class Type:
    kind: Kind
    shape: Shape = ()

    def __str__(self) -> str:
        return self.kind.name + "x".join(map(str, self.shape))


def passes_back(argument: Type, parameter: Type) -> bool:
    """Whether an `out` parameter can take the argument. DXC crashes on converting a matrix."""
    return argument == parameter or argument.shape == parameter.shape and len(argument.shape) < 2


@dataclass(frozen=True)
class Dialect:
    """The flags that change what a program may say."""
    version: int
    native16: bool

    @property
    def flags(self) -> list[str]:
        return ["-T", "cs_6_2", "-HV", str(self.version)] + ["-enable-16bit-types"] * self.native16

    @property
    def half(self) -> Kind:
        return HALF if self.native16 else WIDE_HALF

    @property
    def kinds(self) -> list[Kind]:
        """Those that have vectors and matrices."""
        return [BOOL, INT, UINT, INT64, UINT64, self.half, FLOAT, DOUBLE, MIN16FLOAT, MIN16INT,
                MIN16UINT] + [INT16, UINT16] * self.native16
