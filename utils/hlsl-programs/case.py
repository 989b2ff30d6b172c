"""A case: a few statements in one context, which depend on nothing else in their program."""
from dataclasses import dataclass, field
from typing import Sequence

import random_expressions
import random_statements
import statements
from dice import retry
from expressions import Expr, TypeName
from harness import INPUT_EXPRESSIONS, Result, initial
from kinds import DOUBLE, FLOAT, INT, INT64, UINT, Type
from scope import Scope, mentions
from statements import Statement
from values import Number, Value, convert_implicitly

# Some look like swizzles or like HLSL's contextual keywords.
VARIABLE_NAMES = [("a", "b", "c", "d")] * 5 + [("x", "_m00", "rg", "sample")]


@dataclass
class Case:
    context: str = ""
    definitions: str = ""
    # Becomes a block in `main`.
    body: str = ""
    results: list[Result] = field(default_factory=list)
    # Whether it has something for which DXC can write no SPIR-V.
    dxil_only: bool = False

    def run(self, text: str) -> None:
        self.body += text + "\n"

    def declare(self, of: TypeName, name: str, initialiser: str) -> None:
        self.run(f"{of.text} {name} = {initialiser};")

    def observe(self, name: str, expected: Value) -> None:
        self.results.append(Result(name, expected))
        self.run(self.results[-1].statements)

    @property
    def expected(self) -> list[int]:
        return [word for result in self.results for word in result.words]

    def decode(self, words: Sequence[int]) -> list[tuple[Number, ...]]:
        """The lanes of each result."""
        stream = iter(words)
        return [result.decode([next(stream) for _ in result.words]) for result in self.results]


def add_variables(scope: Scope, names: Sequence[str], known: bool) -> dict[str, Expr]:
    """Makes readable variables of random types, and gives their initialisers."""
    initialisers = {name: initial(scope.dice, scope.type(), known) for name in names}
    for state in scope.states:
        state.values |= {name: expr.evaluate(state) for name, expr in initialisers.items()}
    scope.readable += names
    return initialisers


def add_locals(scope: Scope) -> dict[str, Expr]:
    """The first two can be written."""
    names = scope.dice.pick(VARIABLE_NAMES)
    scope.writable += names[:2]
    scope.extras += [scope.dice.pick(INPUT_EXPRESSIONS) for _ in range(2)]
    return add_variables(scope, names, known=scope.dice.chance(0.15))


def result_type(scope: Scope, value: Value) -> Type:
    """Mostly the value's own type, and otherwise one to which it converts."""
    if value.kind.literal:
        kinds = [FLOAT, DOUBLE] if value.kind.floating else [INT, UINT, INT64]
        return Type(scope.dice.pick(kinds), value.shape)
    if scope.dice.chance(0.7):
        return value.type
    return Type(scope.kind(), scope.dice.pick([value.shape, value.shape, scope.shape()]))


def final_expression(scope: Scope) -> tuple[Expr, list[Value]]:
    """An expression, and in each state its value as converted to the type of a result."""
    def make() -> tuple[Expr, list[Value]]:
        expr = random_expressions.expression(scope, scope.dice.between(2, 4))
        return expr, [convert_implicitly(v, result_type(scope, v)) for v in scope.values(expr)]
    expr, values = retry(10, make)
    scope.accept(statements.discard(expr))
    return expr, values


def leading_statements(scope: Scope) -> list[Statement]:
    return [random_statements.statement(scope) for _ in range(scope.dice.pick([0, 0, 1, 1, 2]))]


def function_body(scope: Scope, first: Sequence[Statement] = ()) -> tuple[str, list[Value]]:
    """A body in braces, and what it returns in each state."""
    lines = [statement.text for statement in (*first, *leading_statements(scope))]
    expr, values = final_expression(scope)
    return "{\n" + statements.indent("\n".join(lines + [f"return {expr.text};"])) + "}", values


def used(initialisers: dict[str, Expr], text: str) -> dict[str, Expr]:
    return {name: expr for name, expr in initialisers.items() if mentions(text, name)}
