// RUN: clang-f16 -cc1 -triple x86_64 -fsyntax-only -verify -verify-ignore-unexpected=note %s
// RUN: clang-f16 -cc1 -triple aarch64 -fsyntax-only -verify -verify-ignore-unexpected=note -x c++ %s

typedef _Float16 Half;
typedef Half Half4 __attribute__((ext_vector_type(4)));
typedef float Float4 __attribute__((ext_vector_type(4)));
#define MASK (-1e9f)
static const float Epsilon = 1e-8f;

Half Global = 1e5f; // expected-warning {{100000 becomes infinity in '_Float16', whose largest finite value is 65504; use 65504, an explicit infinity or a wider type [-Wf16-overflow]}}
Half Table[] = {1, 2, (Half)1e-9}; // expected-warning {{1e-09 becomes 0 in '_Float16', whose smallest positive value is 5.960464e-08; use at least that, or a wider type [-Wf16-underflow]}}
void take(Half);

Half overflow(Half *H, __fp16 *S, __bf16 *B, Half4 *V, float X, int C) {
  *H = MASK;           // expected-warning {{-1e+09 becomes -infinity}}
  *H = 65520.0f;       // expected-warning {{65520 becomes infinity}}
  *H = 300.0f * 300;   // expected-warning {{90000 becomes infinity}}
  *H = (Half)100000;   // expected-warning {{100000 becomes infinity}}
  *H = C ? X : -1e9f;  // expected-warning {{becomes -infinity}}
  *H = *H - 1e9f;      // expected-warning {{1e+09 makes the sum -infinity}}
  *H += 1e9f;          // expected-warning {{1e+09 makes the sum infinity}}
  *S = 1e5f;           // expected-warning {{infinity in '__fp16'}}
  *B = __FLT_MAX__;    // expected-warning {{infinity in '__bf16', whose largest finite value is 3.389531e+38}}
  *V = (Half)1e9f;     // expected-warning {{becomes infinity}}
  *V = __builtin_convertvector((Float4){1, 2, 1e9f, 4}, Half4); // expected-warning {{becomes infinity}}
  take(1e9f);          // expected-warning {{becomes infinity}}
  return __FLT_MAX__;  // expected-warning {{becomes infinity}}
}

void underflow(Half *H, __bf16 *B) {
  *H = Epsilon;        // expected-warning {{1e-08 becomes 0}}
  *H = 0x1p-25f;       // expected-warning {{becomes 0}}
  *H = *H + Epsilon;   // expected-warning {{1e-08 adds 0}}
  *H += Epsilon;       // expected-warning {{1e-08 adds 0}}
  *B = 1e-42f;         // expected-warning {{becomes 0 in '__bf16'}}
}

void nearMisses(Half *H, __bf16 *B, float *F, float X) {
  *H = 65519.0f;
  *H = 0x1.01p-25f;
  *H = 0.0f;
  *H = -__builtin_inff();
  *H = __builtin_nanf("");
  *B = MASK;
  *B = Epsilon;
  // The arithmetic is in float, and its result may well fit.
  *F = *H + Epsilon;
  *H = X + Epsilon;
  *H = *H / (*H + Epsilon);
  *H = *H * 1e5f;
  *H /= 1e5f;
  *H = *H - 7e4f;
  // These never run.
  *H = 1 ? 1.0f : 1e9f;
  if (sizeof(Half) == 4)
    *H = 1e9f;
  *F = sizeof((Half)1e9f);
  *F = _Generic(*F, float: 1, default: (Half)1e9f);
}

// Clang's own warnings are not repeated.
void stock(Half *H) {
  *H = 1e5f16;  // expected-warning {{magnitude of floating-point constant too large}}
  *H = 1e-9f16; // expected-warning {{magnitude of floating-point constant too small}}
  *H = 100000;  // expected-warning {{implicit conversion from 'int' to 'Half'}}
}
