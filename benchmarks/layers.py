#!/usr/bin/env python3
"""Run time of the layers in layers.c, beside stock Clang and beside AVX2 intrinsics.

Prints a Markdown table of nanoseconds an element. Stock Clang gets the same flags as ours.
With --sanitizer it prints what -fsanitize=f16 costs instead.
"""
import argparse
import math
import pathlib
import statistics
import subprocess
import sys
import tempfile

from chart import draw

HERE = pathlib.Path(__file__).resolve().parent
STOCK = "clang-22"
Times = dict[str, float]


def measure(builds: dict[str, list[str]], rounds: int) -> dict[str, Times]:
    """Each layer's best time over interleaved rounds. The builds must roughly agree."""
    best: dict[str, Times] = {who: {} for who in builds}
    totals: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as folder:
        for index, command in enumerate(builds.values()):
            subprocess.run([*command, "-O3", "-fopenmp-simd", "-fno-math-errno", "-lm",
                            "--rtlib=compiler-rt", "layers_main.c", "-o", f"{folder}/{index}"],
                           cwd=HERE, check=True)
        for _ in range(rounds):
            for index, who in enumerate(builds):
                output = subprocess.check_output(f"{folder}/{index}", text=True,
                                                 env={"F16SAN_OPTIONS": f"log_path={folder}/log"})
                for name, time, total in map(str.split, output.splitlines()):
                    best[who][name] = min(best[who].get(name, math.inf), float(time))
                    expected = totals.setdefault(name, float(total))
                    if not (math.isclose(expected, float(total), rel_tol=2e-3)
                            or math.isnan(expected) and math.isnan(float(total))):
                        sys.exit(f"{name} gives {total} in {who}, and {expected} elsewhere")
    return best


def print_sanitizer_cost(compiler: str, rounds: int) -> None:
    """A wide spread of inputs makes many of the layers overflow in every call."""
    columns = {}
    spreads = {"Ordinary inputs": "4", "Inputs up to 60,000": "60000",
               "NaN inputs": '__builtin_nan("")'}
    for title, spread in spreads.items():
        plain = [compiler, "-march=x86-64-v3", f"-DSPREAD={spread}", "layers.c"]
        best = measure({"plain": plain, "checked": [*plain, "-fsanitize=f16"]}, rounds)
        columns[title] = {name: time / best["plain"][name]
                          for name, time in best["checked"].items()}
    print("| Layer |", " | ".join(columns), "|\n|---|" + "--:|" * len(columns))
    for name in columns["Ordinary inputs"]:
        print(f"| `{name}` |", *(f"{ratios[name]:.2f} |" for ratios in columns.values()))
    print("| Geometric mean |",
          *(f"{statistics.geometric_mean(ratios.values()):.2f} |" for ratios in columns.values()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiler", default=HERE.parent / "build/bin/clang-f16",
                        type=lambda path: pathlib.Path(path).absolute())
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--chart", type=pathlib.Path, help="an SVG file to write")
    parser.add_argument("--sanitizer", action="store_true")
    args = parser.parse_args()
    if args.sanitizer:
        print_sanitizer_cost(str(args.compiler), args.rounds)
        return
    builds = {"AVX2 intrinsics": [STOCK, "-march=x86-64-v3", "layers_avx2.c"]}
    for level in "x86-64", "x86-64-v3":
        for who, compiler in ("clang-f16", str(args.compiler)), ("Clang 22", STOCK):
            builds[f"{who}, {level}"] = [compiler, f"-march={level}", "layers.c"]
    best = measure(builds, args.rounds)
    limit = best["AVX2 intrinsics"]
    shares = {who: {name: limit[name] / time for name, time in times.items()}
              for who, times in best.items()}

    print("| Layer |", " | ".join(best), "|\n|---|" + "--:|" * len(best))
    for name in limit:
        print(f"| `{name}` |", *(f"{times[name]:.3f} |" for times in best.values()))
    means = (statistics.geometric_mean(column.values()) for column in shares.values())
    print("| Share of the intrinsics' speed |", *(f"{mean:.2f} |" for mean in means))
    if args.chart:
        del shares["AVX2 intrinsics"]
        args.chart.write_text(draw("Speed of plain C, as a share of AVX2 intrinsics'", shares))


if __name__ == "__main__":
    main()
