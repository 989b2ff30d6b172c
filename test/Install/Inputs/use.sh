#!/bin/bash
# use.sh PREFIX: does each of the product's jobs with the installation at
# PREFIX, in the current folder. The build's programs are not on the PATH.
set -eux
prefix=$1
PATH=$prefix/bin:/usr/bin:/bin
example=$prefix/share/doc/clang-f16/examples/cmake

clang-f16 -O2 -c "$example/silu.c" -MD
grep -F "${prefix// /\\ }/lib/clang-f16/include/f16math.h" silu.d
clang-f16++ "$example/main.cpp" silu.o -o activations
./activations | grep -x 0.730957

clang-f16-dxc -T cs_6_2 -enable-16bit-types -spirv -Fo silu.spv "$example/silu.hlsl"
od -An -tx4 -N4 silu.spv | grep 07230203

echo '_Float16 Big = 7e4;' > big.c
clang-22 -fplugin="$prefix/lib/libclang-f16-plugin.so" -fsyntax-only big.c 2>&1 |
  grep -F '[-Wf16-overflow]'

for name in clang-f16 clang-f16++ clang-f16-dxc; do
  grep -F 'f16\-overflow' "$prefix/share/man/man1/$name.1"
  grep -F f16-overflow "$prefix/share/bash-completion/completions/$name"
done
