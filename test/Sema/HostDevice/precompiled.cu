// The rules follow calls into a precompiled header.
// DEFINE: %{cc1} = clang-f16 -cc1 -triple powerpc64le -aux-triple nvptx64
// RUN: %{cc1} -emit-pch %s -o %t.pch
// RUN: %{cc1} -include-pch %t.pch -emit-llvm-only -verify -verify-ignore-unexpected=note %s
#ifndef HEADER
#define HEADER
inline void called(_Float16 *P) { *P *= *P; }
inline void unused(_Float16 *P) { *P *= *P; }
#else
// expected-error@7 {{cannot compute}}
void host(_Float16 *P) { called(P); }
#endif
