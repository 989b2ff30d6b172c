//===- ModelResources.cpp - Loads, stores and atomics on resources --------===//

#include "Model.h"
#include "llvm/IR/Constants.h"
#include <cmath>

using namespace llvm;
using dxil::ResourceKind;

namespace f16::test {

uint64_t findTexel(const Resource &R, Position At, uint64_t Level) {
  if (Level >= R.Levels || uint64_t(At[3]) >= R.Layers)
    return R.Bytes.size();
  uint64_t Index = At[3];
  for (unsigned Axis : {2, 1, 0}) {
    if (uint64_t(At[Axis]) >= R.extent(Axis, Level))
      return R.Bytes.size();
    Index = Index * R.extent(Axis, Level) + At[Axis];
  }
  return R.levelOffset(Level) + Index * R.Type.texelBytes();
}

uint64_t readComponent(const Resource &R, uint64_t Offset, unsigned Lane,
                       Type *T) {
  const Format &F = R.Type;
  if (T->isIntegerTy() != (F.Holds <= Format::Signed))
    fail("a texel is read as the wrong type");
  unsigned Width = T->getScalarSizeInBits();
  if (Lane >= F.Lanes)
    return T->isIntegerTy() ? Lane == 3 : encodeFloat(Lane == 3, Width);
  uint64_t Bits = R.read(Offset + Lane * F.Bits / 8, F.Bits / 8);
  if (F.Holds == Format::UNorm)
    return encodeFloat(double(Bits) / double(maxUIntN(F.Bits)), Width);
  if (F.isFloat())
    return Width == F.Bits ? Bits
                           : encodeFloat(decodeFloat(Bits, F.Bits), Width);
  return F.Holds == Format::Signed ? SignExtend64(Bits, F.Bits) : Bits;
}

static Constant *loadTexel(const Operation &O, const Resource &R,
                           uint64_t Offset) {
  std::array<uint64_t, 4> Lanes{};
  for (auto [Lane, Bits] : enumerate(Lanes))
    Bits = readComponent(R, Offset, Lane, O.laneType());
  return O.result(Lanes);
}

/// Operands \p First and on are four values and a mask.
static void storeTexel(const Operation &O, Resource &R, uint64_t Offset,
                       unsigned First) {
  const Format &F = R.Type;
  if (O.bits(First + 4) != 0xf)
    fail("a typed store must write all four components");
  for (unsigned Lane = 0; Lane < F.Lanes; ++Lane) {
    uint64_t Bits = O.bits(First + Lane);
    if (F.Holds == Format::UNorm)
      Bits = std::lrint(std::clamp(O.real(First + Lane), 0.0, 1.0) *
                        double(maxUIntN(F.Bits)));
    else if (F.isFloat() && F.Bits != O.width(First))
      Bits = encodeFloat(O.real(First + Lane), F.Bits);
    else if (F.Holds == Format::Signed)
      Bits = O.integer(First + Lane);
    R.write(Offset + Lane * F.Bits / 8, F.Bits / 8, Bits);
  }
}

/// The position whose coordinates are operands \p First and on.
static Position getPosition(const Operation &O, const Resource &R,
                            unsigned First) {
  Position At{};
  for (unsigned Axis = 0; Axis < R.rank(); ++Axis)
    At[Axis] = O.integer(First + Axis);
  if (R.isArray())
    At[3] = O.integer(First + R.rank());
  return At;
}

/// The byte that the coordinates from operand \p First name, in any resource.
static uint64_t getAddress(const Operation &O, const View &V, unsigned First) {
  if (V.Declared == ResourceKind::RawBuffer)
    return O.bits(First);
  if (V.Declared != ResourceKind::StructuredBuffer)
    return findTexel(*V.Data, getPosition(O, *V.Data, First), 0);
  if (O.bits(First + 1) >= V.Stride)
    fail("an access lies outside its element of a structured buffer");
  return O.bits(First) * V.Stride + O.bits(First + 1);
}

static Constant *loadLanes(const Operation &O, const Resource &R,
                           uint64_t Offset, unsigned Count) {
  unsigned Width = O.laneType()->getScalarSizeInBits() / 8;
  SmallVector<uint64_t, 8> Lanes;
  for (unsigned Lane = 0; Lane < Count; ++Lane)
    Lanes.push_back(R.read(Offset + Lane * Width, Width));
  return O.result(Lanes);
}

static void storeLanes(const Operation &O, Resource &R, uint64_t Offset) {
  unsigned Width = O.width(3) / 8;
  for (unsigned Lane = 0; Lane < 4; ++Lane)
    if (O.bits(7) >> Lane & 1)
      R.write(Offset + Lane * Width, Width, O.bits(3 + Lane));
}

static Constant *loadFromTexture(const Operation &O, const Resource &R) {
  Position At = getPosition(O, R, 2);
  for (unsigned Axis = 0; Axis < R.rank(); ++Axis)
    At[Axis] += O.has(5 + Axis) ? O.integer(5 + Axis) : 0;
  return loadTexel(O, R, findTexel(R, At, R.Class == 'u' ? 0 : O.bits(1)));
}

static Constant *getDimensions(const Operation &O, const View &V) {
  const Resource &R = *V.Data;
  if (V.Declared == ResourceKind::RawBuffer)
    return O.result(R.Bytes.size());
  if (V.Declared == ResourceKind::StructuredBuffer)
    return O.result(R.Bytes.size() / V.Stride);
  if (!R.isTexture())
    return O.result(R.Size[0]);
  std::array<uint64_t, 4> Lanes{0, 0, 0, R.Levels};
  for (unsigned Axis = 0; Axis < R.rank(); ++Axis)
    Lanes[Axis] = R.extent(Axis, O.has(1) ? O.bits(1) : 0);
  if (R.isArray())
    Lanes[R.rank()] = R.Layers / (R.isCube() ? 6 : 1);
  return O.result(Lanes);
}

static Constant *updateAtomically(const Operation &O, const View &V) {
  bool Compares = O.Code == 79;
  uint64_t Offset = getAddress(O, V, Compares ? 1 : 2);
  unsigned Bits = O.width(5);
  uint64_t Old = V.Data->read(Offset, Bits / 8), X = O.bits(5);
  bool IsBelow = SignExtend64(Old, Bits) < O.integer(5);
  const uint64_t Choices[] = {
      Old + X,          Old & X,           Old | X,
      Old ^ X,          IsBelow ? Old : X, IsBelow ? X : Old,
      std::min(Old, X), std::max(Old, X),  X};
  if (!Compares || Old == O.bits(4))
    V.Data->write(Offset, Bits / 8, Compares ? X : Choices[O.bits(1)]);
  return O.result(Old);
}

static Constant *updateCounter(const Operation &O, const View &V) {
  if (!V.Counter)
    fail("a counter is not bound, or not declared");
  uint64_t Old = V.Counter->read(0, 4), New = Old + O.integer(1);
  V.Counter->write(0, 4, New);
  return O.result(O.integer(1) > 0 ? Old : New);
}

Constant *modelResources(const Operation &O, ArrayRef<View> Views) {
  if (!is_contained({59U, 66U, 67U, 68U, 69U, 70U, 72U, 78U, 79U, 139U, 140U},
                    O.Code))
    return nullptr;
  const View &V = Views[O.bits(0)];
  Resource &R = *V.Data;
  switch (O.Code) {
  case 59:
    return loadLanes(O, R, 16 * O.bits(1),
                     128 / O.laneType()->getScalarSizeInBits());
  case 66:
    return loadFromTexture(O, R);
  case 67:
    storeTexel(O, R, getAddress(O, V, 1), 4);
    break;
  case 68:
    if (V.Declared == ResourceKind::TBuffer)
      return loadLanes(O, R, 16 * O.bits(1), 4);
    return V.Declared == ResourceKind::TypedBuffer
               ? loadTexel(O, R, getAddress(O, V, 1))
               : loadLanes(O, R, getAddress(O, V, 1), 4);
  case 69:
  case 140:
    if (V.Declared == ResourceKind::TypedBuffer)
      storeTexel(O, R, getAddress(O, V, 1), 3);
    else
      storeLanes(O, R, getAddress(O, V, 1));
    break;
  case 70:
    return updateCounter(O, V);
  case 72:
    return getDimensions(O, V);
  case 139:
    return loadLanes(O, R, getAddress(O, V, 1), countr_one(O.bits(3)));
  default:
    return updateAtomically(O, V);
  }
  return O.result({});
}

} // namespace f16::test
