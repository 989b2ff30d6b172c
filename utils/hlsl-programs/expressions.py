"""Expressions: their text, and their value in a given state.

An expression has no type until it is evaluated, so one that stands in a template can be checked for
each instantiation.
"""
from dataclasses import dataclass, field, replace
from typing import Callable, Sequence

import operators
from intrinsics import INTRINSICS
from kinds import (BOOL, ENUM, INT, LITERAL_FLOAT, LITERAL_INT, UINT, Dialect, Type, count,
                   passes_back, require)
from values import Value, convert, convert_implicitly, fill


@dataclass
class State:
    """The variables, with `a[1]` and `s.m` as names of their own, and the template's types."""
    values: dict[str, Value] = field(default_factory=dict)
    types: dict[str, Type] = field(default_factory=dict)
    # The variables that are constants to the compiler.
    constants: set[str] = field(default_factory=set)
    # The text of each expression so far that DXC can compile to DXIL only.
    dxil_only: set[str] = field(default_factory=set)

    def copy(self) -> "State":
        return State(dict(self.values), self.types, self.constants, self.dxil_only)

    def is_constant(self, expr: "Expr") -> bool:
        return expr.reads <= self.constants

    def note(self, text: str, result: Value, operands: Sequence[Value],
             is_arithmetic: bool) -> Value:
        """Of the operations on matrices, DXC's SPIR-V has little but arithmetic on floats."""
        if any(len(v.shape) == 2 and not (is_arithmetic and v.kind.floating)
               for v in (result, *operands)):
            self.dxil_only.add(text)
        return result


@dataclass(frozen=True)
class TypeName:
    """A type as it is spelled. That of a template parameter is in the State."""
    text: str
    fixed: Type | None = None

    def resolve(self, state: State) -> Type:
        return self.fixed or state.types[self.text]


@dataclass(frozen=True)
class Place:
    """Some lanes of a variable."""
    name: str
    type: Type
    lanes: Sequence[int]

    def load(self, state: State) -> Value:
        return Value(self.type, tuple(state.values[self.name].lanes[i] for i in self.lanes))

    def store(self, state: State, value: Value) -> Value:
        require(len(set(self.lanes)) == len(self.lanes))
        value, whole = convert_implicitly(value, self.type), state.values[self.name]
        stored = dict(zip(self.lanes, value.lanes))
        state.values[self.name] = Value(
            whole.type, tuple(stored.get(i, x) for i, x in enumerate(whole.lanes)))
        return value


LEVELS = [",", "= ?", "||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %"]
PRECEDENCE = {op: level for level, ops in enumerate(LEVELS) for op in ops.split()}
ASSIGNMENT, PREFIX, POSTFIX = PRECEDENCE["="], len(LEVELS), len(LEVELS) + 1


@dataclass(frozen=True)
class Expr:
    text: str
    precedence: int
    evaluate: Callable[[State], Value]
    reads: frozenset[str] = frozenset()
    writes: frozenset[str] = frozenset()
    # Only an expression that can be assigned to has this.
    locate: Callable[[State], Place] | None = None

    def within(self, precedence: int) -> str:
        return self.text if self.precedence >= precedence else f"({self.text})"

    def place(self, state: State) -> Place:
        require(self.locate)
        assert self.locate
        return self.locate(state)


def node(text: str, precedence: int, evaluate: Callable[[State], Value], operands: Sequence[Expr],
         sequenced: bool = False) -> Expr:
    """Unless the operands are sequenced, none may write what another uses."""
    reads: frozenset[str] = frozenset()
    writes: frozenset[str] = frozenset()
    for operand in operands:
        require(sequenced or not (operand.writes & (reads | writes) or operand.reads & writes))
        reads, writes = reads | operand.reads, writes | operand.writes
    return Expr(text, precedence, evaluate, reads, writes)


def listed(operands: Sequence[Expr]) -> str:
    return ", ".join(operand.within(ASSIGNMENT) for operand in operands)


def constant(text: str, value: Value) -> Expr:
    return Expr(text, PREFIX if text[0] == "-" else POSTFIX, lambda state: value)


def whole(state: State, name: str) -> Place:
    value = state.values[name]
    return Place(name, value.type, range(len(value.lanes)))


def variable(name: str) -> Expr:
    # An element counts as a use of its whole array.
    return Expr(name, POSTFIX, lambda state: state.values[name], frozenset([name.split("[")[0]]),
                locate=lambda state: whole(state, name))


