//===- Registers.cpp - Passing all of a record on x86-64 ------------------===//

#include "Registers.h"
#include "clang-f16/Basic/ClangInternals.h"
#include "clang-f16/Sema/Eightbytes.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/CodeGen/CGFunctionInfo.h"

using namespace clang;
using namespace clang::CodeGen;

namespace f16 {
namespace {

/// \p Stock, or a type that carries all of \p Part in the right register.
llvm::Type *holding(llvm::Type *Stock, Eightbyte Part) {
  if (!Stock->isFPOrFPVectorTy() ||
      Stock->getPrimitiveSizeInBits() >= Part.Filled * 8)
    return Stock;
  return Part.Filled <= 4 ? llvm::Type::getFloatTy(Stock->getContext())
                          : llvm::Type::getDoubleTy(Stock->getContext());
}

void fill(ABIArgInfo &Passing, QualType Type, const ASTContext &Ctx) {
  if (!Passing.isDirect() || !Passing.getCoerceToType())
    return;
  std::optional<Eightbytes> Parts = measureEightbytes(Type, Ctx);
  if (!Parts)
    return;
  llvm::Type *Stock = Passing.getCoerceToType();
  auto *Pair = dyn_cast<llvm::StructType>(Stock);
  if (!Pair)
    return Passing.setCoerceToType(
        holding(Stock, (*Parts)[Passing.getDirectOffset() / 8]));
  if (!Pair->isLiteral() || Pair->getNumElements() != 2)
    return;
  // Clang pads the first of a pair to eight bytes, and takes a bfloat or two
  // halves for an integer when it does.
  llvm::Type *First = Pair->getElementType(0);
  if (First->isIntegerTy() && (*Parts)[0].OnlyFloats)
    First = llvm::Type::getDoubleTy(First->getContext());
  Passing.setCoerceToType(
      llvm::StructType::get(holding(First, (*Parts)[0]),
                            holding(Pair->getElementType(1), (*Parts)[1])));
}

void fillSignature(CGFunctionInfo &Signature, const ASTContext &Ctx) {
  // These take a record apart by its members, not by eightbytes.
  if (llvm::is_contained({CC_X86VectorCall, CC_X86RegCall},
                         Signature.getASTCallingConvention()))
    return;
  fill(Signature.getReturnInfo(), Signature.getReturnType(), Ctx);
  for (CGFunctionInfoArgInfo &Argument : Signature.arguments())
    fill(Argument.info, Argument.type, Ctx);
}

} // namespace

void fillRegisters(CodeGenModule &CGM, const ASTContext &Ctx) {
  if (Ctx.getTargetInfo().getTriple().getArch() == llvm::Triple::x86_64)
    internals::editSignatures(CGM, Ctx, fillSignature);
}

} // namespace f16
