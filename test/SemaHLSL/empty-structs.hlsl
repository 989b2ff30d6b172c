// An empty struct takes no value from a list.
// RUN: clang-f16-dxc -T lib_6_8 -fsyntax-only -Xclang -verify %s

struct Tag {};
struct Functor { static const int Arity = 1; float apply(float X) { return X; } };
struct Tagged { float Value; Tag Kind; };
struct FromTag : Tag { float X, Y; };
template <typename T> struct Pair { float First; T Second; };

static Tagged Global[2] = {1, 2};

template <typename T> float make() {
  Pair<T> Made = {1.0};
  return Made.First;
}

export void lists() {
  Functor Call = {};
  FromTag Derived = {1, 2};
  make<Tag>();
  int Nothing[] = {};     // expected-error {{an array cannot take its size from an empty list}}
  Tagged Second = {1, 2}; // expected-error {{too many initializers}}
}
