// DEFINE: %{ir} = clang-f16 --target=x86_64-linux-gnu -w -S -emit-llvm %s -o -
// RUN: %{ir} -O2 | FileCheck %s --implicit-check-not={{define.*avx2}}
// RUN: %{ir} -O2 -march=ivybridge | grep 'scale.avx2'
// RUN: %{ir} -O2 -fno-f16-dispatch -ff16-dispatch | grep 'scale.avx2'
// RUN: clang-f16 --target=x86_64-windows-msvc -w -O2 -g -c %s -o %t.o

// DEFINE: %{single} = not grep -E 'ask_cpu|\.baseline'
// RUN: %{ir} -O2 -fno-f16-dispatch | %{single}
// RUN: %{ir} -O2 -fno-f16-lowering | %{single}
// RUN: %{ir} -O2 -ffreestanding | %{single}
// RUN: %{ir} -O1 | %{single}
// RUN: %{ir} -Os | %{single}
// RUN: %{ir} -O2 -mno-avx | %{single}
// RUN: %{ir} -O2 -mno-avx2 | %{single}
// RUN: %{ir} -O2 -mno-f16c | %{single}
// RUN: %{ir} -O2 -mno-sse4.1 | %{single}
// RUN: %{ir} -O2 -march=x86-64-v3 | %{single}
// RUN: %{ir} -O2 --target=i686-linux-gnu -msse2 | %{single}

#define LOOP for (int i = 0; i < n; ++i) a[i] *= 3
typedef float Wide __attribute__((vector_size(32)));

extern "C" {
// CHECK-DAG: define internal void @scale.avx2(
// CHECK-DAG: define internal void @scale.baseline(
void scale(_Float16 *a, int n) { LOOP; }

// CHECK-DAG: define linkonce_odr hidden void @merged.avx2({{.*}} comdat
[[gnu::used]] inline void merged(_Float16 *a, int n) { LOOP; }

// None of these can have a second version, or needs one.
void take(Wide);
void passes_vector(_Float16 *a, int n, Wide *v) { LOOP; take(*v); }
void variadic(_Float16 *a, int n, ...) { LOOP; }
void labelled(_Float16 *a, int n) { LOOP; asm("here:"); }
void *caller(_Float16 *a, int n) { LOOP; return __builtin_return_address(0); }
[[gnu::target("no-avx")]] void ruled_out(_Float16 *a, int n) { LOOP; }
void floats(float *a, int n) { LOOP; }
void once(_Float16 *a) { *a *= 3; }
}
