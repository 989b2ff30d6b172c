"""Compares what a program gives under each compiler."""
import enum
import pathlib
from dataclasses import dataclass
from typing import Sequence

import toolchain
from program import Program
from toolchain import Failed, Route
from values import Number

# The lanes of each result, by the number of its case and its name.
Readings = dict[tuple[int, str], tuple[Number, ...]]


class Fault(enum.Enum):
    WRONG = "we give another result than DXC's DXIL"
    REFUSED = "we refuse the program, or give a shader that does not run"
    DXC_REFUSED = "DXC gives no DXIL that runs (not counted)"
    UNFORESEEN = "DXC's DXIL gives a result that the generator does not expect (not compared)"
    SPLIT = "DXC's SPIR-V differs from its DXIL"
    DXC_SPIRV_REFUSED = "DXC gives DXIL, but no SPIR-V that runs"


FAILURES = (Fault.WRONG, Fault.REFUSED)


@dataclass(frozen=True)
class Finding:
    fault: Fault
    route: Route
    message: str
    case: int | None = None


def read(program: Program, words: Sequence[int]) -> Readings:
    readings, rest = {}, list(words)
    for number, case in program.cases.items():
        for result in case.results:
            readings[number, result.name] = result.decode(rest[:result.words])
            del rest[:result.words]
    return readings


def expectations(program: Program) -> Readings:
    return {(number, result.name): result.expected.lanes
            for number, case in program.cases.items() for result in case.results}


def differences(fault: Fault, route: Route, given: Readings, wanted: Readings) -> list[Finding]:
    """One for each case."""
    messages: dict[int, list[str]] = {}
    for (number, name), lanes in wanted.items():
        if given[number, name] != lanes:
            messages.setdefault(number, []).append(
                f"{name} is {list(given[number, name])}, not {list(lanes)}")
    return [Finding(fault, route, "\n".join(lines), number) for number, lines in messages.items()]


def check(program: Program, route: Route, wanted: Readings, folder: pathlib.Path,
          differs: Fault = Fault.WRONG, fails: Fault = Fault.REFUSED) -> list[Finding]:
    try:
        given = read(program, toolchain.run(route, program, folder))
    except Failed as failure:
        return [Finding(fails, route, str(failure))]
    return differences(differs, route, given, wanted)


def judge(program: Program, routes: Sequence[Route], folder: pathlib.Path) -> list[Finding]:
    """Holds `routes` to DXC's DXIL.

    The generator knows a case to be well defined only by evaluating it. So where DXC's DXIL
    surprises the generator, the case is reported, and our compiler is not held to it.
    """
    try:
        reference = read(program, toolchain.run(toolchain.DXC_DXIL, program, folder))
    except Failed as failure:
        return [Finding(Fault.DXC_REFUSED, toolchain.DXC_DXIL, str(failure))]
    findings = differences(Fault.UNFORESEEN, toolchain.DXC_DXIL, reference, expectations(program))
    unforeseen = {finding.case for finding in findings}
    defined = {key: lanes for key, lanes in reference.items() if key[0] not in unforeseen}
    for route in routes:
        if route is toolchain.DXC_SPIRV:
            findings += check(program, route, reference, folder, Fault.SPLIT,
                              Fault.DXC_SPIRV_REFUSED)
        else:
            findings += check(program, route, defined, folder)
    return findings


def shrink(program: Program, finding: Finding, folder: pathlib.Path) -> tuple[Program, Finding]:
    """Drops cases for as long as the fault stays."""
    routes = [] if finding.route is toolchain.DXC_DXIL else [finding.route]

    def recurs(smaller: Program) -> Finding | None:
        return next((f for f in judge(smaller, routes, folder)
                     if f.fault is finding.fault and finding.case in (None, f.case)), None)

    for number in program.cases if finding.case is None else [finding.case]:
        if again := recurs(program.only([number])):
            return program.only([number]), again
    for number in list(program.cases):
        rest = program.only(n for n in program.cases if n != number)
        if rest.cases and (again := recurs(rest)):
            program, finding = rest, again
    return program, finding


def describe(program: Program, finding: Finding) -> str:
    flags = " ".join(toolchain.flags(finding.route, program))
    text = f"{finding.fault.name}: seed {program.seed}, {finding.route.name}, {flags}\n"
    text += finding.message + "\n"
    for number, case in program.cases.items():
        if number == finding.case or len(program.cases) == 1:
            text += f"// Case {number}: {case.context}\n{case.definitions}{case.body}"
    return text
