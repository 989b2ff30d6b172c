//===- ModelTextures.cpp - Sampling, gathering and derivatives -----------===//
//
// Filtering is exact, and stops at the edges of a cube's faces.
//
//===----------------------------------------------------------------------===//

#include "Model.h"
#include <cmath>

using namespace llvm;

namespace f16::test {
namespace {

/// All of these operations start with a texture, a sampler, four coordinates
/// and the offsets.
class Sampling {
public:
  Sampling(const Operation &O, ArrayRef<View> Views);

  Constant *sample(double Level) const;
  Constant *gather(unsigned Channel) const;
  /// Samples no finer than a last operand that is defined.
  Constant *sampleWithClamp(double Level) const;

  std::optional<double> Reference;

private:
  void projectOntoCube();
  double fetch(Position At, unsigned Level, unsigned Channel) const;
  double filter(unsigned Level, unsigned Channel) const;

  const Operation &O;
  const Resource &Texture, &Sampler;
  std::array<double, 3> Point{};
  int64_t Layer = 0;
};

} // namespace

Sampling::Sampling(const Operation &O, ArrayRef<View> Views)
    : O(O), Texture(*Views[O.bits(0)].Data), Sampler(*Views[O.bits(1)].Data) {
  unsigned Axes = Texture.isCube() ? 3 : Texture.rank();
  for (unsigned Axis = 0; Axis < Axes; ++Axis)
    Point[Axis] = O.real(2 + Axis);
  if (Texture.isArray())
    Layer =
        std::clamp<int64_t>(std::lrint(O.real(2 + Axes)), 0,
                            Texture.Layers / (Texture.isCube() ? 6 : 1) - 1);
  if (Texture.isCube())
    projectOntoCube();
}

void Sampling::projectOntoCube() {
  auto [X, Y, Z] = Point;
  unsigned Axis =
      max_element(
          Point, [](double A, double B) { return std::abs(A) < std::abs(B); }) -
      Point.begin();
  double Major = std::abs(Point[Axis]);
  unsigned Face = 2 * Axis + (Point[Axis] < 0);
  const double Across[] = {-Z, Z, X, X, X, -X},
               Down[] = {-Y, -Y, Z, -Z, -Y, -Y};
  Point = {(Across[Face] / Major + 1) / 2, (Down[Face] / Major + 1) / 2, 0};
  Layer = 6 * Layer + Face;
}

double Sampling::fetch(Position At, unsigned Level, unsigned Channel) const {
  for (unsigned Axis = 0; Axis < Texture.rank(); ++Axis) {
    int64_t Extent = Texture.extent(Axis, Level);
    At[Axis] += Texture.isCube() ? 0 : O.integer(6 + Axis);
    At[Axis] = Sampler.Wrap ? mod(At[Axis], Extent)
                            : std::clamp<int64_t>(At[Axis], 0, Extent - 1);
  }
  At[3] = Layer;
  Type *T = O.laneType();
  uint64_t Bits =
      readComponent(Texture, findTexel(Texture, At, Level), Channel, T);
  if (T->isIntegerTy())
    return uint32_t(Bits);
  double Value = decodeFloat(Bits, T->getScalarSizeInBits());
  return Reference ? *Reference < Value : Value;
}

double Sampling::filter(unsigned Level, unsigned Channel) const {
  double Sum = 0;
  for (unsigned Corner = 0;
       Corner < (Sampler.Linear ? 1U << Texture.rank() : 1); ++Corner) {
    Position At{};
    double Weight = 1;
    for (unsigned Axis = 0; Axis < Texture.rank(); ++Axis) {
      double X =
          Point[Axis] * Texture.extent(Axis, Level) - 0.5 * Sampler.Linear;
      bool Far = Corner >> Axis & 1;
      At[Axis] = int64_t(std::floor(X)) + Far;
      if (Sampler.Linear)
        Weight *= Far ? X - std::floor(X) : 1 - (X - std::floor(X));
    }
    Sum += Weight * fetch(At, Level, Channel);
  }
  return Sum;
}

static Constant *getResult(const Operation &O, std::array<double, 4> Values) {
  Type *T = O.laneType();
  std::array<uint64_t, 4> Lanes{};
  for (auto [Lane, Value] : zip(Lanes, Values))
    Lane = T->isIntegerTy() ? uint64_t(Value)
                            : encodeFloat(Value, T->getScalarSizeInBits());
  return O.result(Lanes);
}

Constant *Sampling::sample(double Level) const {
  Level = std::clamp(Sampler.Linear ? Level : std::round(Level), 0.0,
                     Texture.Levels - 1.0);
  double Lower = std::floor(Level), Upper = std::ceil(Level);
  std::array<double, 4> Values{};
  for (auto [Channel, Value] : enumerate(Values))
    Value = (1 - (Level - Lower)) * filter(unsigned(Lower), Channel) +
            (Level - Lower) * filter(unsigned(Upper), Channel);
  return getResult(O, Values);
}

Constant *Sampling::gather(unsigned Channel) const {
  auto X = int64_t(std::floor(Point[0] * Texture.Size[0] - 0.5));
  auto Y = int64_t(std::floor(Point[1] * Texture.Size[1] - 0.5));
  return getResult(
      O, {fetch({X, Y + 1}, 0, Channel), fetch({X + 1, Y + 1}, 0, Channel),
          fetch({X + 1, Y}, 0, Channel), fetch({X, Y}, 0, Channel)});
}

Constant *Sampling::sampleWithClamp(double Level) const {
  unsigned Last = O.Operands.size() - 1;
  return sample(O.has(Last) ? std::max(Level, O.real(Last)) : Level);
}

/// \p Gradient takes an axis of the texture, and 0 for x or 1 for y.
static double getLevel(const Resource &Texture,
                       function_ref<double(unsigned, unsigned)> Gradient) {
  double AlongX = 0, AlongY = 0;
  for (unsigned Axis = 0; Axis < Texture.rank(); ++Axis) {
    AlongX = std::hypot(AlongX, Gradient(Axis, 0) * Texture.Size[Axis]);
    AlongY = std::hypot(AlongY, Gradient(Axis, 1) * Texture.Size[Axis]);
  }
  return std::log2(std::max(AlongX, AlongY));
}

bool takesDerivatives(unsigned Code) {
  return is_contained({60U, 61U, 64U, 81U, 83U, 84U, 85U, 86U, 255U}, Code);
}

Constant *modelDerivative(unsigned Lane, ArrayRef<const Operation *> Quad,
                          ArrayRef<View> Views) {
  if (is_contained(Quad, nullptr))
    fail("a derivative is taken where part of its quad is not running");
  const Operation &O = *Quad[Lane];
  // A coarse derivative is that of the quad's first row or column.
  auto Difference = [&](unsigned Operand, unsigned Along, unsigned Near = 0) {
    unsigned Step = 1 << Along;
    return Quad[Near | Step]->real(Operand) - Quad[Near & ~Step]->real(Operand);
  };
  if (O.Code == 83 || O.Code == 84)
    return O.realResult(Difference(0, O.Code == 84));
  if (O.Code == 85 || O.Code == 86)
    return O.realResult(Difference(0, O.Code == 86, Lane));

  const Resource &Texture = *Views[O.bits(0)].Data;
  double Level = getLevel(Texture, [&](unsigned Axis, unsigned Along) {
    return Difference(2 + Axis, Along);
  });
  if (O.Code == 81)
    return O.realResult(O.bits(5) ? std::clamp(Level, 0.0, Texture.Levels - 1.0)
                                  : Level);
  Sampling S(O, Views);
  if (O.Code == 64 || O.Code == 255)
    S.Reference = O.real(9);
  if (O.Code == 61 || O.Code == 255)
    Level += O.real(S.Reference ? 10 : 9);
  return S.sampleWithClamp(Level);
}

Constant *modelSampling(const Operation &O, ArrayRef<View> Views) {
  if (!is_contained({62U, 63U, 65U, 73U, 74U, 224U, 254U}, O.Code))
    return nullptr;
  Sampling S(O, Views);
  if (O.Code == 65 || O.Code == 74 || O.Code == 224 || O.Code == 254)
    S.Reference = O.real(9);
  switch (O.Code) {
  case 62:
    return S.sample(O.real(9));
  case 63:
  case 254:
    return S.sampleWithClamp(
        getLevel(*Views[O.bits(0)].Data, [&](unsigned Axis, unsigned Along) {
          return O.real((S.Reference ? 10 : 9) + 3 * Along + Axis);
        }));
  case 65:
    return S.sample(0);
  case 224:
    return S.sample(O.real(10));
  default:
    return S.gather(O.bits(8));
  }
}

} // namespace f16::test
