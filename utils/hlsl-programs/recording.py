"""DXC's words for a set of seeds, kept in a file so that they can be checked without DXC.

A line holds a seed, a digest of its program and the words. The digest shows when the generator has
changed, and the file must be recorded again.
"""
import hashlib
import pathlib
import sys
from typing import Iterable, Iterator

import toolchain
from program import Program, generate
from verdict import Readings, expectations, read

HEADER = "# DXC's words, written by `python3 utils/hlsl-programs record`.\n"


def digest(program: Program) -> str:
    return hashlib.sha256(program.source.encode()).hexdigest()[:8]


def record(path: pathlib.Path, seeds: Iterable[int], folder: pathlib.Path) -> int:
    """Leaves out what DXC refuses or runs in an unforeseen way, and counts the rest."""
    lines = []
    for program in map(generate, seeds):
        try:
            words = toolchain.run(toolchain.DXC_DXIL, program, folder)
        except toolchain.Failed:
            continue
        if read(program, words) == expectations(program):
            lines.append(f"{program.seed} {digest(program)} {' '.join(f'{w:x}' for w in words)}\n")
    path.write_text(HEADER + "".join(lines))
    return len(lines)


def replay(path: pathlib.Path) -> Iterator[tuple[Program, Readings]]:
    for line in path.read_text().splitlines():
        if not line.startswith("#"):
            seed, recorded, *words = line.split()
            program = generate(int(seed))
            if digest(program) != recorded:
                sys.exit(f"{path}: seed {seed} now gives another program; record the file again")
            yield program, read(program, [int(word, 16) for word in words])
