// The linker's optimiser selects between halves here, which takes helpers that libgcc lacks.
// REQUIRES: qemu-s390x, libc-s390x
// DEFINE: %{build} = clang-f16 -O2 --target=s390x-linux-gnu -static -fuse-ld=lld %s -o %t
// RUN: %{build} -flto && qemu-s390x %t
// RUN: %{build} -flto=thin && qemu-s390x %t

volatile _Float16 seen;
__attribute__((noinline)) void keep(_Float16 x) { seen = x; }
__attribute__((noinline)) void choose(int first, _Float16 x) { keep(first ? x : 4); }

int main(int count, char **words) {
  seen = 3;
  choose(count, seen);
  if (seen != 3)
    return 1;
  choose(!count, seen);
  return seen != 4;
}
