#!/usr/bin/env python3
"""Instruction counts on GPUs, beside stock Clang's and nvcc's. Prints Markdown tables.

With the CUDA toolkit it also builds division.cu with each compiler, and runs it if there is a GPU.
"""
import argparse
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile

HERE = pathlib.Path(__file__).resolve().parent
STOCK = "clang-22"
AMD_GPUS = ("kaveri", "tonga", "gfx900", "gfx90a", "gfx1010", "gfx1100")
AMD_OPERATIONS = {
    "`_Float16` division": "*h /= *g",
    "`__bf16` division": "*b /= *c",
    "`double` to `_Float16`": "*h = *d",
}


def amd_count(compiler: str, gpu: str, statement: str) -> int:
    """Instructions of the vector ALU."""
    assembly = subprocess.check_output(
        [compiler, "--target=amdgcn-amd-amdhsa", "-nogpulib", f"-mcpu={gpu}", "-O3", "-S", "-o-",
         "-xc", "-"], text=True,
        input=f"void f(_Float16 *h, _Float16 *g, __bf16 *b, __bf16 *c, double *d)"
              f"{{ {statement}; }}")
    return assembly.count("\n\tv_")


def sass_count(cubin: str) -> int:
    """What `one` has more than `none`, slow paths included. `none` spends one on its xor."""
    listing = subprocess.check_output(["nvdisasm", "-c", cubin], text=True)
    counts = {name: len(re.findall(r"/\*[0-9a-f]{4}\*/\s+(?!NOP)\S", code)) for name, code in
              re.findall(r"(?s)\.section\s+\.text\.(\w+)(.*?)(?=\.section\s|\Z)", listing)}
    return counts["one"] - counts["none"] + 1


def divide_on_nvidia(ours: str, arch: str, folder: str) -> bool:
    """Returns whether our program failed."""
    libraries = pathlib.Path(shutil.which("nvcc") or "").resolve().parents[1] / "lib64"
    link = [f"-L{libraries}", "-lcudart_static", "-lstdc++"]
    clang = [f"--offload-arch={arch}", "-Wno-unknown-cuda-version"]
    device = ["--cuda-device-only", "-c"]
    print(f"\n| `_Float16` division on {arch} | SASS instructions | All 2^32 pairs |")
    print("|---|--:|---|")
    statuses = []
    for name, compiler, to_cubin in (("clang-f16", [ours, *clang], device),
                                     ("Clang 22", [STOCK, *clang], device),
                                     ("nvcc, `__hdiv`", ["nvcc", f"-arch={arch}"], ["-cubin"])):
        command = [*compiler, "-O3", str(HERE / "division.cu")]
        subprocess.run([*command, *to_cubin, "-o", f"{folder}/cubin"], check=True)
        subprocess.run([*command, *link, "-o", f"{folder}/program"], check=True)
        count = sass_count(f"{folder}/cubin") if shutil.which("nvdisasm") else "needs nvdisasm"
        run = subprocess.run(f"{folder}/program", stdout=subprocess.PIPE, text=True)
        print(f"| {name} | {count} | {run.stdout.strip()} |")
        statuses.append(run.returncode)
    return statuses[0] not in (0, 77)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiler", default=str(HERE.parent / "build/bin/clang-f16"))
    parser.add_argument("--arch", default="sm_80", help="the NVIDIA architecture")
    args = parser.parse_args()

    print("| Ours (stock's) |", " | ".join(AMD_GPUS), "|\n|---|" + "--:|" * len(AMD_GPUS))
    for name, statement in AMD_OPERATIONS.items():
        print(f"| {name} |", *(
            f"{amd_count(args.compiler, gpu, statement)} ({amd_count(STOCK, gpu, statement)}) |"
            for gpu in AMD_GPUS))
    if not shutil.which("nvcc"):
        print("\nNVIDIA is skipped: nvcc is not on PATH.")
        return
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(divide_on_nvidia(args.compiler, args.arch, folder))


if __name__ == "__main__":
    main()
