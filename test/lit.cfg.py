"""The lit suite. Tests name programs as users do: the build's come first on PATH."""
# flake8: noqa: F821 (lit provides `config`)
import glob
import os
import shlex
import shutil
import sys

import lit.formats

config.name = "clang-f16"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".cu", ".hip", ".hlsl", ".ll", ".test"]
config.excludes = ["Inputs", "tools"]
config.test_source_root = os.path.join(config.source_dir, "test")
config.test_exec_root = os.path.join(config.build_dir, "test")

path = os.pathsep.join(
    [os.path.join(config.build_dir, "bin"), config.llvm_tools_dir, os.environ["PATH"]]
)
config.environment["PATH"] = path
# Clang leaks on purpose, and its libraries do not lift the poison that their inline allocators
# would lay in our code.
config.environment["ASAN_OPTIONS"] = "detect_leaks=0:allow_user_poisoning=0"
config.substitutions += [
    ("%sanitizer_runtime", config.sanitizer_runtime),
    ("%stock", os.path.join(config.llvm_tools_dir, "clang")),
    ("%python", shlex.quote(sys.executable)),
    ("%source_dir", shlex.quote(config.source_dir)),
    ("%build_dir", shlex.quote(config.build_dir)),
    ("%version", config.version),
]

# What `REQUIRES:` may name. A test whose need is missing is reported as unsupported, so a
# step that needs more gets a test of its own. With `%if` it would pass without running.
PROGRAMS = "ccache distccd dpkg-deb dxc dxv gcc gdb git ninja node nvcc nvim ptxas run-spirv spirv-val"
FILES = {
    "cuda": "/usr/local/cuda/include/cuda_fp16.h",
    "eigen": "/usr/include/eigen3/Eigen/Core",
    "hip": "/usr/include/hip/hip_fp16.h",
    "libc++": config.llvm_tools_dir + "/../include/c++/v1/cmath",
    "lavapipe": "/usr/share/vulkan/icd.d/lvp_icd*.json",
    "compiler-rt": config.llvm_tools_dir + "/../lib/clang/*/lib/linux/*builtins-x86_64.a",
}
for cpu in "aarch64 arm i686 mipsel mips64el powerpc64le riscv64 s390x".split():
    FILES["libc-" + cpu] = f"/usr/{cpu}-linux-gnu*/lib/libc.a"
FILES["libc-wasm32"] = "/usr/lib/wasm32-wasi/libc.a"
PROGRAMS += " qemu-aarch64 qemu-arm qemu-i386 qemu-mipsel qemu-mips64el"
PROGRAMS += " qemu-ppc64le qemu-riscv64 qemu-s390x qemu-x86_64"
# A libstdc++ that knows the two types, from GCC 13 or later. Debian 12 has none.
new_gcc = os.environ.get("CLANG_F16_NEW_GCC_DIR")
if new_gcc:
    config.available_features.add("new-libstdc++")
    flags = [f"--gcc-install-dir={new_gcc}", f"-L{new_gcc}/../../..", f"-Wl,-rpath,{new_gcc}/../../.."]
    config.substitutions.append(("%new_libstdcxx", shlex.join(flags)))
config.available_features |= {name for name in PROGRAMS.split() if shutil.which(name, path=path)}
config.available_features |= {name for name, pattern in FILES.items() if glob.glob(pattern)}
