#!/usr/bin/env python3
"""CPU time and peak memory of compiling, as ratios to stock Clang's. Prints a Markdown table."""
import argparse
import os
import pathlib
import random
import re
import sys
import tempfile
from collections.abc import Callable

HERE = pathlib.Path(__file__).resolve().parent
NVIDIA = "-O2 --target=nvptx64 --cuda-feature=+ptx80 -march=sm_80"
PLAIN = """#include <map>
#include <regex>
int count(const std::map<std::string, float> &m, const char *pattern) {
  int n = 0;
  for (auto &[name, value] : m)
    n += std::regex_match(name, std::regex(pattern)) && value > 1;
  return n;
}
"""


def expression(rng: random.Random, index: str) -> str:
    first, second = rng.sample("+-*/", 2)
    return f"a[{index}] {first} b[{index}] {second} (_Float16){rng.uniform(1, 9):.2f}"


def small_functions(count: int) -> str:
    rng = random.Random(1)
    return "".join(f"void f{n}(_Float16 *a, _Float16 *b) {{ *a = {expression(rng, '1')}; }}\n"
                   for n in range(count))


def one_function(count: int) -> str:
    rng = random.Random(1)
    steps = (f"a[{n % 64}] = {expression(rng, str(rng.randrange(64)))};\n" for n in range(count))
    return f"void f(_Float16 *a, _Float16 *b) {{ {''.join(steps)} }}"


def loops(count: int) -> str:
    rng = random.Random(1)
    return "".join(f"void f{n}(_Float16 *restrict a, _Float16 *b, int n) {{"
                   f" for (int i = 0; i < n; ++i) a[i] = {expression(rng, 'i')}; }}\n"
                   for n in range(count // 4))


def sums(count: int) -> str:
    rng = random.Random(1)
    return "".join(f"float f{n}(_Float16 *a, _Float16 *b, int n) {{ float s = 0;"
                   f" for (int i = 0; i < n; ++i) s += {expression(rng, 'i')}; return s; }}\n"
                   for n in range(count // 4))


def sums_in_one_function(count: int) -> str:
    steps = (f"{{ float s = 0; for (int i = 0; i < n; ++i) s += (float)a[i + {n}] * b[i];"
             f" o[{n}] = s; }}\n" for n in range(count // 4))
    return f"void f(float *o, _Float16 *a, _Float16 *b, int n) {{ {''.join(steps)} }}"


def chain(count: int) -> str:
    rng = random.Random(1)
    steps = (f"x = x / {expression(rng, str(n % 64))};\n" for n in range(count * 5 // 2))
    return f"_Float16 f(_Float16 x, _Float16 *a, _Float16 *b) {{ {''.join(steps)} return x; }}"


def table(count: int) -> str:
    rng = random.Random(1)
    entries = (f"{rng.uniform(-9, 9):.3f}" for _ in range(count * 500))
    return f"const _Float16 table[] = {{{','.join(entries)}}};"


def elementary_loops(count: int) -> str:
    rng = random.Random(1)
    return "".join(f"void f{n}(_Float16 *restrict a, _Float16 *b, int n) {{"
                   f" for (int i = 0; i < n; ++i) a[i] = __builtin_elementwise_"
                   f"{rng.choice(['exp', 'log', 'sin', 'tanh'])}({expression(rng, 'i')}); }}\n"
                   for n in range(count // 4))


def cost(command: list[str]) -> tuple[float, int]:
    _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
    if status:
        sys.exit("failed: " + " ".join(command))
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiler", default=str(HERE.parent / "build/bin/clang-f16"))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", default="", metavar="REGEX", help="of the generated code")
    args = parser.parse_args()

    def row(name: str, text: str, flags: str) -> tuple[str, float, float]:
        with tempfile.TemporaryDirectory() as folder:
            source = pathlib.Path(folder, "input.c")
            source.write_text(text)
            rest = [*flags.split(), f"-I{HERE}", "-S", str(source), "-o", f"{folder}/output"]
            runs = [(cost([args.compiler, *rest]), cost(["clang-22", *rest]))
                    for _ in range(args.rounds)]
        ours, stock = min(run[0] for run in runs), min(run[1] for run in runs)
        ratios = f"{ours[0] / stock[0]:.2f} | {ours[1] / stock[1]:.2f}"
        return f"| {name} | `{flags}` | {ratios} |", ours[0], stock[0]

    print("| Code | Flags | Time | Memory | Time over a tenth of the code: ours (stock's) |")
    print("|---|---|--:|--:|--:|")
    print(row("Empty", "", "-O2")[0], "|")
    print(row("C++ with no 16-bit floats", PLAIN, "-O2 -xc++")[0], "|")
    kernels = (HERE / "loops.c").read_text()
    for flags in "-O3", "-O3 -march=x86-64-v3":
        print(row("`loops.c`", kernels, flags)[0], "|")
    usual = ["-O0", "-O2", "-O2 -march=x86-64-v3"]
    shapes: list[tuple[str, Callable[[int], str], list[str]]] = [
        ("2,000 functions", small_functions, [*usual, NVIDIA]),
        ("2,000 statements", one_function, [*usual, NVIDIA]),
        ("A chain of 5,000 statements", chain, usual[1:]),
        ("500 loops", loops, [*usual, NVIDIA]),
        ("500 sums", sums, [*usual, NVIDIA]),
        ("500 sums in one function", sums_in_one_function, usual[1:]),
        # Stock Clang cannot compile these for a GPU.
        ("500 loops with `exp` or the like", elementary_loops, [*usual, "-O3"]),
        ("A table of a million halves", table, ["-O2"])]
    for name, shape, settings in shapes:
        for flags in settings * bool(re.search(args.only, name)):
            text, ours, stock = row(name, shape(2000), flags)
            _, our_tenth, stock_tenth = row(name, shape(200), flags)
            print(text, f"{ours / our_tenth:.1f} ({stock / stock_tenth:.1f}) |", flush=True)


if __name__ == "__main__":
    main()
