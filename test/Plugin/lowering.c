// Stock Clang gets the driver's results, and then needs no library for them.

// DEFINE: %{with} = %stock -fpass-plugin=%plugin
// RUN: %{with} -O0 %s -o %t && %t | FileCheck %s
// RUN: %{with} -O2 %s -o %t && %t | FileCheck %s
// RUN: %{with} -O2 -flto      -fuse-ld=lld -Wl,--load-pass-plugin=%plugin %s -o %t && %t | FileCheck %s
// RUN: %{with} -O2 -flto=thin -fuse-ld=lld -Wl,--load-pass-plugin=%plugin %s -o %t && %t | FileCheck %s
// A build may keep the flag when it moves to the driver.
// RUN: clang-f16 -fpass-plugin=%plugin -O2 %s -o %t && %t | FileCheck %s

// The code is the driver's, and it is not what Clang makes alone.
// RUN: clang-f16 -O2 -S %s -o %t.driver.s
// RUN: %{with} -O2 -S %s -o - | diff - %t.driver.s
// RUN: %stock -O2 -S %s -o - | grep expf

// RUN: %{with} -O2 -c -Rpass=f16-lowering %s -o %t.o 2>&1 | grep 'remark: lowered .*exp'

// With both flags, the header works too.
// RUN: %{with} -fplugin=%plugin -idirafter %build_dir/lib/clang-f16/include -O2 \
// RUN:   %S/../Headers/f16math.c -o %t && %t

#include <stdio.h>

// Going through float gets each of these results wrong.
volatile _Float16 Exponent = 0x1.de4p-8;
volatile double NearTie = 1 + 0x1p-8 + 0x1p-40;
volatile int Integer = (1 << 30) + (1 << 22) + 1;

int main(void) {
  // CHECK: 0x1.01cp+0
  printf("%a\n", (double)__builtin_expf16(Exponent));
  // CHECK-NEXT: 0x1.02p+0
  printf("%a\n", (double)(__bf16)NearTie);
  // CHECK-NEXT: 0x1.02p+30
  printf("%a\n", (double)(__bf16)Integer);
}
