"""From a seed to a compute shader of independent cases."""
from dataclasses import dataclass, replace
from typing import Callable, Iterable

import constant_contexts as constant
import runtime_contexts as runtime
import template_contexts as template
from case import Case
from dice import Dice, retry
from harness import prelude
from kinds import Dialect
from scope import Scope, mentions
from statements import indent

CASES = 10
# DXC's SPIR-V back end crashes on many uses of a matrix of one cell, and refuses an enum's typedef.
DXIL_ONLY = ("1x1", ", 1, 1>", "typedef Colour")
# What each case puts out, by its number.
Words = dict[int, list[int]]
Context = Callable[[Scope], Case]
CONTEXTS: dict[Context, int] = {
    runtime.block: 10, runtime.initialiser_list: 3, runtime.function: 4, runtime.method: 2,
    constant.default_argument: 3, constant.static_variable: 3, constant.array_size: 1,
    constant.case_label: 1, constant.enumerator: 1, constant.vector_length: 1}
TEMPLATE_CONTEXTS: dict[Context, int] = {
    template.function_template: 5, template.class_template: 3, constant.template_argument: 2}


@dataclass(frozen=True)
class Program:
    seed: int
    dialect: Dialect
    # Ours only: DXC's result is the optimised one.
    optimisation: str
    cases: dict[int, Case]

    def only(self, numbers: Iterable[int]) -> "Program":
        return replace(self, cases={n: self.cases[n] for n in numbers})

    @property
    def source(self) -> str:
        blocks = "".join(f"{{ // Case {n}: {case.context}\n{indent(case.body)}}}\n"
                         for n, case in self.cases.items())
        code = "".join(case.definitions for case in self.cases.values())
        code += f"[numthreads(1, 1, 1)]\nvoid main() {{\n{indent(blocks)}}}\n"
        words = sum(len(case.expected) for case in self.cases.values())
        return f"// Seed {self.seed}: {' '.join(self.dialect.flags)}\n{prelude(code, words)}{code}"


def make_case(dice: Dice, dialect: Dialect, number: int) -> Case:
    context = dice.weighted(CONTEXTS | (TEMPLATE_CONTEXTS if dialect.version >= 2021 else {}))

    def make() -> Case:
        scope = Scope(dice, dialect, str(number))
        case = context(scope)
        # A helper may use earlier ones.
        for name, text in reversed(scope.helpers.items()):
            if mentions(case.definitions + case.body, name):
                case.definitions = text + case.definitions
        code = case.definitions + case.body
        case.dxil_only |= any(text in code for text in (*DXIL_ONLY, *scope.states[0].dxil_only))
        return replace(case, context=context.__name__)
    return retry(1000, make)


def generate(seed: int) -> Program:
    dice = Dice(seed)
    dialect = Dialect(dice.pick([2018, 2021, 2021]), dice.chance(0.5))
    return Program(seed, dialect, dice.pick(["-O3", "-O3", "-Od"]),
                   {n: make_case(dice, dialect, n) for n in range(CASES)})
