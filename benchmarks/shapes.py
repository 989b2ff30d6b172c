#!/usr/bin/env python3
"""Runs the loops of loop_shapes.py beside stock Clang's, with the same flags, and lists the losses.

On x86-64 the loops are timed. With --model, they are built for AArch64 and traced under QEMU, and
llvm-mca counts the cycles of each trace on that processor. Exits 1 if any is under the floor.
With --sanitizer, the loops are built with -fsanitize=f16, and run beside ours without it.
"""
import argparse
import pathlib
import re
import statistics
import subprocess
import sys
import tempfile

from loop_shapes import PRELUDE, kernels

HERE = pathlib.Path(__file__).resolve().parent
STOCK = "clang-22"
LEVELS = ["-O2", "-O3", "-Os", "-O2 -ffast-math"]
Costs = dict[str, tuple[float, float]]


def run(*command: object, text: str | None = None) -> str:
    return subprocess.run(list(map(str, command)), input=text, stdout=subprocess.PIPE, text=True,
                          check=True).stdout


def build(compilers: list[list[str]], chosen: dict[str, str], flags: list[str],
          folder: pathlib.Path) -> None:
    jobs = []
    for who, command in zip(("ours", "stock"), compilers):
        source = folder / f"{who}.cpp"
        source.write_text(PRELUDE + "\n".join(
            text.replace("NAME", f"{who}_{name}") for name, text in chosen.items()))
        # Aligned alike, so that equal code takes equal time.
        jobs.append(subprocess.Popen([*command, "-c", "-w", "-fopenmp-simd", "-fno-math-errno",
                                      "-falign-functions=64", *flags, source, "-o", f"{who}.o"],
                                     cwd=folder))
    if any([job.wait() for job in jobs]):
        sys.exit("a compiler failed")
    listed = " ".join(f"X({name})" for name in chosen)
    (folder / "kernels.h").write_text(f"#define KERNELS(X) {listed}\n")


def link(folder: pathlib.Path, *flags: object) -> None:
    run(STOCK, "-O2", f"-I{folder}", HERE / "shapes.c", folder / "ours.o", folder / "stock.o",
        *flags, "-lm", "-o", folder / "shapes")


def timed(folder: pathlib.Path, floor: float) -> tuple[Costs, list[str]]:
    """The least times of several runs, and the loops whose results differ."""
    link(folder, "-DCOUNT=2048", "--rtlib=compiler-rt")
    costs: Costs = {}
    different = set()
    for attempt in range(12):
        # A busy machine makes a loss come and go.
        if attempt >= 3 and all(stock >= floor * ours for ours, stock in costs.values()):
            break
        for name, ours, stock, same in map(str.split, run(folder / "shapes").splitlines()):
            before = costs.get(name, (1e99, 1e99))
            costs[name] = min(before[0], float(ours)), min(before[1], float(stock))
            if same == "0":
                different.add(name)
    return costs, sorted(different)


def as_straight_line(instruction: str) -> str:
    """llvm-mca takes no addresses, and would charge 100 cycles for a call."""
    return re.sub(r"0x\w+ <.*", "0", re.sub(r"^(bl\t.*|ret)", "b 0", instruction))


def modelled(folder: pathlib.Path, names: list[str], cpu: str) -> Costs:
    count, program, log = 256, folder / "shapes", folder / "trace"
    link(folder, f"-DCOUNT={count}", "-DTRACE", "--target=aarch64-linux-gnu", "-static",
         "-fuse-ld=lld")
    listing = run("llvm-objdump-22", "-d", "--no-show-raw-insn", "--mattr=+all", program)
    code = {int(address, 16): as_straight_line(text)
            for address, text in re.findall(r"^ +(\w+): +\t(.*)", listing, re.M)}
    starts = {name: int(at, 16) for at, name in re.findall(r"^(\w+) <(\w+)>:", listing, re.M)}
    after_fill = min(start for start in starts.values() if start > starts["fill"])
    traced = f"0..{starts['fill'] - 1:#x},{after_fill:#x}..{max(code):#x}"
    run("qemu-aarch64", "-cpu", "max,sve=off", "-singlestep", "-d", "exec,nochain", "-dfilter",
        traced, "-D", log, program)
    regions, inside = [], False
    with log.open() as lines:
        for line in lines:
            address = int(line.split("/")[1], 16)
            if address == starts["mark"]:
                inside = not inside
                regions.append("# LLVM-MCA-BEGIN" if inside else "# LLVM-MCA-END")
            elif inside:
                regions.append(code[address])
    report = run("llvm-mca-22", "-mtriple=aarch64", f"-mcpu={cpu}", "-iterations=1",
                 "-all-views=0", "-summary-view", "-skip-unsupported-instructions=any",
                 text="\n".join(regions) + "\n")
    cycles = [int(n) / count for n in re.findall(r"Total Cycles: +(\d+)", report)]
    return dict(zip(names, zip(cycles[::2], cycles[1::2]), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiler", default=HERE.parent / "build/bin/clang-f16",
                        type=lambda path: pathlib.Path(path).absolute())
    parser.add_argument("--flags", action="append", help="one set; by default, each level")
    parser.add_argument("--model", metavar="CPU", help="such as neoverse-v2 or apple-m1")
    parser.add_argument("--only", default="", metavar="REGEX")
    parser.add_argument("--floor", type=float, default=0.8)
    parser.add_argument("--sanitizer", action="store_true")
    args = parser.parse_args()
    compilers = ([[args.compiler, "-fsanitize=f16"], [args.compiler]] if args.sanitizer
                 else [[args.compiler], [STOCK]])
    chosen = {name: text for name, text in kernels().items() if re.search(args.only, name)}
    target = [f"-mcpu={args.model}+nosve", "--target=aarch64-linux-gnu"] if args.model else []
    cpus = [""] if args.model else [" -march=x86-64", " -march=x86-64-v3", " -march=native"]
    losses = 0
    for flags in args.flags or [level + cpu for cpu in cpus for level in LEVELS]:
        with tempfile.TemporaryDirectory() as scratch:
            folder = pathlib.Path(scratch)
            build(compilers, chosen, flags.split() + target, folder)
            costs, different = ((modelled(folder, list(chosen), args.model), []) if args.model
                                else timed(folder, args.floor))
        ratios = {name: stock / ours for name, (ours, stock) in costs.items()}
        slow = [name for name in sorted(ratios, key=ratios.__getitem__)
                if ratios[name] < args.floor]
        losses += len(slow)
        print(f"{flags}: {len(ratios)} loops, geometric mean "
              f"{statistics.geometric_mean(ratios.values()):.2f}x, least "
              f"{min(ratios.values()):.2f}x, {len(slow)} under {args.floor:g}x", flush=True)
        for name in slow:
            print(f"  {name:28}{costs[name][0]:8.3f}{costs[name][1]:8.3f}{ratios[name]:7.2f}x")
        # A sum that may be reordered may differ from one compiler to another.
        if unexpected := [name for name in different
                          if args.sanitizer or ("simd" not in name and "fast" not in flags)]:
            print("  other bits:", *unexpected)
    sys.exit(bool(losses))


if __name__ == "__main__":
    main()
