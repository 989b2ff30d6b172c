//===- Stages.cpp - What a stage takes and passes on ----------------------===//

#include "clang-f16/Shader/Stages.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ErrorHandling.h"

using namespace llvm;

namespace f16::shader {

static constexpr SystemValueInfo SystemValues[] = {
#define SYSTEM_VALUE(Name, Roles, Lane, Lanes, Minor, Kind, Direct3D, BuiltIn) \
  {#Name, Roles, SystemValueInfo::Lane, Lanes, Minor, Kind, Direct3D},
#include "clang-f16/Shader/SystemValues.def"
};

StringRef getName(Stage Kind) {
  switch (Kind) {
  case Stage::Vertex:
    return "vertex";
  case Stage::Hull:
    return "hull";
  case Stage::Domain:
    return "domain";
  case Stage::Geometry:
    return "geometry";
  case Stage::Pixel:
    return "pixel";
  case Stage::Compute:
    return "compute";
  }
  llvm_unreachable("every stage has a name");
}

bool isOutput(Port At) {
  return is_contained({Port::VertexOut, Port::HullPointOut, Port::PatchOut,
                       Port::DomainOut, Port::GeometryOut, Port::PixelOut},
                      At);
}

const SystemValueInfo &getInfo(SystemValue Value) {
  return SystemValues[to_underlying(Value)];
}

Role getRole(SystemValue Value, Port At) {
  auto Letters = make_filter_range(getInfo(Value).Roles,
                                   [](char Letter) { return Letter != ' '; });
  return Role(*std::next(Letters.begin(), to_underlying(At)));
}

std::optional<SystemValue> findSystemValue(StringRef Semantic) {
  if (!Semantic.consume_front_insensitive("SV_"))
    return SystemValue::None;
  for (auto [Index, Info] : enumerate(SystemValues))
    if (SystemValue(Index) != SystemValue::None &&
        Semantic.equals_insensitive(Info.Name))
      return SystemValue(Index);
  return std::nullopt;
}

const DataType &Varying::getLeafType() const {
  const DataType *Leaf = &Type;
  while (Leaf->Kind == DataType::Array)
    Leaf = &Leaf->Members.front();
  return *Leaf;
}

} // namespace f16::shader
