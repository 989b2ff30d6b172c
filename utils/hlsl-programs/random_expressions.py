"""Random expressions. Each is evaluated as it is made, and made again if it is Rejected."""
import re
from typing import Callable, Sequence

import expressions as e
import operators
import overloads
from dice import retry
from expressions import Expr
from intrinsics import INTRINSICS
from kinds import BOOL, ENUM, UINT, WIDE_HALF, Rejected, Shape, Type, count, require
from literals import float_literal, integer_literal, literal
from scope import Scope
from values import Value, convert

Maker = Callable[[Scope, int], Expr]

BINARY = (*operators.ARITHMETIC * 3, *operators.BITWISE, *operators.SHIFTS * 2,
          *operators.COMPARISONS)
COMPOUND = ("", "", "", "+", "-", *operators.ARITHMETIC, *operators.BITWISE, *operators.SHIFTS)
# DXC makes floats of the 32-bit halves in most swizzles and intrinsics, as an overload would show.
LOSES_HALF = re.compile(r"\.[xyzwrgba_]|" + "|".join(rf"\b{name}\(" for name in INTRINSICS))
# The shapes of the arguments of those intrinsics that are particular about them.
ARGUMENT_SHAPES: dict[str, list[tuple[Shape, ...]]] = {
    "dot": [((2,), (2,)), ((3,), (3,)), ((4,), (3,)), ((1,), (1,))],
    "cross": [((3,), (3,))],
    "determinant": [((2, 2),)],
    "transpose": [((2, 3),), ((2, 2),), ((1, 3),)],
    "mul": [((2,), (2, 3)), ((3, 2), (2,)), ((2, 3), (3, 2)), ((3,), (3,)), ((), (2, 2))],
}


def leaf(scope: Scope) -> Expr:
    dice = scope.dice
    if scope.extras and dice.chance(0.12):
        return dice.pick(scope.extras)
    if scope.readable and dice.chance(0.65):
        return e.variable(dice.pick(scope.readable))
    return retry(20, lambda: literal(dice, scope.dialect, scope.has_floats))


def expression(scope: Scope, depth: int) -> Expr:
    if depth <= 0:
        return leaf(scope)
    weights = dict(SCALAR_FORMS)
    if not scope.integral:
        weights |= OTHER_FORMS | (EFFECTS if scope.writable else {})
    for _ in range(3):
        try:
            return scope.checked(scope.dice.weighted(weights)(scope, depth))
        except Rejected:
            pass
    return leaf(scope)


def operand(scope: Scope, depth: int) -> Expr:
    return expression(scope, scope.dice.between(0, max(depth - 1, 0)))


def fitting(scope: Scope, depth: int, make: Callable[[int], Expr]) -> Expr:
    """Holds on to an operator that fits few operands, by trying it again on shallow ones."""
    try:
        return scope.checked(make(depth))
    except Rejected:
        return retry(6, lambda: scope.checked(make(1)))


def scalar(scope: Scope, depth: int) -> Expr:
    expr = operand(scope, depth)
    if not any(value.shape for value in scope.values(expr)):
        return expr
    return e.intrinsic(scope.dice.pick(["any", "all"]), [expr])


def pieces(scope: Scope, depth: int, lanes: int) -> list[Expr]:
    """Expressions with that many lanes in all."""
    found: list[Expr] = []
    while lanes:
        piece = operand(scope, depth if len(found) < 2 else 1)
        counts = {len(value.lanes) for value in scope.values(piece)}
        if len(counts) == 1 and max(counts) <= lanes:
            found.append(piece)
            lanes -= max(counts)
    return found


def shaped(scope: Scope, depth: int, shape: Shape) -> Expr:
    expr = operand(scope, depth)
    if scope.type_of(expr).shape == shape:
        return expr
    return e.constructor(scope.spell(Type(scope.kind(), shape)), pieces(scope, 1, count(shape)))


def index(scope: Scope, depth: int, limit: int) -> Expr:
    """Of any scalar type, floats among them."""
    def in_range() -> Expr:
        expr = operand(scope, depth)
        for value in scope.values(expr):
            e.index_below(limit, value)
        return expr
    try:
        return retry(4, in_range)
    except Rejected:
        return e.integer(scope.dice.below(limit))


