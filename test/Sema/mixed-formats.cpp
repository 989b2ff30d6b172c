// An operation on a _Float16 and a __bf16 is done in float.
// RUN: clang-f16++ -std=c++20 -fms-extensions -fopenmp-simd -Wall -Wold-style-cast -Werror %s -o %t && %t
// RUN: clang-f16++ -std=c++20 -fms-extensions -O2 -ff16-portable %s -o %t && %t
// RUN: clang-f16++ -std=c++20 -fms-extensions -fsyntax-only %s
// RUN: clang-f16++ -std=c++20 -fms-extensions --analyze %s -o /dev/null

constexpr __bf16 Big = 131072, Tiny = 0x1p-40f;
constexpr _Float16 One = 1, Zero = 0, Fine = 1025;
#define IS_FLOAT(E, Value) static_assert(__is_same(decltype(E), float) && (E) == (Value))

IS_FLOAT(Big * One, 131072);
IS_FLOAT(One + Big, 131073);
IS_FLOAT(Big - Fine, 130047);
IS_FLOAT(One / Big, 0x1p-17f);
IS_FLOAT(true ? Big : One, 131072);
IS_FLOAT(false ? Big : Fine, 1025);
IS_FLOAT(Big ?: One, 131072);
IS_FLOAT(Big * __fp16(1), 131072);
static_assert(Tiny != Zero && Tiny > Zero && Zero < Tiny && !(Tiny <= Zero));
static_assert(__builtin_isgreater(Tiny, Zero));
static_assert(__is_same(decltype(Big * Big), __bf16) && __is_same(decltype(Big, One), const _Float16 &));
static_assert(__is_same(decltype(Big * __builtin_complex(One, One)), _Complex float));

template <class... T> constexpr auto product(T... X) { return (... * X); }
template <class A, class B> constexpr A scaled(A X, B Y) { return X *= Y; }
template <class A, class B> concept GivesFloat = __is_same(decltype(A() + B()), float);
IS_FLOAT(product(One, Big, One), 131072);
static_assert(scaled(Big, One) == Big && scaled(_Float16(0x1p-10f), Big) == 128);
static_assert(GivesFloat<__bf16, _Float16> && !GivesFloat<__bf16, __bf16>);

constexpr int overloaded(float) { return 32; }
constexpr int overloaded(_Float16) { return 16; }
static_assert(overloaded(Big * One) == 32);

// Clang rebuilds these at each use.
consteval int immediate() { return 0; }
struct Member { float X = Big * One + immediate(); };
constexpr float argument(float X = Big * One + immediate()) { return X; }
static_assert(Member().X == 131072 && argument() == 131072);

using Halves = _Float16 __attribute__((ext_vector_type(4)));
using GnuHalves = _Float16 __attribute__((vector_size(8)));
using GnuBFloats = __bf16 __attribute__((vector_size(8)));
static_assert(__is_same(decltype(Halves() * Big), Halves));
static_assert(scaled(Halves(0x1p-10f), Big)[1] == 128);

struct Property {
  __bf16 get() { return Value; }
  void put(__bf16 X) { Value = X; }
  __declspec(property(get = get, put = put)) __bf16 X;
  __bf16 Value = Big;
};

#define CHECK(E) if (!(E)) return __LINE__
int main() {
  volatile __bf16 B = Big, T = Tiny;
  volatile _Float16 H = One, Small = 0x1p-10f, Z = Zero;
  auto Sum = B + H;
  CHECK(Sum == 131073);

  _Atomic(_Float16) Shared = Small;
  Shared *= B;
  CHECK(Shared == 128 && Shared * B == 0x1p24f);
  __fp16 Stored = Small;
  Stored *= B;
  CHECK(Stored == 128);
  _Complex _Float16 Complex = {Small, Small};
  Complex *= B;
  CHECK(__imag__ Complex == 128);
  Property P;
  P.X *= H;
  CHECK(H * P.X == 131072);

  Halves V[2] = {Small, Small}, *Next = V;
  *Next++ *= B;
  V[1].xy *= B;
  CHECK(Next == V + 1 && V[0].w == 128 && V[1].y == 128 && V[1].z == Small);
  CHECK((V[0] / B).x == Small && (B / V[0]).x == 1024 && (Halves(Z) < T).x == -1);
  GnuHalves G = {Small};
  GnuBFloats Other = {B, 3};
  CHECK((G * Other)[0] == 128 && (Z ? G : Other)[1] == 3);
}
