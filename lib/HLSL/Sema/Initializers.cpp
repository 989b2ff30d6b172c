//===- Initializers.cpp - Initialiser lists and constructors --------------===//
//
// HLSL ignores inner braces: the values of all the items, in order, fill the
// values of the object. Sema would repeat an item for each of its lanes, and
// run those with side effects first, even from inside an untaken branch.
//
//===----------------------------------------------------------------------===//

#include "Expressions.h"
#include "Sema.h"
#include "clang-f16/Basic/Diagnostics.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace f16::hlsl {
namespace {

/// The types of the bases and fields of \p Record that a list fills.
SmallVector<QualType> getMembers(const CXXRecordDecl &Record) {
  SmallVector<QualType> Members;
  for (const CXXBaseSpecifier &Base : Record.bases())
    Members.push_back(Base.getType());
  for (const FieldDecl *Field : Record.fields())
    if (!Field->isUnnamedBitField())
      Members.push_back(Field->getType());
  return Members;
}

void gatherItems(Expr *Init, SmallVectorImpl<Expr *> &Items) {
  auto *List = dyn_cast<InitListExpr>(Init);
  if (!List)
    return Items.push_back(Init);
  for (Expr *Inner : List->inits())
    gatherItems(Inner, Items);
}

/// Returns false if \p List has no item to carry the mark.
bool postponeList(Sema &S, InitListExpr &List) {
  for (auto [I, Item] : llvm::enumerate(List.inits())) {
    auto *Inner = dyn_cast<InitListExpr>(Item);
    if (Inner && !postponeList(S, *Inner))
      continue;
    List.setInit(I, Inner ? Inner : postpone(S, Item));
    List.setType(S.Context.DependentTy);
    return true;
  }
  return false;
}

class ListBuilder {
public:
  ListBuilder(Sema &S, Expr *Init)
      : S(S), Ctx(S.Context), Range(Init->getSourceRange()) {
    gatherItems(Init, Items);
  }

  ExprResult build(QualType &T) {
    if (!checkTypes(T))
      return ExprError();
    uint64_t Given = 0;
    for (Expr *Item : Items)
      Given += countValues(Item->getType());
    if (const IncompleteArrayType *Array = Ctx.getAsIncompleteArrayType(T)) {
      QualType Element = Array->getElementType();
      if (!Given || !countValues(Element))
        return refuse("an array cannot take its size from an empty list");
      T = Ctx.getConstantArrayType(
          Element,
          llvm::APInt(32, llvm::divideCeil(Given, countValues(Element))),
          nullptr, ArraySizeModifier::Normal, 0);
    }
    if (uint64_t Wanted = countValues(T); Given != Wanted) {
      S.Diag(Range.getBegin(), diag::err_hlsl_incorrect_num_initializers)
          << (Given > Wanted) << T << Wanted << Given << Range;
      return ExprError();
    }

    typeLiterals(T);
    if (Expr *Nested = take(T); Nested && Next == Items.size())
      return Nested;
    return pack(T);
  }

private:
  ExprResult refuse(StringRef Message) {
    EngineReporter(S.Diags).report(Diag::ShaderRefused, Range.getBegin(),
                                   Message);
    return ExprError();
  }

  bool checkType(QualType T, SourceLocation Loc) {
    return !S.RequireCompleteType(Loc, Ctx.getBaseElementType(T),
                                  diag::err_init_incomplete_type) &&
           !anyPart(T, [](QualType Part) {
             const RecordDecl *Record = Part->getAsRecordDecl();
             return Record && Record->isInvalidDecl();
           });
  }

  bool checkTypes(QualType T) {
    return checkType(T, Range.getBegin()) &&
           llvm::all_of(Items, [&](Expr *&Item) {
             if (isa<DesignatedInitExpr>(Item))
               return refuse("a list cannot name its members").isUsable();
             Item = S.CheckPlaceholderExpr(Item).get();
             return Item && checkType(Item->getType(), Item->getExprLoc());
           });
  }

  uint64_t countValues(QualType T) const {
    if (std::optional<Numeric> N = getNumeric(T))
      return N->Form.count();
    if (const ConstantArrayType *Array = Ctx.getAsConstantArrayType(T))
      return Array->getZExtSize() * countValues(Array->getElementType());
    const CXXRecordDecl *Record = T->getAsCXXRecordDecl();
    if (!Record)
      return 1;
    uint64_t Count = 0;
    for (QualType Member : getMembers(*Record))
      Count += countValues(Member);
    return Count;
  }

