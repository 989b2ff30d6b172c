// clang-tidy has each warning as a check, and reports it once.

// REQUIRES: clang-tidy
// DEFINE: %{tidy} = clang-tidy -load %plugin --config={} --quiet
// RUN: %{tidy} --checks='-*,f16-*' --list-checks | grep -o 'f16-.*' > %t.checks
// RUN: grep -o '"f16-[a-z0-9-]*"' %source_dir/include/clang-f16/Basic/Diagnostics.def \
// RUN:   | tr -d '"' | sort | diff - %t.checks

// DEFINE: %{expect} = FileCheck %s --implicit-check-not='{{warning|error}}:'
// RUN: %{tidy} --checks='-*,clang-diagnostic-*,f16-*' %s -- | %{expect} --check-prefixes=BIG,SUM
// RUN: %{tidy} --checks='-*,f16-accumulator' %s -- -w | %{expect} --check-prefix=SUM
// RUN: not %{tidy} --checks='-*,f16-*' --warnings-as-errors=f16-overflow %s --

// BIG: :[[@LINE+1]]:16: warning: {{.*}} becomes infinity {{.*}} [f16-overflow]
_Float16 Big = 7e4;
_Float16 Excused = 7e4; // NOLINT(f16-overflow)
#pragma clang diagnostic ignored "-Wf16-overflow"
_Float16 Meant = 7e4;

__bf16 sum(const __bf16 *Terms, int Count) {
  __bf16 Sum = 0.0bf16;
  for (int I = 0; I < Count; ++I)
    // SUM: :[[@LINE+1]]:{{.*}} warning: {{.*}} [f16-accumulator]
    Sum += Terms[I];
  return Sum;
}
