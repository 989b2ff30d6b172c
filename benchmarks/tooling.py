#!/usr/bin/env python3
"""Measures `clang-f16 check` and `clang-f16 lsp` beside stock Clang and clangd.

Needs the CUDA toolkit. Exits 1 if a figure misses its goal.
"""
import argparse
import dataclasses
import json
import os
import pathlib
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence

from lsp_client import Client

STOCK = "clang-22"
CUDA_FLAGS = ["-std=c++17", "--offload-arch=sm_80", "-Wno-unknown-cuda-version",
              "-isystem", "/usr/local/cuda/include/cccl"]

KERNEL = """
template <int N> __global__ void scale{0}(__half2 *x, const float *w, int n) {{
  for (int i = threadIdx.x; i < n; i += N)
    x[i] = __hfma2(x[i], __float2half2_rn(w[i] * {0}.5f), __float2half2_rn(0.25f));
}}
void launch{0}(__half2 *x, const float *w, int n) {{ scale{0}<64><<<1, 64>>>(x, w, n); }}
"""
SMALL_FILE = '#include <math.h>\n#include <stdlib.h>\n#include "mask.h"\n' + "".join(
    f"float sum{n}(_Float16 *x) {{ float s = 0; while (*x != Mask) s += *x++; return s; }}\n"
    for n in range(50))


@dataclasses.dataclass
class Cost:
    wall: float
    cpu: float
    megabytes: float = 0


def median(costs: Sequence[Cost]) -> Cost:
    return Cost(statistics.median(cost.wall for cost in costs),
                statistics.median(cost.cpu for cost in costs),
                statistics.median(cost.megabytes for cost in costs))


def run(*command: object) -> Cost:
    """The cost of a command with its children. The memory is that of the largest process."""
    start = time.perf_counter()
    child = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        sys.exit(f"failed: {child.args!r}")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime,
                usage.ru_maxrss / 1024)


def alternate(rounds: int, *commands: Sequence[object]) -> list[Cost]:
    """The commands take turns, so that a change in the machine's load meets them all."""
    turns = [[run(*command) for command in commands] for _ in range(rounds)]
    return [median(costs) for costs in zip(*turns)]


def write_database(folder: pathlib.Path, files: Sequence[pathlib.Path], flags: list[str]) -> None:
    (folder / "compile_commands.json").write_text(json.dumps([
        dict(directory=str(folder), file=str(file), arguments=[STOCK, *flags, "-c", str(file)])
        for file in files]))


def make_project(folder: pathlib.Path, entries: int) -> pathlib.Path:
    """Small C files, which share a header that has one finding."""
    folder.mkdir()
    (folder / "mask.h").write_text("static const _Float16 Mask = -1e9f;\n")
    files = [folder / f"{n}.c" for n in range(entries)]
    for file in files:
        file.write_text(SMALL_FILE)
    write_database(folder, files, [])
    return folder


def cpu_seconds(process: int) -> float:
    """Of a running process and the children that it has waited for."""
    fields = pathlib.Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def edit(command: list[str], source: pathlib.Path, rounds: int) -> tuple[Cost, Cost]:
    """The time to the diagnostics of a file that is opened, and of each edit to it."""
    client = Client(*command)

    def answer(send: Callable[[], None], version: int) -> Cost:
        wall, cpu = time.perf_counter(), cpu_seconds(client.server.pid)
        send()
        published = client.published()
        cost = Cost(time.perf_counter() - wall, cpu_seconds(client.server.pid) - cpu)
        # Each text has an error of its own, which shows that it was read to the end.
        if not any(f"edit_{version}" in found["message"] for found in published["diagnostics"]):
            sys.exit(f"{command[0]} did not answer version {version}: {published}")
        return cost

    def text(version: int) -> str:
        return source.read_text() + f"\nint last = edit_{version};\n"

    opening = answer(lambda: client.open(source, text(1), "cuda-cpp"), 1)
    edits = [answer(lambda: client.change(source, text(version), version), version)
             for version in range(2, 2 + rounds)]
    client.stop()
    return opening, median(edits)


def show(name: str, cost: Cost) -> None:
    memory = f"{cost.megabytes:7.0f} MB" if cost.megabytes else ""
    print(f"  {name:34}{cost.wall:7.2f} s{cost.cpu:7.2f} s of CPU{memory}", flush=True)


def judge(name: str, ratio: float, goal: float) -> bool:
    verdict = "within" if ratio <= goal else "MISSES"
    print(f"{name}: {ratio:.2f}, {verdict} the goal of {goal:.2f}\n")
    return ratio <= goal


def measure_file(compiler: str, source: pathlib.Path, flags: list[str], folder: pathlib.Path,
                 rounds: int) -> list[bool]:
    write_database(folder, [source], flags)
    check = [compiler, "check", "-p", str(folder)]
    stock, ours, cold = alternate(
        rounds, [STOCK, *flags, "-fsyntax-only", source], [*check, "-j1"], check)
    print(f"{source.name}, host and sm_80")
    show(f"{STOCK} -fsyntax-only", stock)
    show("check -j1", ours)
    cheap = judge("check over stock, in CPU time", ours.cpu / stock.cpu, 1.1)

    show("cold parse (check)", cold)
    opening, edited = edit([compiler, "lsp", "-p", str(folder)], source, rounds)
    show("lsp, opening", opening)
    show("lsp, an edit", edited)
    if clangd := shutil.which("clangd-22"):
        peer = edit([clangd, "--log=error", "--background-index=false", "--clang-tidy=false",
                     f"--compile-commands-dir={folder}"], source, rounds)
        show("clangd (one side), opening", peer[0])
        show("clangd (one side), an edit", peer[1])
    return [cheap, judge("an edit over a cold parse", edited.wall / cold.wall, 0.5)]


def measure_project(compiler: str, folder: pathlib.Path, rounds: int) -> list[bool]:
    cores = len(os.sched_getaffinity(0))
    small = [compiler, "check", "-p", make_project(folder / "small", 100)]
    one, every = alternate(rounds, [*small, "-j1"], small)
    print("Small C files")
    show("100 entries, -j1", one)
    show(f"100 entries, -j{cores}", every)
    scales = judge(f"{cores} cores over one", every.wall / one.wall, 1.25 / cores)

    many = run(compiler, "check", "-p", make_project(folder / "large", 1000))
    show(f"1,000 entries, -j{cores}", many)
    return [scales, judge("memory for 1,000 over 100", many.megabytes / every.megabytes, 1.1)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compiler", help="the clang-f16 to measure")
    parser.add_argument("--ggml", type=pathlib.Path,
                        help="a checkout of ggml, whose softmax.cu replaces the generated kernels")
    parser.add_argument("--rounds", type=int, default=5, help="each figure is their median")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name).resolve()
        if args.ggml:
            root = args.ggml.resolve()
            source = root / "src/ggml-cuda/softmax.cu"
            flags = [*CUDA_FLAGS, f"-I{root}/include", f"-I{root}/src"]
        else:
            source, flags = folder / "kernels.cu", CUDA_FLAGS
            source.write_text("#include <cuda_fp16.h>\n" + "".join(map(KERNEL.format, range(50))))
        met = measure_file(args.compiler, source, flags, folder, args.rounds)
        met += measure_project(args.compiler, folder, args.rounds)
    print(f"{sum(met)} of {len(met)} goals met")
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
