"""Random HLSL programs, whose results under clang-f16-dxc are compared with DXC's.

The compilers, run-spirv, run-dxil and dxil-to-spirv are found on PATH.
"""
import argparse
import pathlib
import shutil
import sys
import tempfile
from typing import Iterable

import faults
import toolchain
from faults import Fault
from program import generate
from recording import Recording
from toolchain import BACK_ENDS, Route


def back_ends(text: str) -> list[Route]:
    try:
        return [BACK_ENDS[name] for name in text.split(",")]
    except KeyError as name:
        raise argparse.ArgumentTypeError(f"{name} is not one of {', '.join(BACK_ENDS)}") from None


def seed_range(text: str) -> range:
    first, _, last = text.partition("-")
    return range(int(first), int(last or first) + 1)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="hlsl-programs", description=__doc__)
    commands = parser.add_subparsers(required=True)
    for action in (record, compare):
        command = commands.add_parser(action.__name__, help=action.__doc__)
        command.set_defaults(action=action)
        command.add_argument("folder", type=pathlib.Path, help="where DXC's results are kept")
        command.add_argument("--seeds", type=seed_range, metavar="FIRST[-LAST]",
                             required=action is record)
        command.add_argument("--show", type=int, default=5, metavar="N",
                             help="print the N shortest reproducers; default: 5")
    command.add_argument("--back-ends", type=back_ends, default="spirv,dxil", metavar="LIST",
                         help="of spirv, dxil (run in the model) and translated (DXIL run on "
                         "lavapipe); default: spirv,dxil")
    command = commands.add_parser("show", help=show.__doc__)
    command.set_defaults(action=show)
    command.add_argument("seed", type=int)
    command.add_argument("cases", type=int, nargs="*", help="default: all")
    return parser.parse_args()


def need(routes: Iterable[Route]) -> None:
    if missing := {tool for route in routes for tool in route.tools if not shutil.which(tool)}:
        sys.exit(f"not on PATH: {', '.join(sorted(missing))}")


def announced(found: list[Fault]) -> list[Fault]:
    for fault in found:
        print(fault.headline, flush=True)
    return found


def record(options: argparse.Namespace, scratch: pathlib.Path) -> bool:
    """run DXC on the programs that the folder lacks"""
    need([toolchain.DXC_DXIL, toolchain.DXC_SPIRV])
    recording, found = Recording(options.folder), []
    recorded = left_out = 0
    for program in map(generate, options.seeds):
        if (words := recording.find(program)) is None:
            words, own = faults.consult_dxc(program, scratch)
            found += announced(own)
            recording.add(program, words)
        recorded, left_out = recorded + len(words), left_out + len(program.cases) - len(words)
    recording.compact()
    print(faults.reproducers(found, options.show, scratch), end="")
    print(f"{len(options.seeds)} programs: {recorded} cases recorded, {left_out} left out")
    return recorded > 0


def compare(options: argparse.Namespace, scratch: pathlib.Path) -> bool:
    """hold clang-f16-dxc to the recorded results, by default all of them"""
    need(options.back_ends)
    recording, found = Recording(options.folder), []
    seeds = recording.seeds if options.seeds is None else options.seeds
    compared = 0
    for program in map(generate, seeds):
        if (words := recording.find(program)) is None:
            sys.exit(f"{options.folder}: the program of seed {program.seed} is not recorded")
        compared += len(words)
        found += announced(faults.search(program.only(words), options.back_ends, words, scratch)[1])
    print(faults.reproducers(found, options.show, scratch), end="")
    refused = sum(fault.is_refusal for fault in found)
    print(f"{len(seeds)} programs: {compared} cases compared, {len(found) - refused} wrong, "
          f"{refused} refused")
    return compared > 0 and not found


def show(options: argparse.Namespace, scratch: pathlib.Path) -> bool:
    """print a program"""
    program = generate(options.seed)
    if not set(options.cases) <= set(program.cases):
        sys.exit(f"the cases are numbered from 0 to {max(program.cases)}")
    print(program.only(options.cases or program.cases).source, end="")
    return True


def main() -> int:
    options = parse_arguments()
    with tempfile.TemporaryDirectory() as scratch:
        return 0 if options.action(options, pathlib.Path(scratch)) else 1


sys.exit(main())
