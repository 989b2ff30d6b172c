// DEFINE: %{gcn} = clang-f16 --target=amdgcn-amd-amdhsa -nogpulib -O2 \
// DEFINE:   -mllvm -verify-machineinstrs -S %s -o -
// RUN: %{gcn} -mcpu=kaveri | FileCheck %s --check-prefixes=CHECK,FLUSHING
// RUN: %{gcn} -mcpu=tonga -mllvm -global-isel | FileCheck %s --check-prefixes=CHECK,FLUSHING
// RUN: %{gcn} -mcpu=gfx90a | FileCheck %s --check-prefixes=CHECK,MIX
// RUN: %{gcn} -mcpu=gfx90a -mllvm -global-isel | FileCheck %s --check-prefixes=CHECK,MIX
// RUN: %{gcn} -mcpu=gfx1010 -mllvm -global-isel | FileCheck %s
// RUN: %{gcn} -mcpu=gfx1100 | FileCheck %s
// RUN: %{gcn} -mcpu=gfx900 -Xclang -fdenormal-fp-math-f32=preserve-sign | not grep _mix
// RUN: %{gcn} -mcpu=gfx1100 -Xclang -fdenormal-fp-math-f32=preserve-sign | not grep _mix
// RUN: %{gcn} -mcpu=kaveri -emit-llvm | not grep s_setreg

typedef _Float16 Pair __attribute__((ext_vector_type(2)));

// CHECK-LABEL: {{^}}choose:
// CHECK-NOT: v_cvt
// CHECK: s_setpc
void choose(_Float16 *h, int c) { h[0] = c ? h[1] : -h[2]; }

// Rounding the last step once would get thousands of quotients wrong.
// CHECK-LABEL: {{^}}divide:
// CHECK: v_rcp_f32
// CHECK-NOT: mixlo
// CHECK: v_div_fixup
void divide(_Float16 *h) { h[0] = h[1] / h[2]; }

// Operands in scalar registers must not pass the constant bus limit.
// CHECK-LABEL: {{^}}uniform:
// CHECK: v_div_fixup
__attribute__((amdgpu_kernel)) void
uniform(Pair *out, Pair a, Pair b, _Float16 c, _Float16 d, __bf16 e, __bf16 f) {
  out[0] = a / b;
  out[1].x = c / d;
  *(__bf16 *)&out[2] = e / f;
}

// CHECK-LABEL: {{^}}divide_bfloat:
// FLUSHING: s_nop 1
// FLUSHING-NEXT: s_getreg_b32 [[MODE:s[0-9]+]], hwreg(HW_REG_MODE, 4, 2)
// FLUSHING-NEXT: s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 3
// CHECK: v_rcp_f32
// FLUSHING: s_setreg_b32 hwreg(HW_REG_MODE, 4, 2), [[MODE]]
// CHECK-NOT: v_div_
// CHECK: s_setpc
void divide_bfloat(__bf16 *b) { b[0] = b[1] / b[2]; }

// With an addend of +0, a product of -0 would lose its sign.
// MIX-LABEL: {{^}}product:
// MIX-NOT: mixlo
// MIX: s_setpc
_Float16 product(float a, float b) { return a * b; }

typedef float Floats __attribute__((ext_vector_type(2)));
// MIX-LABEL: {{^}}products:
// MIX-NOT: mix{{lo|hi}}
// MIX: .size{{.*}}powers
Pair products(float a, float b) { return __builtin_convertvector((Floats){a * b, a * a}, Pair); }
Pair splat(float a, float b) { return __builtin_convertvector((Floats)(a * b), Pair); }
Pair roots(Pair x) { return __builtin_elementwise_sqrt(x); }
_Float16 powers(float a) { return __builtin_powif(a, 3); }

// CHECK-LABEL: {{^}}narrow:
// CHECK: v_cvt_f32_f64
// CHECK: v_cvt_f16_f32
void narrow(_Float16 *h, double d) { *h = d; }
