"""Statements: their text, and what they do to a state."""
import enum
from dataclasses import dataclass
from typing import Callable, Sequence

from expressions import ASSIGNMENT, Expr, State, TypeName, is_true, node
from kinds import INT, Type, require
from values import Value, convert_implicitly, fill


class Jump(enum.Enum):
    BREAK = "break"
    CONTINUE = "continue"


@dataclass(frozen=True)
class Statement:
    text: str
    execute: Callable[[State], Jump | None]


def indent(text: str) -> str:
    return "".join(f"  {line}\n" for line in text.splitlines())


def sequence(statements: Sequence[Statement]) -> Statement:
    def execute(state: State) -> Jump | None:
        return next((jump for s in statements if (jump := s.execute(state))), None)
    return Statement("\n".join(s.text for s in statements), execute)


def braced(body: Statement) -> str:
    return "{\n" + indent(body.text) + "}"


def discard(expr: Expr) -> Statement:
    def execute(state: State) -> None:
        expr.evaluate(state)
    return Statement(expr.text + ";", execute)


def declaration(of: TypeName, initialisers: dict[str, Expr]) -> Statement:
    def execute(state: State) -> None:
        for name, expr in initialisers.items():
            state.values[name] = convert_implicitly(expr.evaluate(state), of.resolve(state))
    declarators = (f"{name} = {expr.within(ASSIGNMENT)}" for name, expr in initialisers.items())
    return Statement(f"{of.text} {', '.join(declarators)};", execute)


def list_declaration(declarator: str, parts: dict[str, TypeName], items: Sequence[Expr],
                     nested: slice) -> Statement:
    """`parts` are the declared variable's elements or members. Inner braces mean nothing."""
    def execute(state: State) -> None:
        values = fill([of.resolve(state) for of in parts.values()],
                      [item.evaluate(state) for item in items])
        state.values.update(zip(parts, values))
    texts = [item.within(ASSIGNMENT) for item in items]
    if texts[nested]:
        texts[nested] = ["{" + ", ".join(texts[nested]) + "}"]
    # The items are no more sequenced than a call's arguments.
    node("", ASSIGNMENT, items[0].evaluate, items)
    return Statement(declarator + " = {" + ", ".join(texts) + "};", execute)


def jump(how: Jump) -> Statement:
    return Statement(how.value + ";", lambda state: how)


def branch(condition: Expr, then: Statement, otherwise: Statement | None) -> Statement:
    def execute(state: State) -> Jump | None:
        taken = then if is_true(condition.evaluate(state)) else otherwise
        return taken.execute(state) if taken else None
    rest = " else " + braced(otherwise) if otherwise else ""
    return Statement(f"if ({condition.text}) {braced(then)}{rest}", execute)


LOOPS = (
    "for (int {i} = 0; {i} < {n}; {i}++) {body}",
    "int {i} = -1;\nwhile (++{i} < {n}) {body}",
    "int {i} = 0;\ndo {body} while (++{i} < {n});",
)


def loop(form: str, counter: str, trips: int, body: Statement) -> Statement:
    """`form` is one of LOOPS. The body may read the counter."""
    def execute(state: State) -> None:
        for trip in range(trips):
            state.values[counter] = Value(Type(INT), (trip,))
            if body.execute(state) is Jump.BREAK:
                break
        del state.values[counter]
    return Statement(form.format(i=counter, n=trips, body=braced(body)), execute)


def switch(selector: Expr, arms: dict[int | None, Statement]) -> Statement:
    """The default's label is None. An arm that does not break goes on in the next."""
    def execute(state: State) -> Jump | None:
        value = selector.evaluate(state)
        require(value.type == Type(INT))
        label = int(value.lanes[0]) if value.lanes[0] in arms else None
        if label not in arms:
            return None
        left = sequence(list(arms.values())[list(arms).index(label):]).execute(state)
        return None if left is Jump.BREAK else left
    text = "".join(("default:\n" if label is None else f"case {label}:\n") + indent(arm.text)
                   for label, arm in arms.items())
    return Statement(f"switch ({selector.text}) {{\n{text}}}", execute)
