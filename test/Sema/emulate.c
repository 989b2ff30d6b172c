// DEFINE: %{cc1} = clang-f16 -cc1 -fsyntax-only %s
// RUN: %{cc1} -triple powerpc64le -verify=half,bfloat
// RUN: %{cc1} -triple i686 -verify=half,bfloat
// RUN: %{cc1} -triple wasm32 -ff16-emulate -fno-f16-emulate -x c++ -verify=half,bfloat
// RUN: %{cc1} -triple s390x -verify=bfloat
// RUN: %{cc1} -triple x86_64 -verify=none
// RUN: %{cc1} -triple powerpc64le -ff16-emulate -verify=none
// RUN: %{cc1} -triple mips -ff16-emulate -x c++ -verify=none
// RUN: %{cc1} -triple avr -ff16-emulate -verify=none
// none-no-diagnostics

_Float16 Half; // half-error {{_Float16 is not supported on this target}} half-note {{use -ff16-emulate to provide '_Float16'}}
__bf16 BFloat; // bfloat-error {{__bf16 is not supported on this target}} bfloat-note {{use -ff16-emulate to provide '__bf16'}}
float A = 1.0f16;  // half-error {{invalid suffix 'f16'}} half-note {{use -ff16-emulate}}
float B = 1.0BF16; // bfloat-error {{invalid suffix 'BF16'}} bfloat-note {{use -ff16-emulate}}
long Integer = 0x1bf16 + 0xf16;

#ifdef __F16_EMULATE__
_Static_assert(sizeof(_Float16) == 2 && sizeof(__bf16) == 2, "");
_Static_assert(_Alignof(__bf16) == _Alignof(_Float16), "");
_Static_assert(__FLT16_MANT_DIG__ == 11 && __BFLT16_MANT_DIG__ == 8, "");
#elif defined(__powerpc__) && (defined(__FLT16_MAX__) || defined(__BFLT16_MAX__))
#error a macro promises a type that is refused
#endif