def part_of(scope: Scope, depth: int, base: Expr, distinct: bool) -> Expr:
    dice, shape = scope.dice, scope.type_of(base).shape
    if shape and dice.chance(0.3):
        row = e.subscript(base, index(scope, depth, shape[0]))
        return part_of(scope, depth, row, distinct) if shape[1:] and dice.chance(0.5) else row
    lanes = list(range(count(shape)))
    lanes = dice.shuffled(lanes if distinct else lanes * 4)[:dice.between(1, 4)]
    if len(shape) == 2:
        return e.cells(base, [divmod(lane, shape[1]) for lane in lanes], dice.chance(0.6))
    return e.swizzle(base, lanes, dice.pick(["xyzw", "xyzw", "rgba"]))


def element(scope: Scope, depth: int) -> Expr:
    array, length = scope.dice.pick(list(scope.arrays.items()))
    return e.element(array, length, index(scope, depth, length))


def target(scope: Scope, depth: int) -> Expr:
    dice = scope.dice
    base = (element(scope, depth) if scope.arrays and dice.chance(0.5)
            else e.variable(dice.pick(scope.writable)))
    has_parts = scope.type_of(base).shape
    return part_of(scope, depth, base, True) if dice.chance(0.5 if has_parts else 0.05) else base


def part(scope: Scope, depth: int) -> Expr:
    if scope.arrays and scope.dice.chance(0.7):
        return element(scope, depth)
    return part_of(scope, depth, operand(scope, depth), False)


def unary(scope: Scope, depth: int) -> Expr:
    op = scope.dice.pick("--~~!+")
    return fitting(scope, depth, lambda d: e.unary(op, operand(scope, d)))


def binary_operator(scope: Scope) -> str:
    op = scope.dice.pick(BINARY)
    # DXC does not fold the remainder of floats.
    require(not (op == "%" and scope.integral and scope.has_floats))
    return op


def binary(scope: Scope, depth: int) -> Expr:
    op = binary_operator(scope)
    return fitting(scope, depth, lambda d: e.binary(op, operand(scope, d), operand(scope, d)))


def among_literals(scope: Scope, depth: int) -> Expr:
    dice = scope.dice

    def side() -> Expr:
        is_float = scope.has_floats and dice.chance(0.4)
        expr = float_literal(dice, scope.dialect) if is_float else integer_literal(dice)
        return e.unary("-", expr) if dice.chance(0.2) else expr
    op = binary_operator(scope)
    return fitting(scope, depth, lambda d: e.binary(op, side(), side()))


def effect(scope: Scope, depth: int) -> Expr:
    return increment(scope, depth) if scope.dice.chance(0.5) else assignment(scope, depth)


def guarded(scope: Scope, depth: int) -> Expr:
    """An operand that may be skipped. Only a side effect shows whether it is."""
    if scope.writable and scope.dice.chance(0.4):
        return effect(scope, depth - 1)
    return operand(scope, depth)


def logical(scope: Scope, depth: int) -> Expr:
    op = scope.dice.pick(operators.LOGICAL)
    join = e.short_circuit if scope.dialect.version >= 2021 else e.binary
    return fitting(scope, depth, lambda d: join(op, operand(scope, d), guarded(scope, d)))


def conditional(scope: Scope, depth: int) -> Expr:
    short_circuits = scope.dialect.version >= 2021
    condition = (scalar if short_circuits else operand)(scope, depth)
    if scope.template_types:
        # If only the condition's type depends on T, DXC gives the result that type.
        condition = e.cast(e.TypeName("bool", Type(BOOL)), condition)
    return fitting(scope, depth, lambda d: e.conditional(
        condition, guarded(scope, d), guarded(scope, d), short_circuits))


def cast(scope: Scope, depth: int) -> Expr:
    to = scope.type_name()
    return fitting(scope, depth, lambda d: e.cast(to, operand(scope, d)))


def constructor(scope: Scope, depth: int) -> Expr:
    of = scope.type_name()
    lanes = count(of.resolve(scope.states[0]).shape)
    return fitting(scope, depth, lambda d: e.constructor(of, pieces(scope, d, lanes)))


def sizeof(scope: Scope, depth: int) -> Expr:
    if scope.dice.chance(0.3):
        return e.sizeof_type(scope.type_name(), scope.dialect)
    return e.sizeof(operand(scope, depth), scope.dialect)