def index_below(limit: int, index: Value) -> int:
    require(not index.shape and 0 <= index.lanes[0] < limit)
    return int(index.lanes[0])


def element(array: str, length: int, index: Expr) -> Expr:
    def locate(state: State) -> Place:
        return whole(state, f"{array}[{index_below(length, index.evaluate(state))}]")
    return replace(node(f"{array}[{index.text}]", POSTFIX, lambda state: locate(state).load(state),
                        [variable(array), index]), locate=locate)


def part(base: Expr, suffix: str, select: Callable[[State, Type], tuple[Type, Sequence[int]]],
         operands: Sequence[Expr]) -> Expr:
    """`select` gives the part's type and its lanes within the base."""
    def evaluate(state: State) -> Value:
        value = base.evaluate(state)
        result, lanes = select(state, value.type)
        return Value(result, tuple(value.lanes[i] for i in lanes))

    def locate(state: State) -> Place:
        place = base.place(state)
        require(len(set(place.lanes)) == len(place.lanes))
        result, lanes = select(state, place.type)
        return Place(place.name, result, [place.lanes[i] for i in lanes])
    # DXC hangs on `(++m._m11).x` and on `(m._11_12 = v)[1]`.
    require(not (base.writes and base.precedence != POSTFIX and "._" in base.text))
    # The point of `1.xx` would be read as part of the number, and DXC does not parse `true.x`.
    is_literal = base.text[0] in "0123456789." or base.text in ("true", "false")
    text = f"({base.text})" if is_literal else base.within(POSTFIX)
    return replace(node(text + suffix, POSTFIX, evaluate, [base, *operands]),
                   locate=base.locate and locate)


def swizzle(base: Expr, lanes: Sequence[int], letters: str) -> Expr:
    def select(state: State, of: Type) -> tuple[Type, Sequence[int]]:
        require(len(of.shape) < 2 and max(lanes) < count(of.shape) and of.kind is not ENUM)
        # DXC's SPIR-V rounds a swizzled literal toward zero.
        require(of.kind is not LITERAL_FLOAT)
        # DXC cannot swizzle a scalar whose type depends on a template's parameter.
        require(of.shape or not state.types)
        # Its SPIR-V back end crashes on some stores to a swizzle of a vector of one lane.
        if of.shape == (1,):
            state.dxil_only.add(base.text + suffix)
        return Type(of.kind, (len(lanes),) if len(lanes) > 1 else ()), lanes
    suffix = "." + "".join(letters[i] for i in lanes)
    return part(base, suffix, select, [])


def cells(base: Expr, positions: Sequence[tuple[int, int]], from_zero: bool) -> Expr:
    def select(state: State, of: Type) -> tuple[Type, Sequence[int]]:
        require(len(of.shape) == 2)
        require(all(r < of.shape[0] and c < of.shape[1] for r, c in positions))
        return (Type(of.kind, (len(positions),) if len(positions) > 1 else ()),
                [r * of.shape[1] + c for r, c in positions])
    names = (f"_m{r}{c}" if from_zero else f"_{r + 1}{c + 1}" for r, c in positions)
    return part(base, "." + "".join(names), select, [])


def subscript(base: Expr, index: Expr) -> Expr:
    def select(state: State, of: Type) -> tuple[Type, Sequence[int]]:
        require(of.shape)
        # DXC's SPIR-V drops a cast that is subscripted.
        if base.precedence == PREFIX:
            state.dxil_only.add(f"({base.text})[")
        at, width = index_below(of.shape[0], index.evaluate(state)), count(of.shape[1:])
        return Type(of.kind, of.shape[1:]), range(at * width, (at + 1) * width)
    return part(base, f"[{index.text}]", select, [index])


def prefixed(op: str, operand: Expr) -> str:
    text = operand.within(PREFIX)
    return op + " " * (op[-1] == text[0]) + text


def unary(op: str, operand: Expr) -> Expr:
    def evaluate(state: State) -> Value:
        return state.note(text, operators.unary(op, operand.evaluate(state)), [], op in "+-")
    text = prefixed(op, operand)
    return node(text, PREFIX, evaluate, [operand])


def infix(op: str, a: Expr, b: Expr) -> str:
    return f"{a.within(PRECEDENCE[op])} {op} {b.within(PRECEDENCE[op] + 1)}"


