//===- Operations.cpp - Which functions are operations on numbers ---------===//

#include "Sanitizer.h"
#include "clang-f16/Sema/LibraryTypes.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace f16::sanitizer;

namespace f16 {
namespace {

NumberKind kindOf(const llvm::fltSemantics &Format) {
  return &Format == &llvm::APFloat::IEEEhalf() ? NumberKind::Half
         : &Format == &llvm::APFloat::BFloat() ? NumberKind::BFloat
                                               : NumberKind::Float;
}

/// The type of a number, a vector of them or a class of the table.
std::optional<NumberType> numberTypeOf(QualType T, const ASTContext &Ctx) {
  T = T.getNonReferenceType();
  if (T->isIncompleteType())
    return std::nullopt;
  const unsigned Size = Ctx.getTypeSize(T);
  if (auto Known = getLibraryType(T); Known && Known->IsClass) {
    if (Size != 16 * Known->Lanes)
      return std::nullopt;
    return NumberType{kindOf(*Known->Format), 16, Known->Lanes};
  }
  if (T->isRecordType() &&
      T.getUnqualifiedType().getAsString(Ctx.getPrintingPolicy()) == "float2")
    return NumberType{NumberKind::Float, 32, 2};

  unsigned Lanes = 1;
  if (const auto *Vector = T->getAs<VectorType>()) {
    T = Vector->getElementType();
    Lanes = Vector->getNumElements();
  }
  const unsigned Bits = Ctx.getTypeSize(T);
  if (!T->isBuiltinType() || T->isBooleanType() || Bits > 64)
    return std::nullopt;
  if (T->isRealFloatingType())
    return NumberType{kindOf(Ctx.getFloatTypeSemantics(T)), Bits, Lanes};
  if (!T->isIntegerType())
    return std::nullopt;
  return NumberType{T->isSignedIntegerType() ? NumberKind::Signed
                                             : NumberKind::Unsigned,
                    Bits, Lanes};
}

using Meaning = std::pair<StringRef, LibraryOperation::Effect>;

Meaning meaningOfOperator(const FunctionDecl &Function, unsigned Operands) {
  using L = LibraryOperation;
  const OverloadedOperatorKind Kind = Function.getOverloadedOperator();
  if (Kind == OO_PlusPlus || Kind == OO_MinusMinus)
    return {Kind == OO_PlusPlus ? "inc" : "dec", L::Updates};
  if (Kind == OO_Equal)
    return {"convert", L::Sets};
  StringRef Symbol = getOperatorSpelling(Kind);
  const bool Updates = Symbol.consume_back("=");
  return {llvm::StringSwitch<StringRef>(Operands == 2 ? Symbol : "")
              .Case("+", "add")
              .Case("-", "sub")
              .Case("*", "mul")
              .Case("/", "div")
              .Default(""),
          Updates ? L::Updates : L::Returns};
}

/// The name is empty if \p Function can be no operation.
Meaning meaningOf(const FunctionDecl &Function, unsigned Operands) {
  using L = LibraryOperation;
  if (isa<CXXConstructorDecl>(Function))
    return {"convert", L::Sets};
  if (Function.isOverloadedOperator())
    return meaningOfOperator(Function, Operands);
  if (!Function.getIdentifier() || !isLibraryFunction(Function))
    return {};
  const StringRef Name = Function.getName();
  if (Name == "atomicAdd" || Name == "unsafeAtomicAdd")
    return {Operands == 2 ? "add" : "", L::Fetches};
  return {Name, L::Returns};
}

std::optional<LibraryOperation> describeConverter(const FunctionDecl &Function,
                                                  const Converter &Known) {
  const ASTContext &Ctx = Function.getASTContext();
  const QualType Bits = Function.getReturnType();
  const auto From = numberTypeOf(Function.getParamDecl(0)->getType(), Ctx);
  if (!Known.Narrows || !From || Function.getNumParams() != 1 ||
      Bits->isIncompleteType() || Ctx.getTypeSize(Bits) != 16)
    return std::nullopt;
  const std::optional<LibraryType> Named = getLibraryType(Bits);
  return LibraryOperation{"convert",
                          Named ? Named->Name : "",
                          {kindOf(*Known.Format), 16, 1},
                          {*From}};
}

} // namespace

bool isLibraryFunction(const FunctionDecl &Function) {
  const SourceManager &Sources = Function.getASTContext().getSourceManager();
  const SourceLocation Loc = Sources.getExpansionLoc(Function.getLocation());
  if (Sources.isInSystemHeader(Loc))
    return true;
  if (Loc.isInvalid() || Sources.isInMainFile(Loc))
    return false;
  // These are often found through -I.
  const StringRef File =
      llvm::sys::path::filename(Sources.getPresumedLoc(Loc).getFilename());
  return isInKnownLibrary(Function) ||
         llvm::any_of(std::array{"cuda_fp16.", "cuda_bf16.", "amd_hip_"},
                      [&](StringRef Name) { return File.starts_with(Name); });
}

std::optional<LibraryOperation>
describeOperation(const FunctionDecl &Function) {
  if (std::optional<Converter> Known = getConverter(Function))
    return describeConverter(Function, *Known);

  SmallVector<QualType, 4> Types;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
      Method && Method->isImplicitObjectMemberFunction())
    Types.push_back(Method->getFunctionObjectParameterType());
  for (const ParmVarDecl *Parameter : Function.parameters())
    Types.push_back(Parameter->getType());
  auto [Name, Does] = meaningOf(Function, Types.size());
  if (Name.empty() || Types.empty() || Function.isVariadic())
    return std::nullopt;
  if (Does == LibraryOperation::Fetches && Types[0]->isPointerType())
    Types[0] = Types[0]->getPointeeType();

  const ASTContext &Ctx = Function.getASTContext();
  const QualType Given =
      Does == LibraryOperation::Returns ? Function.getReturnType() : Types[0];
  const std::optional<NumberType> Result = numberTypeOf(Given, Ctx);
  if (!Result || !is16Bits(Result->Kind) ||
      !isOperationName(Name, Result->Kind))
    return std::nullopt;
  const auto Named = getLibraryType(Given.getNonReferenceType());
  LibraryOperation Op{Name, Named ? Named->Name : "", *Result, {}, Does};
  for (QualType T : Types) {
    const std::optional<NumberType> Parameter = numberTypeOf(T, Ctx);
    if (!Parameter)
      return std::nullopt;
    Op.Parameters.push_back(*Parameter);
  }
  return Op;
}

} // namespace f16