  /// The type of the value number \p Index of a \p T.
  QualType findValue(QualType T, uint64_t Index) const {
    if (std::optional<Numeric> N = getNumeric(T))
      return N->Lane;
    if (const ConstantArrayType *Array = Ctx.getAsConstantArrayType(T))
      return findValue(Array->getElementType(),
                       Index % countValues(Array->getElementType()));
    if (const CXXRecordDecl *Record = T->getAsCXXRecordDecl();
        Record && !getResourceType(T))
      for (QualType Member : getMembers(*Record)) {
        if (Index < countValues(Member))
          return findValue(Member, Index);
        Index -= countValues(Member);
      }
    return T;
  }

  void typeLiterals(QualType T) {
    uint64_t Index = 0;
    for (Expr *&Item : Items) {
      if (std::optional<Numeric> N = getNumeric(Item);
          N && isLiteral(N->Lane)) {
        QualType Lane = findValue(T, Index);
        Item = Lane->isRealType() &&
                       Lane == findValue(T, Index + N->Form.count() - 1)
                   ? giveType(S, Item, Lane)
                   : giveDefaultType(S, Item);
      }
      Index += countValues(Item->getType());
    }
  }

  Expr *makeList(QualType T, ArrayRef<Expr *> Inits) {
    auto *List =
        new (Ctx) InitListExpr(Ctx, Range.getBegin(), Inits, Range.getEnd());
    List->setType(T.getUnqualifiedType());
    return List;
  }

  Expr *read(Expr *Item) {
    return Item->isPRValue()
               ? Item
               : ImplicitCastExpr::Create(
                     Ctx, Item->getType().getUnqualifiedType(),
                     CK_LValueToRValue, Item, nullptr, VK_PRValue, {});
  }

  /// A scalar or vector from as many whole items as fill it.
  Expr *takeLanes(Numeric Whole) {
    SmallVector<Expr *, 4> Pieces;
    for (unsigned Left = Whole.Form.count(); Left;) {
      Expr *Item = Items[Next++];
      uint64_t Count = countValues(Item->getType());
      if (!Count || Count > Left || holdsResource(Item->getType()) ||
          Item->getType()->isScopedEnumeralType())
        return nullptr;
      Left -= Count;
      Numeric Piece{Whole.Lane, {0, Count == 1 ? 0 : unsigned(Count)}};
      Item = getNumeric(Item) ? convert(S, Item, Piece)
                              : castElementwise(S, Item, makeType(S, Piece));
      // CodeGen takes a swizzle in a list for an instruction, not a constant.
      if (isa<ExtVectorElementExpr>(Item))
        Item = ImplicitCastExpr::Create(Ctx, Item->getType(), CK_NoOp, Item,
                                        nullptr, VK_PRValue, {});
      Pieces.push_back(Item);
    }
    return Pieces.size() == 1 ? convert(S, Pieces[0], Whole)
                              : makeList(makeType(S, Whole), Pieces);
  }

  /// A \p T from the next items, as C would nest them. Null if one of them lies
  /// across two parts.
  Expr *take(QualType T) {
    if (Next != Items.size() &&
        Ctx.hasSameUnqualifiedType(Items[Next]->getType(), T))
      return read(Items[Next++]);
    if (std::optional<Numeric> N = getNumeric(T); N && !N->Form.isMatrix())
      return takeLanes(*N);
    SmallVector<QualType> Members;
    if (const ConstantArrayType *Array = Ctx.getAsConstantArrayType(T))
      Members.assign(Array->getZExtSize(), Array->getElementType());
    else if (T->isRecordType() && !getResourceType(T))
      Members = getMembers(*T->getAsCXXRecordDecl());
    else
      return nullptr;
    SmallVector<Expr *> Inits;
    for (QualType Member : Members)
      if (!Inits.emplace_back(take(Member)))
        return nullptr;
    return makeList(T, Inits);
  }

  bool keepsResources(QualType T) const {
    uint64_t Index = 0;
    for (const Expr *Item : Items)
      for (uint64_t I : llvm::seq(countValues(Item->getType()))) {
        QualType From = findValue(Item->getType(), I),
                 To = findValue(T, Index++);
        if ((From->isRecordType() || To->isRecordType()) &&
            !Ctx.hasSameUnqualifiedType(From, To))
          return false;
      }
    return true;
  }

  /// A \p T from a struct that has the items for its fields.
  ExprResult pack(QualType T) {
    if (!keepsResources(T))
      return refuse("a resource in a list must initialise one of its own type");
    RecordDecl *Record = Ctx.buildImplicitRecord("__items");
    Record->startDefinition();
    for (Expr *&Item : Items) {
      Item = read(Item);
      FieldDecl *Field = FieldDecl::Create(Ctx, Record, {}, {}, nullptr,
                                           Item->getType(), nullptr, nullptr,
                                           /*Mutable=*/false, ICIS_NoInit);
      Field->setAccess(AS_public);
      Record->addDecl(Field);
    }
    Record->completeDefinition();
    return castElementwise(S, makeList(Ctx.getCanonicalTagType(Record), Items),
                           T.getUnqualifiedType());
  }

