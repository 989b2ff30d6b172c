//===- Conversions.cpp - Casts that Clang cannot generate -----------------===//

#include "clang-f16/Sema/Conversions.h"
#include "HalfValues.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTMutationListener.h"
#include "clang/AST/DeclGroup.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"

using namespace clang;

namespace f16 {
namespace {

class Rewriter final : public DynamicRecursiveASTVisitor {
public:
  explicit Rewriter(const ASTContext &Ctx) : Ctx(Ctx) {
    // Default arguments, member initialisers and variable templates.
    ShouldVisitImplicitCode = true;
    ShouldVisitTemplateInstantiations = true;
  }

  bool VisitConvertVectorExpr(ConvertVectorExpr *E) override {
    if (!changesFormat(E->getSrcExpr(), E))
      return true;
    QualType Wide = Ctx.getExtVectorType(
        Ctx.FloatTy, E->getType()->castAs<VectorType>()->getNumElements());
    SourceLocation Loc = E->getBuiltinLoc();
    *E->child_begin() = ConvertVectorExpr::Create(
        Ctx, E->getSrcExpr(), Ctx.getTrivialTypeSourceInfo(Wide, Loc), Wide,
        VK_PRValue, OK_Ordinary, Loc, E->getRParenLoc(),
        E->getStoredFPFeaturesOrDefault());
    return true;
  }

  bool VisitCastExpr(CastExpr *E) override {
    if (E->getCastKind() != CK_MatrixCast || !changesFormat(E->getSubExpr(), E))
      return true;
    const auto *Matrix = E->getType()->castAs<ConstantMatrixType>();
    QualType Wide = Ctx.getConstantMatrixType(Ctx.FloatTy, Matrix->getNumRows(),
                                              Matrix->getNumColumns());
    E->setSubExpr(ImplicitCastExpr::Create(Ctx, Wide, CK_MatrixCast,
                                           E->getSubExpr(), nullptr, VK_PRValue,
                                           E->getStoredFPFeaturesOrDefault()));
    return true;
  }

private:
  bool changesFormat(const Expr *From, const Expr *To) const {
    std::optional<HalfType> Source = getHalfType(From->getType(), Ctx);
    std::optional<HalfType> Target = getHalfType(To->getType(), Ctx);
    return Source && Target && Source->Format != Target->Format;
  }

  const ASTContext &Ctx;
};

class Mender final : public ASTConsumer, public ASTMutationListener {
  ASTMutationListener *GetASTMutationListener() override { return this; }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      mend(D);
    return true;
  }

  void HandleCXXStaticMemberVarInstantiation(VarDecl *Var) override {
    mend(Var);
  }

  void CompletedImplicitDefinition(const FunctionDecl *Function) override {
    mend(const_cast<FunctionDecl *>(Function));
  }

  void mend(Decl *D) {
    const ASTContext &Ctx = D->getASTContext();
    if (hasBFloatLanes(Ctx))
      Rewriter(Ctx).TraverseDecl(D);
  }

  /// Spares most files the walk. The context only ever appends to its types.
  bool hasBFloatLanes(const ASTContext &Ctx) {
    for (ArrayRef<Type *> Types = Ctx.getTypes(); Next != Types.size(); ++Next)
      if (isa<VectorType, MatrixType>(Types[Next]) &&
          getElementType(QualType(Types[Next], 0))->isBFloat16Type())
        return true;
    return false;
  }

  size_t Next = 0;
};

} // namespace

std::unique_ptr<ASTConsumer> createConversionMender() {
  return std::make_unique<Mender>();
}

} // namespace f16
