#!/usr/bin/env python3
"""SASS instructions of ggml's half kernels, beside nvcc's. Prints a Markdown table.

It needs the CUDA toolkit, nvdisasm and a checkout of ggml-org/ggml. It fails if any kernel is
longer than it is without our lowering.
"""
import argparse
import pathlib
import re
import subprocess
import sys
import tempfile
import time

HERE = pathlib.Path(__file__).resolve().parent
FILES = ("binbcast", "conv2d", "convert", "cpy", "getrows", "im2col", "mmvf", "rope", "set-rows",
         "softmax", "unary", "template-instances/mmf-instance-ncols_4",
         "template-instances/fattn-vec-instance-f16-f16",
         "template-instances/fattn-tile-instance-dkq64-dv64",
         "template-instances/fattn-mma-f16-instance-ncols1_8-ncols2_1")


def kernels(command: list[str]) -> tuple[dict[str, int], float]:
    """The length of each kernel, slow paths included, and the seconds that the build took."""
    with tempfile.TemporaryDirectory() as folder:
        start = time.monotonic()
        subprocess.run([*command, "-cubin", "-o", f"{folder}/cubin"], check=True)
        seconds = time.monotonic() - start
        listing = subprocess.check_output(["nvdisasm", "-c", f"{folder}/cubin"], text=True)
    sections = re.findall(r"(?s)\.section\s+\.text\.(\w+)(.*?)(?=\.section\s|\Z)", listing)
    return {name: len(re.findall(r"/\*[0-9a-f]{4,}\*/\s+(?!NOP)\S", code))
            for name, code in sections}, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ggml", type=pathlib.Path)
    parser.add_argument("--compiler", default=str(HERE.parent / "build/bin/clang-f16-nvcc"))
    parser.add_argument("--arch", default="sm_80")
    parser.add_argument("--exact", action="store_true", help="leave out ggml's --use_fast_math")
    parser.add_argument("--only", default="", metavar="REGEX", help="some of the files")
    args = parser.parse_args()

    flags = [f"-I{args.ggml}/src", f"-I{args.ggml}/include", "-O3", "-DNDEBUG", "-w",
             f"-arch={args.arch}", "-extended-lambda", *["-use_fast_math"] * (not args.exact)]
    print("| File | Kernels | nvcc | No lowering | Ours | Shorter | Longer | Seconds (nvcc's) |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    grown = 0
    for name in filter(re.compile(args.only).search, FILES):
        source = [*flags, f"{args.ggml}/src/ggml-cuda/{name}.cu"]
        theirs, their_time = kernels(["nvcc", *source])
        before, _ = kernels([args.compiler, "-fno-f16-lowering", *source])
        ours, our_time = kernels([args.compiler, *source])
        changes = [count - before.get(kernel, 0) for kernel, count in ours.items()]
        longer = sum(change > 0 for change in changes)
        grown += longer
        print(f"| {pathlib.Path(name).name.split('-instance')[0]} | {len(ours)} |",
              *(f"{sum(counts.values()):,} |" for counts in (theirs, before, ours)),
              f"{sum(change < 0 for change in changes)} | {longer} |",
              f"{our_time:.1f} ({their_time:.1f}) |", flush=True)
    sys.exit(grown > 0)


if __name__ == "__main__":
    main()