def intrinsic(scope: Scope, depth: int) -> Expr:
    name = scope.dice.pick([n for n, i in INTRINSICS.items() if i.since <= scope.dialect.version])

    def make(d: int) -> Expr:
        if name in ARGUMENT_SHAPES:
            shapes = scope.dice.pick(ARGUMENT_SHAPES[name])
            return e.intrinsic(name, [shaped(scope, d, shape) for shape in shapes])
        return e.intrinsic(name, [operand(scope, d) for _ in range(INTRINSICS[name].arity)])
    return fitting(scope, depth, make)


def overloaded(scope: Scope, depth: int) -> Expr:
    """A call to one of several functions or methods, each of which returns its number."""
    dice = scope.dice
    arguments = [expression(scope, depth - 1)] + [operand(scope, depth)] * dice.below(2)
    types = [scope.type_of(argument) for argument in arguments]
    if dice.chance(0.4):
        # One for each kind, which shows the type of the first argument.
        arguments = arguments[:1]
        candidates = [[Type(kind, types[0].shape)] for kind in scope.dialect.kinds]
    else:
        candidates = [list(parameters) for parameters in dict.fromkeys(
            tuple(Type(dice.pick([scope.kind(), of.kind if of.kind.rank else scope.kind()]),
                       dice.pick([of.shape, of.shape, scope.shape()])) for of in types)
            for _ in range(dice.between(2, 4)))]

    def choose(values: Sequence[Value]) -> Value:
        require(not any(value.kind is WIDE_HALF and LOSES_HALF.search(argument.text)
                        for value, argument in zip(values, arguments)))
        chosen = overloads.resolve(candidates, [value.type for value in values])
        for value, parameter in zip(values, candidates[chosen]):
            convert(value, parameter)
        return Value(Type(UINT), (chosen + 1,))

    name, is_method = scope.fresh("pick"), dice.chance(0.4)
    text = "".join(
        f"{'  ' * is_method}uint {'which' if is_method else name}("
        + ", ".join(f"{of} {p}" for of, p in zip(parameters, "pq")) + f") {{ return {n}; }}\n"
        for n, parameters in enumerate(candidates, 1))
    if is_method:
        text = f"struct Type_{name} {{\n  int unused;\n{text}}};\nstatic Type_{name} {name};\n"
    scope.helpers[name] = text
    return e.call(name + ".which" * is_method, choose, arguments)


def assignment(scope: Scope, depth: int, is_used: bool = True) -> Expr:
    op = scope.dice.pick(COMPOUND)
    expr = fitting(scope, depth, lambda d: e.assignment(op, target(scope, d), operand(scope, d)))
    # DXC's DXIL may lose the store of a matrix's compound assignment whose value is used.
    require(not (op and is_used and any(len(v.shape) == 2 for v in scope.values(expr))))
    return expr


def increment(scope: Scope, depth: int) -> Expr:
    return e.increment(scope.dice.pick("+-"), target(scope, depth), scope.dice.chance(0.5))


def exchange(scope: Scope, depth: int) -> Expr:
    dice, written = scope.dice, target(scope, depth)
    own, name, is_read = scope.type_of(written), scope.fresh("set"), dice.chance(0.5)
    of = Type(dice.pick([own.kind, scope.kind()]), own.shape)
    scope.helpers[name] = f"{of} {name}(" + (
        f"inout {of} p, {of} q) {{ {of} old = p; p = q; return old; }}\n" if is_read else
        f"out {of} p, {of} q) {{ p = q; return q; }}\n")
    return fitting(scope, depth,
                   lambda d: e.exchange(name, of, written, operand(scope, d), is_read))


def modf(scope: Scope, depth: int) -> Expr:
    written = target(scope, depth)
    of = scope.spell(scope.type_of(written))
    return fitting(scope, depth, lambda d: e.modf(e.cast(of, operand(scope, d)), written))


def comma(scope: Scope, depth: int) -> Expr:
    last = operand(scope, depth)
    require(scope.type_of(last).kind is not ENUM)
    return e.comma(effect(scope, depth - 1), last)


SCALAR_FORMS: dict[Maker, int] = {
    binary: 14, among_literals: 2, unary: 4, logical: 3, conditional: 4, cast: 4, sizeof: 1}
OTHER_FORMS: dict[Maker, int] = {part: 6, constructor: 4, intrinsic: 7, overloaded: 3}
EFFECTS: dict[Maker, int] = {assignment: 3, increment: 3, exchange: 2, modf: 1, comma: 1}
