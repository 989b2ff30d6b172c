"""How a program gets values that no compiler can know, and how it gives out its results."""
import re
import struct
from dataclasses import dataclass, replace

from dice import Dice, retry
from expressions import Expr, constant
from kinds import ENUM, FLOAT, INT, Kind, Type, count
from values import ENUMERATORS, Number, Value, convert_lane

INTEGERS = (0, 1, 1, 2, 2, 3, 4, 5, 7, 12, 37, -1, -2, -3, -9, 100000)
FLOATS = (0.0, 0.25, 0.5, 1.0, 1.5, 2.0, 2.5, 3.75, 4.0, -0.5, -1.0, -2.25)
INPUTS = {f"In.i{n}": Value(Type(INT), (x,)) for n, x in enumerate(INTEGERS)}
INPUTS |= {f"In.f{n}": Value(Type(FLOAT), (x,)) for n, x in enumerate(FLOATS)}
INPUT_EXPRESSIONS = [replace(constant(name, value), reads=frozenset(["In"]))
                     for name, value in INPUTS.items()]
ENUMERATION = f"enum Colour {{ {', '.join(f'{name} = {n}' for name, n in ENUMERATORS.items())} }};"
PUTS = {
    "putLong": "void putLong(uint64_t x) { putInt((uint)x); putInt((uint)(x >> 32)); }",
    "putFloat": "void putFloat(float x) { putInt(asuint(x)); }",
    "putDouble": "void putDouble(double x) { uint l, h; asuint(x, l, h); putInt(l); putInt(h); }",
}


def prelude(code: str, words: int) -> str:
    """As much as `code` needs. test/tools/Job.h explains the comments."""
    lines = [f"// BIND: u1 buffer u32 size={words}",
             "RWStructuredBuffer<uint> Out : register(u1);",
             "static uint Next = 0;",
             "void putInt(uint x) { Out[Next] = x; Next += 1; }"]
    lines += [text for name, text in PUTS.items() if name in code]
    names = set(re.findall(r"In\.\w+|\w+", code))
    if inputs := {name: value for name, value in INPUTS.items() if name in names}:
        fields = (f"{value.type} {name.removeprefix('In.')};" for name, value in inputs.items())
        lines += [f"// BIND: b2 buffer i32 = {' '.join(str(v.lanes[0]) for v in inputs.values())}",
                  f"struct Inputs {{ {' '.join(fields)} }};",
                  # A compiler that mixes up resources reads this one.
                  "ConstantBuffer<Inputs> Unused : register(b5);",
                  "ConstantBuffer<Inputs> In : register(b2);"]
    if names & {ENUM.name, *ENUMERATORS}:
        lines.append(ENUMERATION)
    return "".join(line + "\n" for line in lines)


def initial(dice: Dice, of: Type, known: bool) -> Expr:
    """A value of that type, made from inputs, or from literals if it is to be `known`."""
    def lane() -> tuple[str, Number]:
        name = dice.pick([n for n, v in INPUTS.items() if v.kind.floating == of.kind.floating])
        x = INPUTS[name].lanes[0]
        return str(x) if known else name, convert_lane(x, INPUTS[name].kind, of.kind)
    texts, lanes = zip(*(retry(50, lane) for _ in range(count(of.shape))))
    text = f"({of}){texts[0]}" if of.kind is ENUM else f"{of}({', '.join(texts)})"
    return constant(text, Value(of, lanes))


def encoding(kind: Kind) -> tuple[str, str]:
    """The function that puts out a lane, and the format of what it writes for `struct`."""
    if kind.floating:
        return ("putDouble", "d") if kind.bits == 64 else ("putFloat", "f")
    name, form = ("putLong", "q") if kind.bits == 64 else ("putInt", "i")
    return name, form.upper() if kind.unsigned else form


@dataclass(frozen=True)
class Result:
    """A variable that the program puts out, and the value that the generator expects of it."""
    name: str
    expected: Value

    @property
    def statements(self) -> str:
        shape = self.expected.shape
        if len(shape) == 2:
            lanes = [f"[{r}][{c}]" for r in range(shape[0]) for c in range(shape[1])]
        else:
            lanes = ["." + letter for letter in "xyzw"[:shape[0]]] if shape else [""]
        return " ".join(f"{encoding(self.expected.kind)[0]}({self.name}{lane});" for lane in lanes)

    @property
    def format(self) -> str:
        return f"<{len(self.expected.lanes)}{encoding(self.expected.kind)[1]}"

    @property
    def words(self) -> list[int]:
        packed = struct.pack(self.format, *self.expected.lanes)
        return [word for word, in struct.iter_unpack("<I", packed)]

    def decode(self, words: list[int]) -> tuple[Number, ...]:
        """As numbers, so that the two zeros, which compilers do not keep apart, are equal."""
        return struct.unpack(self.format, struct.pack(f"<{len(words)}I", *words))
