//===- ExportNames.cpp - The names by which DXC links functions -----------===//
//
// Clang mangles HLSL as on Linux. DXC follows Microsoft's C++ scheme, with
// vectors as instances of a class template, and Direct3D takes a function's
// plain name from that form alone.
//
//===----------------------------------------------------------------------===//

#include "Program.h"
#include "Sema/Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Decl.h"

using namespace clang;

namespace f16::hlsl {
namespace {

/// The scheme writes a digit for each of the first ten items that recurs.
class BackReferences {
public:
  /// The digit for \p Key if it has been seen, and otherwise \p Text.
  std::string abbreviate(const std::string &Key, const std::string &Text) {
    if (const auto *Found = llvm::find(Seen, Key); Found != Seen.end())
      return std::to_string(Found - Seen.begin());
    if (Seen.size() < 10)
      Seen.push_back(Key);
    return Text;
  }

private:
  SmallVector<std::string, 10> Seen;
};

class Mangler {
public:
  std::optional<std::string> run(const FunctionDecl &Function);

private:
  std::string getName(const std::string &Name) {
    return Names.abbreviate(Name, Name + '@');
  }
  std::string getScalar(QualType T);
  std::string getType(QualType T);
  std::string getParameter(QualType T);

  BackReferences Names, Parameters;
  bool Known = true;
};

} // namespace

std::string Mangler::getScalar(QualType T) {
  static constexpr std::pair<BuiltinType::Kind, StringRef> Codes[] = {
      {BuiltinType::Void, "X"},  {BuiltinType::Bool, "_N"},
      {BuiltinType::Short, "F"}, {BuiltinType::UShort, "G"},
      {BuiltinType::Int, "H"},   {BuiltinType::UInt, "I"},
      {BuiltinType::Long, "_J"}, {BuiltinType::ULong, "_K"},
      {BuiltinType::Float, "M"}, {BuiltinType::Double, "N"}};
  if (T->isHalfType())
    return "$f16@";
  if (isWideHalf(T))
    return "$halff@";
  if (T->isFloat16Type())
    return "$min16f@";
  if (T->isBitIntType() && T->isSignedIntegerType())
    return "$min16i@";
  if (T->isBitIntType())
    return "$min16ui@";
  for (auto [Kind, Code] : Codes)
    if (T->isSpecificBuiltinType(Kind))
      return Code.str();
  Known = false;
  return {};
}

std::string Mangler::getType(QualType T) {
  const auto *Vector = T->getAs<VectorType>();
  if (!Vector)
    return getScalar(T);
  // The numbers 1 to 10 are the digits 0 to 9.
  return 'V' +
         getName("?$vector@" + getScalar(Vector->getElementType()) + "$0" +
                 std::to_string(Vector->getNumElements() - 1)) +
         '@';
}

std::string Mangler::getParameter(QualType T) {
  // `out` and `inout` are restricted references.
  std::string Text =
      (T->isReferenceType() ? "AIA" : "") + getType(T.getNonReferenceType());
  return Text.size() > 1
             ? Parameters.abbreviate(T.getCanonicalType().getAsString(), Text)
             : Text;
}

std::optional<std::string> Mangler::run(const FunctionDecl &Function) {
  std::string Text = "\01?" + getName(Function.getNameAsString());
  for (const DeclContext *Scope = Function.getParent(); Scope;
       Scope = Scope->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope))
      Text += getName(Namespace->getNameAsString());
  QualType Result = Function.getReturnType();
  Text += Result->isVectorType() ? "@YA?A" : "@YA";
  Text += getType(Result);
  for (const ParmVarDecl *Parameter : Function.parameters())
    Text += getParameter(Parameter->getType());
  Text += Function.param_empty() ? "XZ" : "@Z";
  return Known ? std::optional(Text) : std::nullopt;
}

std::optional<std::string> getExportName(const FunctionDecl &Function) {
  return Mangler().run(Function);
}

} // namespace f16::hlsl
