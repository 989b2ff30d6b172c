//===- updates.h - Assignments that Clang has no node for -----------------===//
//
// The compiler calls these, by the name of the operator, for a place that is a
// matrix, some of its cells, or a vector of another type than the value.
//
//===----------------------------------------------------------------------===//

#define __F16_UPDATE(Name, Op)                                                 \
  template <class P, class V> P __##Name##Assign(V value, inout P place) {     \
    return place = (P)(place Op value);                                        \
  }
#define __F16_STEP(Name, Op)                                                   \
  template <class P, class V> P __##Name(V one, inout P place) {               \
    P before = place;                                                          \
    place = place Op one;                                                      \
    return before;                                                             \
  }

__f16_type()
template <class P, class V> P __Assign(V value, out P place) { return place = value; }
__F16_UPDATE(Add, +) __F16_UPDATE(Sub, -) __F16_UPDATE(Mul, *) __F16_UPDATE(Div, /)
__F16_UPDATE(Rem, %) __F16_UPDATE(And, &) __F16_UPDATE(Or, |)  __F16_UPDATE(Xor, ^)
__F16_UPDATE(Shl, <<) __F16_UPDATE(Shr, >>)
__F16_STEP(PostInc, +) __F16_STEP(PostDec, -)
