#!/usr/bin/env python3
"""Compiles shaders with clang-f16-dxc and with DXC, to DXIL and SPIR-V.

Reports CPU time, peak memory and the DXIL instructions. Needs `dxc`.
"""
import argparse
import dataclasses
import pathlib
import os
import re
import shlex
import shutil
import statistics
import subprocess
import tempfile

from tooling import Cost, alternate

OUTPUTS: dict[str, list[str]] = {
    "DXIL": [], "SPIR-V": ["-spirv", "-fspv-target-env=vulkan1.3"]}


@dataclasses.dataclass
class Row:
    name: str
    ours: float
    peer: float

    def __str__(self) -> str:
        ratio = self.ours / self.peer
        return f"| {self.name} | {self.ours:,.0f} | {self.peer:,.0f} | {ratio:.2f} |"


def count_instructions(dxc: str, container: pathlib.Path) -> int:
    """DXC's disassembler reads both compilers' output, so the two are counted alike."""
    text = subprocess.run([dxc, "-dumpbin", str(container)], check=True, capture_output=True,
                          text=True).stdout
    bodies = re.findall(r"^define .*?^}", text, re.M | re.S)
    return sum(len(re.findall(r"^  [%a-z]", body, re.M)) for body in bodies)


def summarize(output: str, ours: list[Cost], peer: list[Cost]) -> list[Row]:
    times = [[1000 * cost.cpu for cost in costs] for costs in (ours, peer)]
    peaks = [max(cost.megabytes for cost in costs) for costs in (ours, peer)]
    return [Row(f"{output}: CPU time of all, ms", sum(times[0]), sum(times[1])),
            Row(f"{output}: CPU time of the median shader, ms",
                statistics.median(times[0]), statistics.median(times[1])),
            Row(f"{output}: peak memory, MB", peaks[0], peaks[1])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compiler", help="clang-f16-dxc")
    parser.add_argument("folder", type=pathlib.Path, help="such as MiniEngine/Core/Shaders")
    parser.add_argument("--pattern", default="*CS.hlsl", help="which of its files to compile")
    parser.add_argument("--profile", default="cs_6_2")
    parser.add_argument("--commands", type=pathlib.Path,
                        help="instead, a file with one build's arguments on each line, the "
                        "source first; paths are relative to the folder")
    parser.add_argument("--dxc", default="dxc")
    parser.add_argument("--rounds", type=int, default=3, help="each shader's median is taken")
    args = parser.parse_args()
    if args.commands:
        builds = [shlex.split(line) for line in args.commands.read_text().splitlines() if line]
    else:
        builds = [[shader.name, "-T", args.profile, *flags] for flags in OUTPUTS.values()
                  for shader in sorted(args.folder.glob(args.pattern))]
    if not builds:
        parser.error(f"nothing to compile in {args.folder}")
    compiler, dxc = (os.path.abspath(shutil.which(name) or parser.error(f"cannot run {name}"))
                     for name in (args.compiler, args.dxc))
    os.chdir(args.folder)

    rows = []
    with tempfile.TemporaryDirectory() as folder:
        files = [pathlib.Path(folder, name) for name in ("ours", "peer")]
        for output in OUTPUTS:
            chosen = [build for build in builds if ("-spirv" in build) == (output == "SPIR-V")]
            if not chosen:
                continue
            costs, counts = [], []
            for build in chosen:
                common = [*build, "-no-warnings", "-Fo"]
                costs.append(alternate(args.rounds,
                                       [compiler, "--driver-mode=dxc", *common, files[0]],
                                       [dxc, *common, files[1]]))
                if output == "DXIL":
                    counts.append([count_instructions(dxc, file) for file in files])
            rows += summarize(output, [pair[0] for pair in costs], [pair[1] for pair in costs])
            if counts:
                rows.append(Row("DXIL: instructions of all", sum(pair[0] for pair in counts),
                                sum(pair[1] for pair in counts)))
                (ours, peer), worst = max(zip(counts, chosen), key=lambda x: x[0][0] / x[0][1])
                name = pathlib.Path(worst[0]).stem
                rows.append(Row(f"DXIL: instructions of {name}, the worst", ours, peer))

    print(f"| {len(builds)} builds | clang-f16 | DXC | Ratio |\n|---|--:|--:|--:|")
    print(*rows, sep="\n")


if __name__ == "__main__":
    main()
