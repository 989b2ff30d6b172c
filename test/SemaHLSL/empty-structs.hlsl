// Clang would crash on each list that is refused here.
// RUN: clang-f16-dxc -T lib_6_8 -fsyntax-only -Xclang -verify -Xclang -verify-ignore-unexpected=note %s

struct Tag {};
struct Functor { static const int Arity = 1; float apply(float X) { return X; } };
struct Tagged { float Value; Tag Kind; };
struct Child : Tagged { float More; };
struct FromTag : Tag { float X, Y; };
template <typename T> struct Pair { float First; T Second; };

static Tagged Global[2] = {1, 2}; // expected-error {{an initialiser list for an empty struct, or for what holds one, is not supported}}

template <typename T> float make() {
  Pair<T> Made = {1.0}; // expected-error {{for what holds one}}
  return Made.First;
}

struct Owner {
  float Field;
  void method() { Child Made = {1, 2}; } // expected-error {{for what holds one}}
};

export void lists() {
  Functor Call = {}; // expected-error {{for an empty struct}}
  int Nothing[] = {}; // expected-error {{an array cannot take its size from an empty list}}
  FromTag Derived = {1, 2}; // expected-error {{for what holds one}}
  Tagged First, Second = {1, 2}; // expected-error {{for what holds one}}
  make<Tag>();

  Tagged Zeroed = (Tagged)0;
  Pair<int> Pairs[] = {{1, 2}, {3, 4}};
  float Scalar = {1};
  const int Sizes[2] = {1, 2};
}
