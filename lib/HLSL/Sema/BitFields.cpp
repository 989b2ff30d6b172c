//===- BitFields.cpp - Which bit-fields share a word ----------------------===//
//
// Microsoft's rules, which Clang has, are those of DXC's DXIL. For Vulkan:
//
//   uint a : 1; int b : 4;   ->   uint a : 1; int : 0; int b : 4;
//
//===----------------------------------------------------------------------===//

#include "BitFields.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTMutationListener.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace f16::hlsl {
namespace {

/// In SPIR-V a bool lies in a uint, and any enum in an int.
bool hasSignedWord(const FieldDecl &Field) {
  return Field.getType()->isEnumeralType() ||
         Field.getType()->isSignedIntegerType();
}

FieldDecl *createSeparator(FieldDecl &Next) {
  ASTContext &Ctx = Next.getASTContext();
  SourceLocation Loc = Next.getLocation();
  llvm::APSInt Zero = Ctx.MakeIntValue(0, Ctx.IntTy);
  Expr *Width = ConstantExpr::Create(
      Ctx, IntegerLiteral::Create(Ctx, Zero, Ctx.IntTy, Loc), APValue(Zero));
  FieldDecl *Separator = FieldDecl::Create(
      Ctx, Next.getParent(), Loc, Loc, /*Id=*/nullptr, Next.getType(),
      Next.getTypeSourceInfo(), Width, /*Mutable=*/false, ICIS_NoInit);
  Separator->setAccess(Next.getAccess());
  Separator->setImplicit();
  return Separator;
}

void separateBySignedness(RecordDecl &Record) {
  SmallVector<FieldDecl *> Fields(Record.fields());
  // A declaration can only be added at the end, so later fields move there.
  bool Separated = false;
  for (auto [Before, Field] : llvm::zip(Fields, llvm::drop_begin(Fields))) {
    if (Before->isBitField() && Field->isBitField() &&
        hasSignedWord(*Before) != hasSignedWord(*Field)) {
      Record.addDecl(createSeparator(*Field));
      Separated = true;
    }
    if (Separated) {
      Record.removeDecl(Field);
      Record.addDecl(Field);
    }
  }
}

/// A consumer hears of a struct only after its methods, which may have had it
/// laid out. A listener hears before them.
class BitFieldConsumer final : public ASTConsumer, ASTMutationListener {
public:
  explicit BitFieldConsumer(bool Vulkan) : Vulkan(Vulkan) {}

private:
  ASTMutationListener *GetASTMutationListener() override { return this; }

  void CompletedTagDefinition(const TagDecl *Tag) override {
    auto *Record = dyn_cast<RecordDecl>(const_cast<TagDecl *>(Tag));
    if (!Record || Record->isInvalidDecl() || Record->isDependentType() ||
        llvm::none_of(Record->fields(),
                      [](const FieldDecl *F) { return F->isBitField(); }))
      return;
    Record->addAttr(MSStructAttr::CreateImplicit(Record->getASTContext()));
    if (Vulkan)
      separateBySignedness(*Record);
  }

  bool Vulkan;
};

} // namespace

std::unique_ptr<ASTConsumer> createBitFieldConsumer(bool Vulkan) {
  return std::make_unique<BitFieldConsumer>(Vulkan);
}

} // namespace f16::hlsl
