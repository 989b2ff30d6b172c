// RUN: clang-f16 -cc1 -triple x86_64 -std=c++20 -fsyntax-only -Wall -Wold-style-cast -Wconversion -verify %s
// RUN: clang-f16 -cc1 -triple powerpc64le -std=c++20 -ff16-emulate -fsyntax-only -verify %s
// RUN: echo '__bf16 X = 0.1bf16; _Static_assert(sizeof 1.bf16 == 2, "");' > %t.c
// RUN: clang-f16 -cc1 -triple x86_64 -std=c89 -emit-llvm -disable-llvm-passes %t.c -o - | FileCheck %s
// RUN: clang-f16 -cc1 -triple x86_64 -E %t.c | FileCheck --check-prefix=TEXT %s
// CHECK: @X = global bfloat 0xR3DCD
// TEXT: = 0.1bf16;

constexpr unsigned bits(__bf16 X) { return __builtin_bit_cast(unsigned short, X); }

static_assert(__is_same(decltype(1.5bf16), __bf16));
static_assert(bits(1.5bf16) == 0x3fc0 && bits(-2e0BF16) == 0xc000);
static_assert(bits(0x1.8p1bf16) == 0x4040 && bits(1'000.bf16) == 0x447a);
// Just above a tie, which a first rounding to float or double would make exact.
static_assert(bits(1.00390625000000000000001bf16) == 0x3f81);
static_assert(bits(1.00390625bf16) == 0x3f80);

static_assert(bits(__BFLT16_MAX__) == 0x7f7f && bits(__BFLT16_NORM_MAX__) == 0x7f7f);
static_assert(bits(__BFLT16_MIN__) == 0x0080 && bits(__BFLT16_DENORM_MIN__) == 1);
static_assert(bits(1.0bf16 + __BFLT16_EPSILON__) == 0x3f81);

// Places where the parser looks ahead, or keeps tokens for later.
#define PASTE(X) X##bf16
template <__bf16 V> struct Tag {};
struct S {
  S(__bf16 = 1.0bf16);
  __bf16 Member = PASTE(2.0);
  __bf16 get() { return 3.0bf16; }
};
void statements(__bf16 *P) {
  S(1.0bf16).get();
  S Named(2.0bf16), Braced{3.0bf16};
  *P = (1.0bf16) + (__bf16{2.0bf16});
  *P = static_cast<__bf16>(1.0bf16) * (*P) - 1.0bf16;
  [[maybe_unused]] Tag<1.0bf16> T;
  1.0bf16 < *P ? void() : void();
}

__bf16 Large = 1e39bf16;  // expected-warning {{too large for type '__bf16'}}
__bf16 Small = 1e-45bf16; // expected-warning {{too small for type '__bf16'}}
__bf16 Integer = 1bf16;   // expected-error {{invalid digit 'b'}}
