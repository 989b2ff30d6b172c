"""Compiles a program and runs it. Every tool is found on PATH."""
import os
import pathlib
import subprocess
from dataclasses import dataclass

from program import Program, Words

SECONDS = 15
# A shader runs once, so most of lavapipe's time would go to starting and to optimising it.
ENVIRONMENT = {
    "VK_LOADER_DRIVERS_SELECT": "*lvp*", "VK_LOADER_LAYERS_DISABLE": "~implicit~",
    "MESA_SHADER_CACHE_DISABLE": "true", "GALLIVM_PERF": "nopt", "LP_NUM_THREADS": "0",
    "LP_NATIVE_VECTOR_WIDTH": "128", **os.environ}


class Failed(Exception):
    """A tool refused its input, crashed or hung."""


@dataclass(frozen=True)
class Route:
    """A way from HLSL to words."""
    name: str
    compiler: str
    runner: str
    flags: tuple[str, ...] = ()
    translator: str | None = None

    @property
    def tools(self) -> list[str]:
        return [tool for tool in (self.compiler, self.translator, self.runner) if tool]


OURS = "clang-f16-dxc"
SPIRV = ("-spirv", "-fspv-target-env=vulkan1.3")
DXC_DXIL = Route("DXC's DXIL", "dxc", "run-spirv", translator="dxil-to-spirv")
DXC_SPIRV = Route("DXC's SPIR-V", "dxc", "run-spirv", SPIRV)
BACK_ENDS = {
    "spirv": Route("our SPIR-V", OURS, "run-spirv", SPIRV),
    "dxil": Route("our DXIL", OURS, "run-dxil"),
    "translated": Route("our DXIL on lavapipe", OURS, "run-spirv", translator="dxil-to-spirv"),
}


def call(folder: pathlib.Path, *command: str) -> str:
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True,
                              errors="replace", env=ENVIRONMENT, timeout=SECONDS)
    except subprocess.TimeoutExpired:
        raise Failed(f"{command[0]} takes more than {SECONDS} seconds") from None
    if done.returncode:
        lines = done.stderr.splitlines()
        first = next((n for n, line in enumerate(lines) if "error" in line), 0)
        raise Failed("\n".join(
            [*lines[first:first + 3], f"{command[0]} ends with status {done.returncode}"]))
    return done.stdout


def command(route: Route, program: Program) -> list[str]:
    level = [program.optimisation] if route.compiler == OURS else []
    return [route.compiler, *program.dialect.flags, *route.flags, *level]


def run(route: Route, program: Program, folder: pathlib.Path) -> Words:
    """Overwrites files in `folder`."""
    (folder / "program.hlsl").write_text(program.source)
    shader = "compiled"
    (folder / shader).unlink(missing_ok=True)
    call(folder, *command(route, program), "-no-warnings", "program.hlsl", "-Fo", shader)
    if route.translator:
        call(folder, route.translator, shader, "translated")
        shader = "translated"
    printed = call(folder, route.runner, shader, "program.hlsl")
    words = (int(word, 16) for word in printed.partition("u1 =")[2].split())
    return {n: [next(words) for _ in case.expected] for n, case in program.cases.items()}