def binary(op: str, a: Expr, b: Expr) -> Expr:
    def evaluate(state: State) -> Value:
        x, y = a.evaluate(state), b.evaluate(state)
        result = operators.binary(op, x, y)
        if op in operators.SHIFTS and state.is_constant(a) and state.is_constant(b):
            # DXC's constant folder clamps the count, where its code takes the low bits.
            require(all(0 <= places < result.kind.bits for places in y.lanes))
            # As in C++, a signed shift to the left that loses bits is no constant.
            require(op == ">>" or result.kind.unsigned or min(x.lanes) >= 0 and int(
                max(x.lanes)) << int(max(y.lanes)) < 1 << result.kind.bits)
        if op in operators.LOGICAL and a.writes | b.writes:
            # Before HLSL 2021 nothing is skipped, but DXC's SPIR-V skips what a constant overrules.
            require(not state.is_constant(a) and not state.is_constant(b))
        # Its SPIR-V for the order of two bools is invalid.
        if op in ("<", "<=", ">", ">=") and x.kind is y.kind is BOOL:
            state.dxil_only.add(text)
        return state.note(text, result, [], op in operators.ARITHMETIC)
    text = infix(op, a, b)
    return node(text, PRECEDENCE[op], evaluate, [a, b])


def is_true(value: Value) -> bool:
    require(not value.shape)
    return value.lanes[0] != 0


def short_circuit(op: str, a: Expr, b: Expr) -> Expr:
    """What is skipped is evaluated on a copy of the state, since it must be well-typed too."""
    def evaluate(state: State) -> Value:
        # DXC's SPIR-V drops the effects of a condition whose value it can tell.
        require(not (a.writes and state.is_constant(b)))
        first = is_true(a.evaluate(state))
        decided = first == (op == "||")
        second = is_true(b.evaluate(state.copy() if decided else state))
        return Value(Type(BOOL), (int(first if decided else second),))
    return node(infix(op, a, b), PRECEDENCE[op], evaluate, [a, b], sequenced=True)


def conditional(condition: Expr, a: Expr, b: Expr, short_circuits: bool) -> Expr:
    def evaluate(state: State) -> Value:
        chosen = condition.evaluate(state)
        states = [state, state]
        if short_circuits:
            states[is_true(chosen)] = state.copy()
        else:
            # Both arms are to be evaluated, but DXC skips one if the condition is a constant.
            require(not (state.is_constant(condition) and a.writes | b.writes))
        result = operators.choose(chosen, a.evaluate(states[0]), b.evaluate(states[1]))
        return state.note(text, result, [chosen], is_arithmetic=False)
    text = f"{condition.within(ASSIGNMENT + 1)} ? {a.within(ASSIGNMENT)} : {b.within(ASSIGNMENT)}"
    return node(text, ASSIGNMENT, evaluate, [condition, a, b], sequenced=short_circuits)


def comma(a: Expr, b: Expr) -> Expr:
    def evaluate(state: State) -> Value:
        # As for `&&`, the effect would be lost in a condition.
        require(not state.is_constant(b))
        first = a.evaluate(state)
        return state.note(text, b.evaluate(state), [first], is_arithmetic=False)
    text = f"{a.text}, {b.within(ASSIGNMENT)}"
    return node(text, PRECEDENCE[","], evaluate, [a, b], sequenced=True)


def writing(expr: Expr, target: Expr) -> Expr:
    """Takes every variable that `target` names to be written."""
    return replace(expr, writes=expr.writes | target.reads - {"In"})


def assignment(op: str, target: Expr, source: Expr) -> Expr:
    """`op` is empty for a plain assignment."""
    def evaluate(state: State) -> Value:
        place, value = target.place(state), source.evaluate(state)
        if op:
            value = operators.compound(op, place.load(state), value)
            state.note(text, value, [], op in operators.ARITHMETIC)
        return place.store(state, value)
    text = f"{target.text} {op}= {source.within(ASSIGNMENT)}"
    return writing(node(text, ASSIGNMENT, evaluate, [target, source]), target)


def increment(op: str, target: Expr, postfix: bool) -> Expr:
    def evaluate(state: State) -> Value:
        place = target.place(state)
        before = place.load(state)
        after = operators.compound(op, before, Value(Type(LITERAL_INT), (1,)))
        place.store(state, state.note(text, after, [], is_arithmetic=True))
        # DXC's SPIR-V stores to the value of a swizzle.
        if "." in target.text:
            state.dxil_only.add(text)
        return before if postfix else after
    text = target.text + op * 2 if postfix else op * 2 + target.text
    return writing(node(text, POSTFIX if postfix else PREFIX, evaluate, [target]), target)


