"""Cases whose expression stands outside any function body, or must be a constant."""
from typing import Callable

import expressions as e
import random_expressions
from case import Case, add_variables, final_expression
from dice import retry
from expressions import Expr
from harness import INPUT_EXPRESSIONS, INTEGERS
from kinds import INT, Type
from literals import float_literal
from scope import Scope
from values import Value


def add_constants(scope: Scope) -> None:
    names = [scope.fresh("k") for _ in range(3)]
    for name, expr in add_variables(scope, names, known=True).items():
        of = scope.spell(scope.type_of(expr))
        scope.helpers[name] = f"static const {of.text} {name} = {expr.text};\n"
    scope.states[0].constants.update(names)


def yielding(definitions: str, of: str, expression: str, value: Value) -> Case:
    case = Case(definitions=definitions)
    case.run(f"{of} r = {expression};")
    case.observe("r", value)
    return case


def default_argument(scope: Scope) -> Case:
    add_constants(scope)
    expr, (value,) = final_expression(scope)
    name, of = scope.fresh("f"), scope.spell(value.type).text
    text, call = f"{of} {name}({of} p = {expr.text}) {{ return p; }}\n", f"{name}()"
    if scope.dialect.version >= 2021 and scope.dice.chance(0.3):
        text = f"template <typename T>\nT {name}(T p = {expr.text}) {{ return p; }}\n"
        call = f"{name}<{value.type}>()"
    elif scope.dice.chance(0.2):
        text, call = f"struct Type_{name} {{\n  static {text}}};\n", f"Type_{name}::{call}"
    case = yielding(text, of, call, value)
    # Both calls share the one expression.
    case.run(f"{of} again = {call};")
    case.observe("again", value)
    return case


def static_variable(scope: Scope) -> Case:
    dice = scope.dice
    add_constants(scope)
    qualifiers = dice.pick(["static const", "static const", "static"])
    if qualifiers == "static":
        scope.extras += [dice.pick(INPUT_EXPRESSIONS)]
    expr, (value,) = final_expression(scope)
    name, of = scope.fresh("g"), scope.spell(value.type).text
    text = f"{qualifiers} {of} {name} = {expr.text};\n"
    if dice.chance(0.3):
        return yielding("", text + of, name, value)
    return yielding(text, of, name, value)


def integral_constant(scope: Scope, make: Callable[[Expr], Expr],
                      is_folded: bool = False) -> tuple[Expr, Value]:
    """As in C++98, a float may only be a literal that is cast at once. Where DXC folds the
    expression it takes arithmetic on floats too, but never a named float."""
    scope.integral, scope.has_floats = True, False
    add_constants(scope)
    scope.has_floats = is_folded
    scope.extras.append(retry(10, lambda: scope.checked(
        as_int(float_literal(scope.dice, scope.dialect)))))
    expr = retry(10, lambda: scope.checked(make(random_expressions.expression(scope, 3))))
    return expr, scope.values(expr)[0]


def as_int(expr: Expr) -> Expr:
    return e.cast(e.TypeName("int", Type(INT)), expr)


def array_size(scope: Scope) -> Case:
    expr, value = integral_constant(scope, lambda x: e.binary("+", e.masked(x, 15), e.integer(1)))
    name = scope.fresh("Array")
    return yielding(f"struct {name} {{ int cells[{expr.text}]; }};\n", "int",
                    f"sizeof({name}) / 4", value)


def case_label(scope: Scope) -> Case:
    expr, value = integral_constant(scope, as_int, is_folded=True)
    case = Case()
    case.run(f"int r = 0;\nswitch (In.i{INTEGERS.index(0)} + {value.lanes[0]}) {{")
    case.run(f"case {expr.text}:\n  r = 1;\n  break;\n}}")
    case.observe("r", Value(Type(INT), (1,)))
    return case


def enumerator(scope: Scope) -> Case:
    expr, value = integral_constant(scope, as_int, is_folded=True)
    name = scope.fresh("Level")
    if scope.dice.chance(0.3):
        return yielding(f"enum class {name} {{ Only = {expr.text} }};\n", "int",
                        f"(int){name}::Only", value)
    return yielding(f"enum Type_{name} {{ {name} = {expr.text} }};\n", "int", name, value)


def vector_length(scope: Scope) -> Case:
    expr, value = integral_constant(scope, lambda x: e.binary("+", e.masked(x, 3), e.integer(1)))
    return yielding("", "int", f"sizeof(vector<int, {expr.text}>) / 4", value)


def template_argument(scope: Scope) -> Case:
    expr, value = integral_constant(scope, as_int)
    name = scope.fresh("f")
    if scope.dice.chance(0.3):
        return yielding(f"template <int N = {expr.text}> int {name}() {{ return N; }}\n", "int",
                        f"{name}<>()", value)
    return yielding(f"template <int N> int {name}() {{ return N; }}\n", "int",
                    f"{name}<{expr.text}>()", value)
