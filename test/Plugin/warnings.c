// Stock Clang gives the driver's warnings, under the same controls.

// DEFINE: %{no_notes} = -Xclang -verify-ignore-unexpected=note
// DEFINE: %{check} = %stock -fplugin=%plugin -fsyntax-only %s %{no_notes} -Xclang
// RUN: %{check} -verify=default
// RUN: %{check} -verify=default,sum -fplugin-arg-f16-Wf16
// RUN: %{check} -verify=default,sum -Wno-unknown-warning-option -Wf16-accumulator
// RUN: %{check} -verify=sum -fplugin-arg-f16-Wf16 -fplugin-arg-f16-Wno-f16-overflow
// RUN: %{check} -verify=error -fplugin-arg-f16--Werror=f16-overflow
// The driver has all of it already, and says nothing twice.
// RUN: clang-f16 -fplugin=%plugin -fsyntax-only %s %{no_notes} -Xclang -verify=default

// RUN: not %stock -fplugin=%plugin -fsyntax-only %s -fplugin-arg-f16-Wf16-overflwo \
// RUN:   -fplugin-arg-f16-ff16-emulate 2>&1 | FileCheck %s
// CHECK: error: the f16 plugin does not take '-Wf16-overflwo'; it takes -Wf16 flags
// CHECK: error: the f16 plugin does not take '-ff16-emulate'; that needs the clang-f16 driver

// default-warning@+2 {{becomes infinity}}
// error-error@+1 {{becomes infinity}}
_Float16 Big = 7e4;

#pragma clang diagnostic ignored "-Wf16-overflow"
_Float16 Meant = 7e4;

_Float16 sum(const _Float16 *Terms, int Count) {
  _Float16 Sum = 0;
  for (int I = 0; I < Count; ++I)
    Sum += Terms[I]; // sum-warning {{carried through a loop}}
  return Sum;
}

_Static_assert(sizeof(1.5bf16) == 2 && __BFLT16_MANT_DIG__ == 8, "");
