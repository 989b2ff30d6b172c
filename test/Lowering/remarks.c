// RUN: clang-f16 --target=x86_64-linux-gnu -O2 -Rpass=f16-lowering -Xclang -verify -c %s -o %t.o
// RUN: clang-f16 --target=aarch64-linux-gnu -march=armv8.2-a+fp16 -O2 -Rpass=f16-lowering \
// RUN:   -c %s -o %t.o 2>&1 | not grep .

// expected-remark@+1 {{lowered fptrunc on _Float16}}
_Float16 narrow(double x) { return x; }

// expected-remark@+1 {{lowered sqrt on _Float16}}
_Float16 root(_Float16 x) { return __builtin_sqrtf16(x); }
