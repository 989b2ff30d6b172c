"""Random HLSL programs, whose results under clang-f16-dxc are compared with DXC's.

The compilers, run-spirv, run-dxil and dxil-to-spirv are found on PATH. The status is 1 if we refuse
a program or give another result, or if no program was compared.
"""
import argparse
import collections
import pathlib
import shutil
import sys
import tempfile
from typing import Iterable

import recording
import toolchain
import verdict
from program import Program, generate
from toolchain import BACK_ENDS, Route
from verdict import Fault, Finding


def back_ends(text: str) -> list[Route]:
    try:
        return [BACK_ENDS[name] for name in text.split(",") if name]
    except KeyError as name:
        raise argparse.ArgumentTypeError(f"{name} is not one of {', '.join(BACK_ENDS)}") from None


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="hlsl-programs", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    compare = commands.add_parser("compare", help="compare our results with DXC's")
    record = commands.add_parser("record", help="write DXC's words to a file")
    replay = commands.add_parser("replay", help="compare our results with a recorded file")
    show = commands.add_parser("show", help="print a program")
    for command in (record, replay):
        command.add_argument("file", type=pathlib.Path)
    for command, programs in ((compare, 2000), (record, 40)):
        command.add_argument("--seed", type=int, default=0, help="the first seed")
        command.add_argument("--count", type=int, default=programs, help=f"default: {programs}")
    for command in (compare, replay):
        command.add_argument("--back-ends", type=back_ends, default="spirv,dxil", metavar="LIST",
                             help="of spirv, dxil (run in the model) and translated (DXIL run on "
                             "lavapipe); empty to check the generator alone; default: spirv,dxil")
        command.add_argument("--keep", type=pathlib.Path, metavar="FOLDER",
                             help="write each program that is printed there")
    compare.add_argument("--shrink", action="store_true", help="drop the cases that do not matter")
    compare.add_argument("--no-dxc-spirv", action="store_true", help="do not run DXC's SPIR-V")
    compare.add_argument("--verbose", action="store_true", help="print DXC's faults too")
    show.add_argument("seed", type=int)
    show.add_argument("cases", type=int, nargs="*", help="default: all")
    replay.set_defaults(shrink=False, verbose=False)
    return parser.parse_args()


def need(routes: Iterable[Route]) -> None:
    if missing := {tool for route in routes for tool in route.tools if not shutil.which(tool)}:
        sys.exit(f"not on PATH: {', '.join(sorted(missing))}")


def report(outcomes: Iterable[tuple[Program, list[Finding]]], options: argparse.Namespace,
           folder: pathlib.Path) -> bool:
    """Prints the findings and a summary, and tells whether the run passes."""
    tally: collections.Counter[Fault] = collections.Counter()
    programs = 0
    for program, findings in outcomes:
        programs += 1
        tally.update({finding.fault for finding in findings})
        # The back ends share the front end, and so most of their faults.
        distinct = {(f.fault, f.case, f.message): f for f in reversed(findings)}
        for finding in reversed(distinct.values()):
            if finding.fault not in verdict.FAILURES and not options.verbose:
                continue
            shown = program
            if options.shrink:
                shown, finding = verdict.shrink(program, finding, folder)
            print(verdict.describe(shown, finding), flush=True)
            if options.keep:
                options.keep.mkdir(parents=True, exist_ok=True)
                name = [shown.seed, *shown.cases] if options.shrink else [shown.seed]
                (options.keep / f"{'-'.join(map(str, name))}.hlsl").write_text(shown.source)
    compared = programs - tally[Fault.DXC_REFUSED]
    print(f"{compared:5} programs compared")
    for fault in Fault:
        if tally[fault] or fault in verdict.FAILURES:
            print(f"{tally[fault]:5} {fault.name}: {fault.value}")
    return compared > 0 and not any(tally[fault] for fault in verdict.FAILURES)


def main(options: argparse.Namespace, folder: pathlib.Path) -> bool:
    if options.command == "show":
        program = generate(options.seed)
        if not set(options.cases) <= set(program.cases):
            sys.exit(f"the cases are numbered from 0 to {max(program.cases)}")
        print(program.only(options.cases or program.cases).source, end="")
        return True
    if options.command == "replay":
        need(options.back_ends)
        return report((
            (program, [finding for route in options.back_ends
                       for finding in verdict.check(program, route, wanted, folder)])
            for program, wanted in recording.replay(options.file)), options, folder)
    seeds = range(options.seed, options.seed + options.count)
    need([toolchain.DXC_DXIL])
    if options.command == "record":
        recorded = recording.record(options.file, seeds, folder)
        print(f"{recorded} of {len(seeds)} programs recorded")
        return recorded > 0
    routes = options.back_ends + [toolchain.DXC_SPIRV] * (not options.no_dxc_spirv)
    need(routes)
    return report(((program, verdict.judge(program, routes, folder))
                   for program in map(generate, seeds)), options, folder)


with tempfile.TemporaryDirectory() as scratch:
    sys.exit(0 if main(parse_arguments(), pathlib.Path(scratch)) else 1)
