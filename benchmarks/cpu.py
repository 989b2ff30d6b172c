#!/usr/bin/env python3
"""Run time of the loops in loops.c on this x86-64 CPU, beside stock Clang and GCC.

Prints a Markdown table of speed-ups over the faster peer on each loop.
"""
import argparse
import pathlib
import statistics
import subprocess
import tempfile

HERE = pathlib.Path(__file__).resolve().parent
LEVELS = ("x86-64", "x86-64-v3", "native")


def speed_ups(compilers: list[list[str]], level: str, rounds: int) -> dict[str, float]:
    """The first compiler is ours. Each loop's time is its best over interleaved rounds."""
    best: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as folder:
        programs = [f"{folder}/{index}" for index in range(len(compilers))]
        for compiler, program in zip(compilers, programs):
            flags = ["-O3", "-fno-math-errno", f"-march={level}", "-o", program]
            subprocess.run([*compiler, *flags, HERE / "loops.c", "-lm"], check=True)
        for _ in range(rounds):
            for index, program in enumerate(programs):
                for line in subprocess.check_output(program, text=True).splitlines():
                    name, time = line.split()
                    times = best.setdefault(name, [float("inf")] * len(programs))
                    times[index] = min(times[index], float(time))
    return {name: min(peers) / ours for name, (ours, *peers) in best.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiler", default=str(HERE.parent / "build/bin/clang-f16"))
    parser.add_argument("--gcc", help="GCC 13 or newer, which has __bf16")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    # compiler-rt is stock Clang's faster runtime, and the only one with __bf16 on Debian 12.
    compilers = [[args.compiler], ["clang-22", "--rtlib=compiler-rt"]]
    if args.gcc:
        compilers.append([args.gcc])

    columns = {level: speed_ups(compilers, level, args.rounds) for level in LEVELS}
    print("| Loop |", " | ".join(LEVELS), "|\n|---|" + "--:|" * len(LEVELS))
    for name in columns[LEVELS[0]]:
        print(f"| `{name}` |", *(f"{column[name]:.2f} |" for column in columns.values()))
    means = (statistics.geometric_mean(column.values()) for column in columns.values())
    print("| Geometric mean |", *(f"{mean:.2f} |" for mean in means))


if __name__ == "__main__":
    main()