  Sema &S;
  ASTContext &Ctx;
  SourceRange Range;
  SmallVector<Expr *> Items;
  size_t Next = 0;
};

/// Whether \p Init is an array that is to fill one of another shape.
bool reshapesArray(const ASTContext &Ctx, QualType T, const Expr *Init) {
  QualType From = Init->getType();
  return T->isArrayType() && !T->isArrayParameterType() &&
         From->isConstantArrayType() && !From->isArrayParameterType() &&
         !Ctx.hasSameUnqualifiedType(T, From);
}

void gatherLanes(const ASTContext &Ctx, QualType T,
                 SmallVectorImpl<QualType> &Lanes) {
  if (std::optional<Numeric> N = getNumeric(T)) {
    Lanes.append(N->Form.count(), N->Lane);
  } else if (const ConstantArrayType *Array = Ctx.getAsConstantArrayType(T)) {
    for ([[maybe_unused]] uint64_t I : llvm::seq(Array->getZExtSize()))
      gatherLanes(Ctx, Array->getElementType(), Lanes);
  } else if (T->isRecordType() && !getResourceType(T)) {
    for (QualType Member : getMembers(*T->getAsCXXRecordDecl()))
      gatherLanes(Ctx, Member, Lanes);
  } else {
    Lanes.push_back(T->getCanonicalTypeUnqualified());
  }
}

bool isUnboundedArgument(QualType T, const Expr *Init) {
  return T->isPointerType() && Init->getType()->isIncompleteArrayType();
}

} // namespace

bool isTwinStruct(Sema &S, QualType T, const Expr *E) {
  SourceLocation Loc = E->getExprLoc();
  QualType Both[] = {T, E->getType()};
  if (S.Context.hasSameUnqualifiedType(Both[0], Both[1]))
    return false;
  SmallVector<QualType> Lanes[2];
  for (auto [Struct, Its] : llvm::zip(Both, Lanes)) {
    const CXXRecordDecl *Record = Struct->getAsCXXRecordDecl();
    if (!Record || isFromHeader(*Record) || !S.isCompleteType(Loc, Struct) ||
        Record->isInvalidDecl())
      return false;
    gatherLanes(S.Context, Struct, Its);
  }
  return !Lanes[0].empty() && Lanes[0] == Lanes[1] &&
         !S.IsDerivedFrom(Loc, Both[1], T);
}

Expr *listArguments(Sema &S, QualType T, SourceRange Parentheses,
                    MultiExprArg Arguments) {
  std::optional<Numeric> N = getNumeric(T);
  if (!N || N->Form.isScalar() || Arguments.empty())
    return nullptr;
  // With one argument it is a cast, unless that would refuse to lay the values
  // out anew.
  if (Arguments.size() == 1) {
    std::optional<Numeric> Lone = getNumeric(Arguments[0]);
    if (!Lone || converts(Lone->Form, N->Form))
      return nullptr;
  }
  if (Expr::hasAnyTypeDependentArguments(Arguments))
    return nullptr;
  if (isInTemplate(S)) {
    Arguments[0] = postpone(S, Arguments[0]);
    return nullptr;
  }
  return S
      .BuildInitList(Parentheses.getBegin(), Arguments, Parentheses.getEnd())
      .get();
}

bool claimInitializer(Sema &S, QualType T, Expr *Init) {
  if (T->isDependentType() || T->isReferenceType() || Init->isTypeDependent())
    return false;
  if (auto *List = dyn_cast<InitListExpr>(Init))
    return !isInTemplate(S) || !postponeList(S, *List);
  if (isUnboundedArgument(T, Init) || isTwinStruct(S, T, Init))
    return true;
  if (isHeapElement(Init))
    return !S.Context.hasSameUnqualifiedType(T, Init->getType());
  if (reshapesArray(S.Context, T, Init))
    return !isInTemplate(S);
  std::optional<Numeric> To = getNumeric(T);
  return To && getNumeric(Init) &&
         !(To->Form.isMatrix() &&
           S.Context.hasSameUnqualifiedType(T, Init->getType()));
}

ExprResult initialize(Sema &S, QualType &T, Expr *Init) {
  if (isHeapElement(Init))
    return readHeap(S, Init, T);
  if (isUnboundedArgument(T, Init)) {
    EngineReporter(S.Diags).report(
        Diag::ShaderRefused, Init->getExprLoc(),
        "an array of unknown size as an argument is not supported");
    return ExprError();
  }
  if (isTwinStruct(S, T, Init))
    return castElementwise(S, Init, T.getUnqualifiedType());
  return isa<InitListExpr>(Init) || T->isArrayType()
             ? ListBuilder(S, Init).build(T)
             : convertOrReport(S, Init, T);
}

} // namespace f16::hlsl
