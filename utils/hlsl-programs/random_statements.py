"""Random statements."""
import expressions as e
import random_expressions as r
import statements as s
from dice import retry
from kinds import INT, Type
from scope import Scope
from statements import Jump, Statement
from values import Value


def effect(scope: Scope) -> Statement:
    if scope.dice.chance(0.2):
        return s.discard(retry(5, lambda: scope.checked(r.increment(scope, 3))))
    return s.discard(retry(5, lambda: r.assignment(scope, 3, is_used=False)))


def branch(scope: Scope) -> Statement:
    return s.branch(r.scalar(scope, 3), effect(scope),
                    effect(scope) if scope.dice.chance(0.5) else None)


def loop(scope: Scope) -> Statement:
    dice, counter = scope.dice, scope.fresh("i")
    for state in scope.states:
        state.values[counter] = Value(Type(INT), (0,))
    scope.readable.append(counter)
    try:
        body = [dice.pick([effect, effect, branch, switch])(scope)]
        if dice.chance(0.5):
            leave = s.branch(r.scalar(scope, 2), s.jump(dice.pick(list(Jump))), None)
            body.insert(dice.below(2), leave)
    finally:
        scope.readable.remove(counter)
    return s.loop(dice.pick(s.LOOPS), counter, dice.between(2, 3), s.sequence(body))


def switch(scope: Scope) -> Statement:
    dice = scope.dice
    labels: list[int | None] = [0, 1, 2, 3, None]
    labels = dice.shuffled(labels)[:3]
    return s.switch(e.masked(r.operand(scope, 2), 3), {
        label: s.sequence([effect(scope)] + [s.jump(Jump.BREAK)] * dice.chance(0.7))
        for label in labels})


def local(scope: Scope) -> Statement:
    names = [scope.fresh("t") for _ in range(scope.dice.pick([1, 1, 2]))]
    declared = scope.accept(s.declaration(
        scope.type_name(), {name: r.expression(scope, 2) for name in names}))
    # Twice, since only what reads a variable can show its value.
    scope.readable += names * 2
    return declared


def statement(scope: Scope) -> Statement:
    """The scope's states become those after the statement."""
    if not scope.writable or scope.dice.chance(0.2):
        return retry(10, lambda: local(scope))
    make = scope.dice.pick([effect] * 5 + [branch, loop, switch])
    return retry(10, lambda: scope.accept(make(scope)))
