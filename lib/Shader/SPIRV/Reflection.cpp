//===- Reflection.cpp - HLSL's names, for -fspv-reflect -------------------===//

#include "../DataTypes.h"
#include "Emitter.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using llvm::dxil::ResourceKind;

namespace f16::shader::spirv {

constexpr StringLiteral HLSLExtension = "SPV_GOOGLE_hlsl_functionality1";

static void decorateWithText(Builder &B, Id Target, spv::Decoration Kind,
                             StringRef Text) {
  // It also brings OpDecorateString.
  B.requireExtension(HLSLExtension, 4);
  B.add(Builder::Decorations, spv::OpDecorateString,
        withString({Target, Kind}, Text));
}

void reflectSemantic(Builder &B, Id Variable, StringRef Semantic) {
  decorateWithText(B, Variable, spv::DecorationUserSemantic, Semantic);
}

static std::string spellType(const DataType &T) {
  if (T.Kind == DataType::Struct)
    return T.TypeName;
  if (T.Kind == DataType::Array)
    return spellType(T.Members.front()) + "[" + utostr(T.Count) + "]";
  std::string Name = isFloat(T.Element)    ? "float"
                     : isSigned(T.Element) ? "int"
                                           : "uint";
  unsigned Size = getElementSize(T.Element);
  if (T.Element == llvm::dxil::ElementType::I1)
    Name = "bool";
  else if (T.MinimumPrecision)
    Name = "min16" + Name;
  else if (Size != 4 && isFloat(T.Element))
    Name = Size == 2 ? "half" : "double";
  else if (Size != 4)
    Name += utostr(8 * Size) + "_t";
  if (T.Kind == DataType::Matrix)
    Name += utostr(T.Rows) + "x";
  return T.Kind == DataType::Scalar ? Name : Name + utostr(T.Count);
}

static std::string spellUserType(const Resource &R) {
  if (R.TypeName.empty())
    return R.Kind == ResourceKind::TBuffer ? "tbuffer" : "cbuffer";
  std::string Name = StringRef(R.TypeName).lower();
  if (R.Kind == ResourceKind::RawBuffer)
    return Name;
  return Name + ":<" + spellType(R.Type) +
         (R.Samples ? "," + utostr(R.Samples) : "") + ">";
}

void reflectResource(Builder &B, const Resource &R, const Descriptor &D) {
  if (R.Kind == ResourceKind::Sampler || R.PushConstant ||
      R.Name == Resource::GlobalsName)
    return;
  B.requireExtension("SPV_GOOGLE_user_type");
  decorateWithText(B, D.Variable, spv::DecorationUserTypeGOOGLE,
                   spellUserType(R));
  if (D.Counter)
    B.add(Builder::Decorations, spv::OpDecorateId,
          {D.Variable, spv::DecorationCounterBuffer, D.Counter});
}

} // namespace f16::shader::spirv
