// Each way in which a definition comes to be emitted.
// RUN: clang-f16 -cc1 -std=c++20 -fsyntax-only -triple powerpc64le -aux-triple nvptx64 \
// RUN:   -verify -verify-ignore-unexpected=note %s
#include "../Inputs/cuda.h"

_Float16 X;
float source();

inline void called() { X *= X; }            // expected-error {{cannot compute}}
inline void addressTaken() { X *= X; }      // expected-error {{cannot compute}}
inline void inTable() { X *= X; }           // expected-error {{cannot compute}}
inline void cleanUp(int *) { X *= X; }      // expected-error {{cannot compute}}
__attribute__((used)) static void used() { X *= X; } // expected-error {{cannot compute}}
BOTH void bothSides(_Float16 *P) { *P *= *P; }       // expected-error {{cannot compute}}
void (*Table[])() = {inTable};

template <class T> void twice(T *P) { *P += *P; }       // expected-error {{cannot compute}}
template <class T> void explicitly(T *P) { *P += *P; }  // expected-error {{cannot compute}}
template void explicitly(_Float16 *);
template <int> void oneErrorForAll() { X *= X; }        // expected-error {{cannot compute}}

struct Member {
  ~Member() { X *= X; } // expected-error {{cannot compute}}
};
struct Base {
  Base(int) { X *= X; } // expected-error {{cannot compute}}
  virtual void inherited() { X *= X; } // expected-error {{cannot compute}}
  virtual ~Base() = default;
};
struct Made : Base {
  using Base::Base;
  Member M;
  _Float16 Initialised = source(); // expected-error {{cannot convert}}
  virtual void neverCalled() { X *= X; } // expected-error {{cannot compute}}
};
struct Keyed {
  virtual void key();
  virtual void other() { X *= X; } // expected-error {{cannot compute}}
};
void Keyed::key() {}
struct Converts {
  _Float16 Y;
  Converts(float F) : Y(F) {} // expected-error {{cannot convert}}
  operator float() { return Y; } // expected-error {{cannot convert}}
  void byPointer() { Y *= Y; } // expected-error {{cannot compute}}
};
struct Deleted {
  ~Deleted() { X *= X; } // expected-error {{cannot compute}}
};
struct Range {
  int *begin() { X *= X; return 0; } // expected-error {{cannot compute}}
  int *end();
};

_Float16 Dynamic = source();          // expected-error {{cannot convert}}
inline _Float16 Inline = source();    // expected-error {{cannot convert}}
thread_local _Float16 Local = source(); // expected-error {{cannot convert}}
void defaulted(float = X);            // expected-error {{cannot convert}}

float host(Deleted *D) {
  called(), twice(&X), oneErrorForAll<1>(), oneErrorForAll<2>(), defaulted();
  void (*Pointer)() = addressTaken;
  auto MemberPointer = &Converts::byPointer;
  __attribute__((cleanup(cleanUp))) int Guard;
  static _Float16 Once = source(); // expected-error {{cannot convert}}
  Made M(1);
  delete D;
  for (int I : Range()) {}
  [] { X *= X; }();                        // expected-error {{cannot compute}}
  [](auto *P) { *P *= *P; }(&X);           // expected-error {{cannot compute}}
  void (*Lambda)() = [] { X *= X; };       // expected-error {{cannot compute}}
  auto Captures = [F = float(X)] {};       // expected-error {{cannot convert}}
  return Converts(1);
}
