#!/usr/bin/env python3
"""Prints the table of docs/targets.md: what each target does natively, and what the rest costs."""
import argparse
import pathlib
import re
import subprocess

HERE = pathlib.Path(__file__).resolve().parent
AMD = "amdgcn-amd-amdhsa -nogpulib -mcpu="
NVIDIA = "nvptx64-nvidia-cuda --cuda-feature=+ptx80 -march=sm_"
TARGETS = {
    "x86-64": "x86_64-linux-gnu",
    "x86-64-v3": "x86_64-linux-gnu -march=x86-64-v3",
    "AVX512-FP16": "x86_64-linux-gnu -march=sapphirerapids",
    "i386, x87": "i686-linux-gnu -fno-pic",
    "AArch64": "aarch64-linux-gnu",
    "AArch64 +fp16+bf16": "aarch64-linux-gnu -march=armv8.6-a+fp16+bf16",
    "Armv7": "arm-linux-gnueabihf",
    "RV64GC": "riscv64-linux-gnu -march=rv64gc",
    "RV64GC +Zfh": "riscv64-linux-gnu -march=rv64gc_zfh",
    "s390x": "s390x-linux-gnu",
    "PowerPC 64": "powerpc64le-linux-gnu",
    "MIPS 32": "mipsel-linux-gnu",
    "WebAssembly": "wasm32",
    **{f"sm_{n}": f"{NVIDIA}{n}" for n in (50, 75, 80, 90)},
    **{gpu: AMD + gpu for gpu in ("kaveri", "gfx900", "gfx1100")},
}
OPERATIONS = {
    "To `float`": "*f = *a",
    "From `float`": "*a = *f",
    "From `double`": "*a = *d",
    "`+`": "*a += *b",
    "`/`": "*a /= *b",
    "`fma`": "*a = __builtin_elementwise_fma(*a, *b, b[1])",
    "`exp`": "*a = __builtin_elementwise_exp(*a)",
}


def cell(compiler: str, target: str, ctype: str, statement: str) -> str:
    result = subprocess.run(
        [compiler, *f"--target={target}".split(), "-ff16-emulate", "-O2", "-Rpass=f16-lowering",
         "-S", "-o-", "-xc", "-"], capture_output=True, text=True, check=True,
        input=f"void f({ctype} *a, {ctype} *b, float *f, double *d) {{ {statement}; }}")
    count = len(re.findall(r"(?m)^\t[a-z@]", result.stdout))
    return str(count) if "remark" in result.stderr else f"**{count}**"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiler", default=str(HERE.parent / "build/bin/clang-f16"))
    compiler = parser.parse_args().compiler
    print("| Target |", " | ".join(OPERATIONS), "|\n|---|" + "--:|" * len(OPERATIONS))
    for name, target in TARGETS.items():
        print(f"| {name} |", *(
            ", ".join(cell(compiler, target, ctype, statement) for ctype in ("_Float16", "__bf16"))
            + " |" for statement in OPERATIONS.values()))


if __name__ == "__main__":
    main()