def out_argument(state: State, target: Expr, parameter: Type) -> Place:
    # DXC's DXIL evaluates the argument twice.
    require(not target.writes)
    place = target.place(state)
    require(passes_back(place.type, parameter))
    # Its SPIR-V loses the store to a swizzle of a single lane.
    require(len(state.values[place.name].lanes) > 1 or target.text == place.name)
    return place


def exchange(name: str, parameter: Type, target: Expr, source: Expr, is_read: bool) -> Expr:
    """A call that assigns through an `inout` parameter and gives the old value, or through an `out`
    one and gives the new."""
    def evaluate(state: State) -> Value:
        place = out_argument(state, target, parameter)
        new = convert_implicitly(source.evaluate(state), parameter)
        result = convert_implicitly(place.load(state), parameter) if is_read else new
        place.store(state, new)
        return result
    operands = [target, source]
    return writing(node(f"{name}({listed(operands)})", POSTFIX, evaluate, operands), target)


def modf(operand: Expr, target: Expr) -> Expr:
    def evaluate(state: State) -> Value:
        value = operand.evaluate(state)
        place = out_argument(state, target, value.type)
        # DXC crashes on a matrix.
        require(value.type == place.type and value.kind.floating and len(value.shape) < 2)
        whole = place.store(state, INTRINSICS["trunc"].apply([value]))
        return operators.binary("-", value, whole)
    operands = [operand, target]
    return writing(node(f"modf({listed(operands)})", POSTFIX, evaluate, operands), target)


def cast(to: TypeName, operand: Expr) -> Expr:
    return node(f"({to.text}){operand.within(PREFIX)}", PREFIX,
                lambda state: convert(operand.evaluate(state), to.resolve(state)), [operand])


def constructor(of: TypeName, operands: Sequence[Expr]) -> Expr:
    def evaluate(state: State) -> Value:
        require(of.resolve(state).kind is not ENUM)
        values = [operand.evaluate(state) for operand in operands]
        # On a scalar made from a vector or matrix of one lane, DXC crashes or keeps the bits.
        require(of.resolve(state).shape or not values[0].shape)
        return fill([of.resolve(state)], values)[0]
    return node(f"{of.text}({listed(operands)})", POSTFIX, evaluate, operands)


def size(of: Type, dialect: Dialect) -> Value:
    require(not of.kind.literal)
    # To DXC, a minimum-precision scalar has 2 bytes even where a vector's lanes have 4.
    is_widened = of.kind.minimum and of.shape and not dialect.native16
    return Value(Type(UINT), (count(of.shape) * (4 if is_widened else of.kind.bits // 8),))


def sizeof_type(of: TypeName, dialect: Dialect) -> Expr:
    return Expr(f"sizeof({of.text})", PREFIX, lambda state: size(of.resolve(state), dialect))


def sizeof(operand: Expr, dialect: Dialect) -> Expr:
    is_name = operand.text.isidentifier()
    return Expr(f"sizeof {operand.text}" if is_name else f"sizeof({operand.text})", PREFIX,
                lambda state: size(operand.evaluate(state.copy()).type, dialect))


def call(name: str, function: Callable[[Sequence[Value]], Value], operands: Sequence[Expr]) -> Expr:
    return node(f"{name}({listed(operands)})", POSTFIX,
                lambda state: function([operand.evaluate(state) for operand in operands]), operands)


def intrinsic(name: str, operands: Sequence[Expr]) -> Expr:
    def evaluate(state: State) -> Value:
        values = [operand.evaluate(state) for operand in operands]
        # DXC crashes on `f32tof16` of a vector or matrix of one lane.
        require(name != "f32tof16" or values[0].shape not in ((1,), (1, 1)))
        # DXC's SPIR-V for `sign` is invalid unless the argument has 32 bits.
        if name == "sign" and values[0].kind.bits != 32:
            state.dxil_only.add(text)
        return state.note(text, INTRINSICS[name].apply(values), values, is_arithmetic=True)
    text = f"{name}({listed(operands)})"
    return node(text, POSTFIX, evaluate, operands)


def integer(n: int) -> Expr:
    return constant(str(n), Value(Type(LITERAL_INT), (n,)))


def masked(operand: Expr, mask: int) -> Expr:
    """Any value as a small `int`."""
    return binary("&", cast(TypeName("int", Type(INT)), operand), integer(mask))
