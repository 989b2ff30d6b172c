#!/usr/bin/env python3
"""Compiles shaders of several shapes at two sizes, one ten times the other, to DXIL and SPIR-V.

Reports how many times the CPU time grows, and how long it takes to refuse a shader that
inlines past the limit.
"""
import argparse
import pathlib
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from typing import NamedTuple

from shaders import OUTPUTS
from tooling import alternate

SHADER = """StructuredBuffer<float> In;
RWStructuredBuffer<float> Out;
groupshared float Shared[64];
float blend(float A, float B) {{ if (A > B) return In[uint(A)]; return smoothstep(A, B, 1); }}
{declarations}
[numthreads(64, 1, 1)] void main(uint I : SV_GroupIndex) {{
  float X = In[I], Y = In[I + 1], Local[16];
  float4 V = float4(X, Y, 1, 2);
{statements}
  switch (I) {{ {cases} default: X = -X; }}
  Out[I] = X + Y + V.x;
}}
"""


class Shape(NamedTuple):
    """What is repeated in each part of the shader. `#` counts the repeats."""
    statements: str = ""
    declarations: str = ""
    cases: str = ""


SHAPES = {
    "Branches": Shape("if (X > #) { Out[#] = Y; X = X * Y + #; } else Y += In[#];"),
    "Selections": Shape("X = X > # && Y < # ? Y : X + 1;"),
    "Early returns": Shape("X = X * Y + #; if (X == #) return;"),
    "Switch cases": Shape(cases="case #: X = In[#] * Y; break;"),
    "Scalar arithmetic": Shape("X = X * Y + #; Y = max(Y, X - #);"),
    "Vector arithmetic": Shape("V = V.yzwx * V + float4(X, Y, #, 1);"),
    "Buffer accesses": Shape("X += Out[I + #]; Out[I * #] = X;"),
    "Array accesses": Shape("Local[(I + #) % 16] = X; X += Local[(I * #) % 16];"),
    "Barriers": Shape("Shared[I] = X; GroupMemoryBarrierWithGroupSync(); X += Shared[# % 64];"),
    "Variables": Shape("float A# = X; if (Y > #) { A# = Y; Out[#] = X; } X += A#;"),
    "Static variables": Shape("S# += X; X *= S#;", "static float S# = #;"),
    "Loops": Shape("for (uint J = 0; J < I; ++J) X = X * In[J] + #;"),
    "Unrolled loops": Shape("[unroll] for (uint J = 0; J < 3; ++J) X = X * Y + J;"),
    "Calls of one function": Shape("X = blend(X, Y + #);"),
    "Functions": Shape("X = f#(X, Y);",
                       "float f#(float A, float B) { if (A > #) return In[#]; return A * B; }"),
    "Resources": Shape("X += T#[uint2(I, #)];", "Texture2D<float> T#;"),
    "Constant buffers": Shape("X = X * Y + C#;", "cbuffer B# { float C#; }"),
}


def make_shader(shape: str, count: int) -> str:
    return SHADER.format(**{part: "\n".join(text.replace("#", str(n)) for n in range(count))
                            for part, text in SHAPES[shape]._asdict().items()})


def make_endless_shader() -> str:
    """Each function calls the one before it twice."""
    return SHADER.format(statements="X = f40(X);", cases="", declarations="".join(
        ["float f0(float A) { return A * A + 1; }\n"]
        + [f"float f{n + 1}(float A) {{ return f{n}(f{n}(A)); }}\n" for n in range(40)]))


def time_refusal(command: list[object]) -> float:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if "when it is inlined" not in result.stderr:
        sys.exit(f"not refused: {command!r}")
    return spent() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compiler", help="clang-f16-dxc")
    parser.add_argument("--count", type=int, default=500, help="repeats in the smaller shader")
    parser.add_argument("--only", nargs="+", choices=SHAPES, default=list(SHAPES), metavar="SHAPE")
    parser.add_argument("--rounds", type=int, default=3, help="each shader's median is taken")
    args = parser.parse_args()

    print(f"| From {args.count:,} to {10 * args.count:,} | " + " | ".join(OUTPUTS) + " |")
    print("|---|" + "--:|" * len(OUTPUTS))
    with tempfile.TemporaryDirectory() as folder:
        def command(name: str, text: str, flags: list[str]) -> list[object]:
            source = pathlib.Path(folder, name + ".hlsl")
            source.write_text(text)
            return [args.compiler, "-T", "cs_6_2", *flags, source, "-Fo", source.with_suffix("")]

        def growth(shape: str, flags: list[str]) -> str:
            small, large = alternate(args.rounds, *(
                command(str(count), make_shader(shape, count), flags)
                for count in (args.count, 10 * args.count)))
            return f"{large.cpu / small.cpu:.1f} times, to {large.cpu:.2f} s"

        def print_row(name: str, measure: Callable[[list[str]], str]) -> None:
            print(f"| {name} |", " | ".join(map(measure, OUTPUTS.values())), "|", flush=True)

        for shape in args.only:
            print_row(shape, lambda flags: growth(shape, flags))
        print_row("Refusing 2^40 calls", lambda flags:
                  f"{time_refusal(command('endless', make_endless_shader(), flags)):.2f} s")


if __name__ == "__main__":
    main()
