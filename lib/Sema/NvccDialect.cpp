//===- NvccDialect.cpp - Common code that only nvcc accepts ---------------===//

#include "clang-f16/Sema/NvccDialect.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"

using namespace clang;

namespace f16 {
namespace {

bool readsAsNvcc(Sema &S) {
  return S.getLangOpts().CUDA &&
         S.getPreprocessor().isMacroDefined("__CUDACC_VER_BUILD__");
}

} // namespace

bool skipsSharedConstructor(Sema &S, const VarDecl &Variable) {
  if (!Variable.hasAttr<CUDASharedAttr>() || !Variable.hasInit() ||
      !readsAsNvcc(S))
    return false;
  const auto *Call =
      dyn_cast<CXXConstructExpr>(Variable.getInit()->IgnoreImplicit());
  return Call && Call->getParenOrBraceRange().isInvalid() &&
         Call->getConstructor()->isDefaultConstructor();
}

bool lacksVolatile(Sema &S, const Expr &Text) {
  const auto *Literal = dyn_cast<StringLiteral>(&Text);
  const SourceManager &Files = S.getSourceManager();
  return Literal && Literal->isOrdinary() && readsAsNvcc(S) &&
         Files.getFilename(Files.getExpansionLoc(Text.getBeginLoc()))
             .ends_with("/__clang_cuda_intrinsics.h") &&
         (Literal->getString().starts_with("atom.") ||
          Literal->getString().starts_with("ld.global."));
}

Expr *escapeRegisters(Sema &S, Expr *Text) {
  const auto *Literal = dyn_cast<StringLiteral>(Text);
  if (!Literal || !Literal->isOrdinary() || !readsAsNvcc(S))
    return Text;
  // On the host, a letter there is a modifier.
  const CUDAFunctionTarget Side = S.CUDA().CurrentTarget();
  if (Side == CUDAFunctionTarget::Host ||
      (Side == CUDAFunctionTarget::HostDevice && !S.getLangOpts().CUDAIsDevice))
    return Text;
  std::string Escaped;
  for (StringRef Rest = Literal->getString(); !Rest.empty();) {
    const bool IsModifier =
        Rest.size() > 2 && Rest[1] == 'n' && isDigit(Rest[2]);
    if (Rest.size() > 1 && Rest[0] == '%' && isAsciiIdentifierStart(Rest[1]) &&
        !IsModifier)
      Escaped += '%';
    const size_t Taken = Rest.starts_with("%%") ? 2 : 1;
    Escaped += Rest.take_front(Taken);
    Rest = Rest.drop_front(Taken);
  }
  if (Escaped.size() == Literal->getLength())
    return Text;
  return StringLiteral::Create(
      S.Context, Escaped, StringLiteralKind::Ordinary, /*Pascal=*/false,
      S.Context.getStringLiteralArrayType(S.Context.CharTy, Escaped.size()),
      ArrayRef(Literal->tokloc_begin(), Literal->tokloc_end()));
}

} // namespace f16
