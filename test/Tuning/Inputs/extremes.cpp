// Loops that look for an extreme, a NaN or an infinity. With -DNAME=... it defines them; without,
// it compares the optimised ones with those of -O0 on data that is rich in NaNs, zeros and ties.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

struct Result {
  float value, other;
  long index;
};

#ifdef NAME
#define EACH for (long i = 0; i < n; ++i)
#define F(name) __builtin_elementwise_##name
// A case may start from `first`, which is any value.
#define CASE(...)                                                              \
  [](Result &r, const T *a, T *o, long n, T first) {                           \
    T m = first, l = first;                                                    \
    float f = first;                                                           \
    int k = -1;                                                                \
    __VA_ARGS__;                                                               \
    r = {f == (float)first || f != f ? (float)m : f, (float)l, k};             \
  },
#define RELATIONS(form) form(>) form(>=) form(<) form(<=)
#define PLAIN(op) CASE(EACH m = a[i] op m ? a[i] : m)
#define TAKES_NAN(op) CASE(EACH m = m op a[i] ? m : a[i])
#define IN_FLOAT(op) CASE(EACH f = a[i] op f ? a[i] : f; l = f)
#define INDEX(op) CASE(EACH if (a[i] op m) m = a[i], k = i)
#define INDEX_TAKES_NAN(op) CASE(EACH if (!(m op a[i])) m = a[i], k = i)
#define INDEX_ALONE(op) CASE(k = 0; for (int i = 1; i < n; ++i) if (a[i] op a[k]) k = i)
#define POINTER(op) CASE(auto p = a; for (auto q = a; q != a + n; ++q) if (*q op *p) p = q; k = p - a)
#define MAGNITUDE(op) CASE(EACH if (F(abs)(a[i]) op m) m = F(abs)(a[i]), l = a[i])
#define SPELLED_MAGNITUDE(op) CASE(EACH { T x = a[i] < 0 ? -a[i] : a[i]; m = x op m ? x : m; })
#define SCALED(op) CASE(EACH if ((float)a[i] * -3 op f) f = (float)a[i] * -3, k = i)
#define FIXED(op) CASE(for (int i = 0; i < 32; ++i) if (a[i] op m) m = a[i], k = i)
#define STORING(op) CASE(EACH { T x = F(abs)(o[i] = a[i]); m = x op m ? x : m; })
#define STORING_SIGNED(op) CASE(m = 1; l = -1; EACH { o[i] = a[i]; m = a[i] op m ? a[i] : m; l = a[i] op l ? a[i] : l; })
#define CALL(name) CASE(EACH m = F(name)(m, a[i])) CASE(EACH m = F(name)(m, o[i] = a[i]))
#define STOP(test) CASE(EACH if (test(a[i])) { k = i; break; })

template <class T> static bool run(unsigned which, Result &r, const T *a, T *o, long n, T first) {
  static void (*const cases[])(Result &, const T *, T *, long, T) = {
      RELATIONS(PLAIN) RELATIONS(TAKES_NAN) RELATIONS(IN_FLOAT) RELATIONS(INDEX)
      RELATIONS(INDEX_TAKES_NAN) RELATIONS(INDEX_ALONE) RELATIONS(POINTER) RELATIONS(MAGNITUDE)
      RELATIONS(SPELLED_MAGNITUDE) RELATIONS(SCALED) RELATIONS(FIXED) RELATIONS(STORING)
      RELATIONS(STORING_SIGNED) CALL(maximum) CALL(minimum) CALL(maximumnum) CALL(minimumnum)
      CASE(EACH { if (a[i] > m) m = a[i]; if (a[i] < l) l = a[i], k = i; })
      STOP(__builtin_isnan) STOP(__builtin_isinf) STOP(!__builtin_isfinite)};
  return which < sizeof cases / sizeof *cases && (cases[which](r, a, o, n, first), true);
}

bool NAME(bool half, unsigned which, Result &r, const void *a, void *o, long n, unsigned short first) {
  return half ? run(which, r, (const _Float16 *)a, (_Float16 *)o, n, __builtin_bit_cast(_Float16, first))
              : run(which, r, (const __bf16 *)a, (__bf16 *)o, n, __builtin_bit_cast(__bf16, first));
}
#else
typedef bool Cases(bool, unsigned, Result &, const void *, void *, long, unsigned short);
Cases plain, fast;

static bool same(float x, float y) { return !memcmp(&x, &y, 4) || (x != x && y != y); }

int main(int, char **argv) {
  // The data ends where the memory does.
  enum { Page = 1 << 16 };
  char *pages = (char *)mmap(0, 2 * Page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(pages + Page, Page, PROT_NONE);
  for (int round = 0; round < atoi(argv[1]); ++round) {
    const bool half = round & 1;
    const int infinity = half ? 0x7c00 : 0x7f80, n = rand() % 200, room = n < 32 ? 32 : n;
    const int signs = rand() % 3, range = rand() % 3 ? 1 + rand() % 3 : infinity, odd = rand() % 3;
    auto draw = [&]() -> unsigned short {
      int size = rand() % range;
      if (odd && rand() % (odd == 1 ? 4 : 100) == 0)
        return (infinity + (rand() % 3 ? rand() % (0x8000 - infinity) : 0)) | rand() % 2 << 15;
      return size | (signs == 2 ? rand() % 2 : signs) << 15;
    };
    unsigned short *a = (unsigned short *)(pages + Page) - room, o[200], first = draw();
    for (int i = 0; i < room; ++i)
      a[i] = draw();
    Result want, got;
    for (unsigned which = 0; plain(half, which, want, a, o, n, first); ++which) {
      fast(half, which, got, a, o, n, first);
      if (!same(want.value, got.value) || !same(want.other, got.other) || want.index != got.index)
        return printf("case %u, round %d: %a %a %ld, not %a %a %ld\n", which, round, got.value,
                      got.other, got.index, want.value, want.other, want.index) > 0;
    }
  }
}
#endif
