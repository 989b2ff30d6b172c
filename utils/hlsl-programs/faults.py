"""Finds the cases of a program that a compiler refuses or gets wrong."""
import pathlib
from dataclasses import dataclass
from typing import Sequence

import toolchain
from case import Case
from program import Program, Words
from toolchain import Failed, Route


@dataclass(frozen=True)
class Fault:
    route: Route
    # What was compiled, the words wanted of it, and those of its cases that are at fault.
    program: Program
    wanted: Words
    cases: list[int]
    message: str
    is_refusal: bool

    @property
    def headline(self) -> str:
        numbers = " ".join(map(str, self.cases))
        summary = self.message.partition("\n")[0]
        return f"seed {self.program.seed} case {numbers}, {self.route.name}: {summary}"


def differences(case: Case, given: Sequence[int], wanted: Sequence[int]) -> str:
    return "\n".join(f"{result.name} is {list(x)}, not {list(y)}" for result, x, y in zip(
        case.results, case.decode(given), case.decode(wanted)) if x != y)


def check(program: Program, route: Route, wanted: Words,
          scratch: pathlib.Path) -> tuple[Words, list[Fault]]:
    """The words of the cases that are right, and the faults of the others."""
    try:
        given = toolchain.run(route, program, scratch)
    except Failed as failure:
        numbers = list(program.cases)
        middle = len(numbers) // 2
        if middle:
            first, own = check(program.only(numbers[:middle]), route, wanted, scratch)
            second, more = check(program.only(numbers[middle:]), route, wanted, scratch)
            if own or more:
                return first | second, own + more
        return {}, [Fault(route, program, wanted, numbers, str(failure), is_refusal=True)]
    wrong = {n: text for n, case in program.cases.items()
             if (text := differences(case, given[n], wanted[n]))}
    return ({n: words for n, words in given.items() if n not in wrong},
            [Fault(route, program, wanted, [n], wrong[n], is_refusal=False) for n in wrong])


def search(program: Program, routes: Sequence[Route], wanted: Words,
           scratch: pathlib.Path) -> tuple[Words, list[Fault]]:
    """As `check`, for each route in turn. Back ends share their front end's faults, so a case that
    fails on one is not tried on the next."""
    right: Words = {}
    found: list[Fault] = []
    for route in routes:
        if program.cases:
            right, own = check(program, route, wanted, scratch)
            program, found = program.only(right), found + own
    return right, found


def consult_dxc(program: Program, scratch: pathlib.Path) -> tuple[Words, list[Fault]]:
    """DXC's words for the cases on which its back ends agree with the generator.

    Only the generator's own evaluation shows a case to be well defined, so no compiler can be held
    to one that surprises it.
    """
    expected = {n: case.expected for n, case in program.cases.items()}
    words, found = check(program, toolchain.DXC_DXIL, expected, scratch)
    portable = program.only(n for n in words if not program.cases[n].dxil_only)
    _, more = search(portable, [toolchain.DXC_SPIRV], expected, scratch)
    doubted = {n for fault in more for n in fault.cases}
    return {n: words[n] for n in words if n not in doubted}, found + more


def reproducer(fault: Fault, scratch: pathlib.Path) -> str:
    """A shader that is its own job, with only the cases at fault if they fail alone too."""
    _, alone = check(fault.program.only(fault.cases), fault.route, fault.wanted, scratch)
    shown = alone[0] if alone else fault
    comments = [" ".join(toolchain.command(shown.route, shown.program)), *shown.message.split("\n")]
    return "".join(f"// {line}\n" for line in comments) + shown.program.source


def reproducers(found: Sequence[Fault], limit: int, scratch: pathlib.Path) -> str:
    """The shortest ones. Among thousands of cases, a fault shows in some very short ones."""
    ranked = sorted(found, key=lambda fault: len(fault.program.only(fault.cases).source))
    return "".join(f"\n{reproducer(fault, scratch)}\n" for fault in ranked[:limit])
