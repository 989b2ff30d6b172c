//===- Variables.cpp - Variables as arrays of scalars ---------------------===//
//
// A variable is cut into pieces. Each field is a piece of its own, and so is
// each element along an axis that only constants index. The remaining axes are
// folded into one; a local with none becomes a register.
//
//===----------------------------------------------------------------------===//

#include "Address.h"
#include "Steps.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Operator.h"
#include <map>

using namespace llvm;

namespace f16::shader {
namespace {

struct Axis {
  uint64_t Count, Stride;
  bool IsLane;
  Linear Index;
};

/// Where an access lands in a variable's type.
struct Path {
  Type *Scalar = nullptr;
  /// The scalar's offset when every index is zero. This names the field.
  int64_t Field = 0;
  SmallVector<Axis, 3> Axes;
  /// How far into the scalar the access starts.
  int64_t Within = 0;
};

class Splitter {
public:
  Splitter(const DataLayout &Layout, Value &Variable)
      : Layout(Layout), Variable(Variable),
        Global(dyn_cast<GlobalVariable>(&Variable)) {}
  bool run();

private:
  bool collect(Value &Pointer);
  bool locateAccesses();
  Value *createPiece(Type *Scalar, int64_t Start, ArrayRef<Axis> Axes);
  void redirect(Instruction &I, const Path &To);

  const DataLayout &Layout;
  Value &Variable;
  GlobalVariable *Global;
  SmallVector<Instruction *> Accesses;
  SmallVector<Path, 4> Paths;
  /// For each field, a bit for each axis that stays an axis.
  SmallDenseMap<int64_t, uint64_t> KeptAxes;
  /// The fields of floats that are exchanged atomically, which takes integers.
  SmallDenseSet<int64_t> KeptAsBits;
  /// By the offset of the piece's first scalar.
  SmallDenseMap<int64_t, Value *> Pieces;
  bool Changed = false;
};

} // namespace

/// Scalar is null if \p Offset points to no scalar.
static Path locate(Type *T, Linear Offset, const DataLayout &Layout) {
  Path P;
  // Only the outermost index may be out of range, as a constant.
  while (!isPadding(T) && P.Axes.size() < 64) {
    if (std::optional<Sequence> S = getSequence(T, Layout)) {
      P.Axes.push_back(
          {S->Count, S->Stride, T->isVectorTy(), Offset.take(S->Stride)});
      T = S->Element;
    } else if (auto *Struct = dyn_cast<StructType>(T)) {
      const StructLayout *Fields = Layout.getStructLayout(Struct);
      if (uint64_t(Offset.Constant) >= Fields->getSizeInBytes())
        break;
      unsigned I = Fields->getElementContainingOffset(Offset.Constant);
      P.Field += Fields->getElementOffset(I);
      Offset.Constant -= Fields->getElementOffset(I);
      T = Struct->getElementType(I);
    } else {
      P.Within = Offset.Constant;
      if (Offset.isConstant() &&
          uint64_t(P.Within) < Layout.getTypeStoreSize(T))
        P.Scalar = T;
      break;
    }
  }
  return P;
}

/// Returns false if the address goes anywhere but to scalar accesses.
bool Splitter::collect(Value &Pointer) {
  for (Use &U : Pointer.uses()) {
    User *By = U.getUser();
    if (isa<GEPOperator, AddrSpaceCastOperator>(By)) {
      if (!collect(*By))
        return false;
      continue;
    }
    auto *I = dyn_cast<Instruction>(By);
    if (!I || !getAccessedPointer(*I) ||
        U.getOperandNo() != unsigned(isa<StoreInst>(I)) ||
        getAccessedType(*I)->isVectorTy() ||
        getAccessedType(*I)->isAggregateType())
      return false;
    Accesses.push_back(I);
  }
  return true;
}

bool Splitter::locateAccesses() {
  Accesses.clear();
  Paths.clear();
  if (!collect(Variable))
    return false;
  bool Retyped = false;
  for (Instruction *I : Accesses) {
    Path P = locate(getVariableType(&Variable),
                    getAddress(getAccessedPointer(*I), Layout).Offset, Layout);
    Type *T = getAccessedType(*I);
    if (P.Scalar == T && !P.Within) {
      Paths.push_back(std::move(P));
      continue;
    }
    if (!P.Scalar || !isa<LoadInst, StoreInst>(I) ||
        !T->getScalarSizeInBits() || P.Scalar->getScalarSizeInBits() < 8)
      return false;
    retypeAccess(*I, P.Scalar, P.Within);
    Retyped = Changed = true;
  }
  return !Retyped || locateAccesses();
}

Value *Splitter::createPiece(Type *Scalar, int64_t Start, ArrayRef<Axis> Axes) {
  uint64_t Count = 1;
  for (const Axis &A : Axes)
    Count *= A.Count;
  ArrayType *T = ArrayType::get(Scalar, Count);
  if (!Global)
    return new AllocaInst(Axes.empty() ? Scalar : T, 0, "",
                          cast<AllocaInst>(Variable).getIterator());

  bool IsShared = Global->getAddressSpace() == GroupSharedAddressSpace;
  Constant *Contents = UndefValue::get(T);
  if (!IsShared && Global->getInitializer()->isNullValue()) {
    Contents = Constant::getNullValue(T);
  } else if (!IsShared) {
    SmallVector<Constant *> Elements;
    for (uint64_t I : seq(Count)) {
      int64_t Offset = Start;
      for (const Axis &A : reverse(Axes)) {
        Offset += I % A.Count * A.Stride;
        I /= A.Count;
      }
      Constant *Element = ConstantFoldLoadFromConst(
          Global->getInitializer(), Scalar, APInt(64, Offset), Layout);
      Elements.push_back(isa_and_present<ConstantInt, ConstantFP>(Element)
                             ? Element
                             : Constant::getNullValue(Scalar));
    }
    Contents = ConstantArray::get(T, Elements);
  }
  auto *Piece = new GlobalVariable(
      *Global->getParent(), T, Global->isConstant(),
      GlobalValue::InternalLinkage, Contents, Global->getName(), Global,
      GlobalValue::NotThreadLocal, IsShared ? GroupSharedAddressSpace : 0);
  Piece->setAlignment(Layout.getABITypeAlign(Scalar));
  return Piece;
}

static AtomicRMWInst::BinOp getAtomicOperation(AtomicKind Kind) {
  switch (Kind) {
    // clang-format off
  case AtomicKind::Add:      return AtomicRMWInst::Add;
  case AtomicKind::And:      return AtomicRMWInst::And;
  case AtomicKind::Or:       return AtomicRMWInst::Or;
  case AtomicKind::Xor:      return AtomicRMWInst::Xor;
  case AtomicKind::SMin:     return AtomicRMWInst::Min;
  case AtomicKind::SMax:     return AtomicRMWInst::Max;
  case AtomicKind::UMin:     return AtomicRMWInst::UMin;
  case AtomicKind::UMax:     return AtomicRMWInst::UMax;
  case AtomicKind::Exchange: return AtomicRMWInst::Xchg;
    // clang-format on
  }
  return AtomicRMWInst::BAD_BINOP;
}

/// Groupshared atomics become LLVM's, on \p Pointer.
static void replaceInterlocked(CallInst &Call, Value *Pointer) {
  constexpr auto Order = AtomicOrdering::SequentiallyConsistent;
  IRBuilder<> B(&Call);
  Type *T = cast<GetElementPtrInst>(Pointer)->getResultElementType();
  Value *Second = Call.getArgOperand(1), *Old = nullptr;
  Value *New = B.CreateBitCast(Call.getArgOperand(2), T);
  if (getOp(&Call) == Op::InterlockedCompare)
    Old = B.CreateExtractValue(
        B.CreateAtomicCmpXchg(Pointer, B.CreateBitCast(Second, T), New,
                              MaybeAlign(), Order, Order),
        0);
  else if (auto Update =
               getAtomicOperation(AtomicKind(getConstantOperand(Call, 1)));
           isa<ConstantInt>(Second) && Update != AtomicRMWInst::BAD_BINOP)
    Old = B.CreateAtomicRMW(Update, Pointer, New, MaybeAlign(), Order);
  if (Old)
    replaceInstruction(Call, B.CreateBitCast(Old, Call.getType()));
}

static bool exchangesFloat(const Instruction &I) {
  return I.getType()->isFloatTy() &&
         (getOp(&I) == Op::InterlockedCompare ||
          (getOp(&I) == Op::Interlocked &&
           AtomicKind(getConstantOperand(cast<CallInst>(I), 1)) ==
               AtomicKind::Exchange));
}

void Splitter::redirect(Instruction &I, const Path &To) {
  SmallVector<Axis, 3> Kept;
  int64_t Start = To.Field;
  Linear Index;
  for (auto [Bit, A] : enumerate(To.Axes)) {
    if (KeptAxes[To.Field] >> Bit & 1) {
      Kept.push_back(A);
      Linear Outer = std::exchange(Index, A.Index);
      Index.add(Outer, A.Count);
    } else {
      Start += A.Index.Constant * A.Stride;
    }
  }
  IRBuilder<> B(&I);
  Type *Stored = KeptAsBits.contains(To.Field) ? B.getInt32Ty() : To.Scalar;
  Value *&Piece = Pieces[Start];
  if (!Piece)
    Piece = createPiece(Stored, Start, Kept);
  Value *Pointer = Piece;
  if (Type *T = getVariableType(Piece); T->isArrayTy())
    Pointer = B.Insert(
        GetElementPtrInst::Create(T, Piece, {B.getInt32(0), Index.emit(B)}));
  if (auto *Call = dyn_cast<CallInst>(&I))
    return replaceInterlocked(*Call, Pointer);
  I.setOperand(isa<StoreInst>(I), Pointer);
  if (Stored != To.Scalar && isa<LoadInst, StoreInst>(I))
    retypeAccess(I, Stored, 0);
}

bool Splitter::run() {
  if (!locateAccesses() || Accesses.empty())
    return Changed;
  bool IsShared =
      Global && Global->getAddressSpace() == GroupSharedAddressSpace;
  auto IsAllowed = [&](Instruction *I) {
    return isa<LoadInst, StoreInst>(I) ||
           (IsShared && (!I->getType()->isFloatTy() || exchangesFloat(*I)));
  };
  if (!all_of(Accesses, IsAllowed))
    return Changed;
  for (const Path &P : Paths)
    for (auto [Bit, A] : enumerate(P.Axes))
      if (!A.Index.isConstant() || uint64_t(A.Index.Constant) >= A.Count ||
          (Global && !A.IsLane))
        KeptAxes[P.Field] |= uint64_t(1) << Bit;
  for (auto [I, To] : zip(Accesses, Paths))
    if (exchangesFloat(*I))
      KeptAsBits.insert(To.Field);
  // A local that is a piece already.
  if (!Global && KeptAxes.lookup(0) == 1 && Paths[0].Axes.size() == 1 &&
      getVariableType(&Variable) ==
          ArrayType::get(Paths[0].Scalar, Paths[0].Axes[0].Count))
    return Changed;
  for (auto [I, To] : zip(Accesses, Paths))
    redirect(*I, To);
  return true;
}

bool splitLocalVariables(Context &C, Function &F) {
  SmallVector<AllocaInst *> Locals;
  for (Instruction &I : F.front())
    if (getVariableType(&I))
      Locals.push_back(cast<AllocaInst>(&I));
  bool Changed = false;
  for (AllocaInst *Local : Locals)
    Changed |= Splitter(C.layout(), *Local).run();
  if (Changed)
    promoteLocals(F);
  return Changed;
}

void splitGlobalVariables(Context &C) {
  for (GlobalVariable &G : C.M.globals()) {
    G.removeDeadConstantUsers();
    if (getVariableType(&G) &&
        (G.hasInitializer() || G.getAddressSpace() == GroupSharedAddressSpace))
      Splitter(C.layout(), G).run();
  }
}

/// The constants in \p Local, if each element is only ever given one. Whether
/// a load comes after the store is no matter: before it, any value is right.
static Constant *findConstantContents(AllocaInst &Local,
                                      SmallVectorImpl<StoreInst *> &Stores) {
  auto *T = dyn_cast<ArrayType>(Local.getAllocatedType());
  if (!T || T->getElementType()->isAggregateType())
    return nullptr;
  const DataLayout &Layout = Local.getDataLayout();
  Values Pointers{&Local};
  std::map<int64_t, Constant *> Known;
  while (!Pointers.empty()) {
    Value *Pointer = Pointers.pop_back_val();
    for (User *U : Pointer->users()) {
      if (isa<GetElementPtrInst>(U))
        Pointers.push_back(U);
      if (isa<GetElementPtrInst, LoadInst>(U))
        continue;
      auto *Store = dyn_cast<StoreInst>(U);
      if (!Store || !isa<ConstantInt, ConstantFP>(Store->getValueOperand()))
        return nullptr;
      auto *Content = cast<Constant>(Store->getValueOperand());
      Linear Index = getAddress(Pointer, Layout)
                         .Offset.take(getSequence(T, Layout)->Stride);
      if (!Index.isConstant() || Content->getType() != T->getElementType() ||
          uint64_t(Index.Constant) >= T->getNumElements() ||
          Known.emplace(Index.Constant, Content).first->second != Content)
        return nullptr;
      Stores.push_back(Store);
    }
  }
  if (Known.size() < T->getNumElements() / 2)
    return nullptr;
  SmallVector<Constant *> Elements(T->getNumElements(),
                                   Constant::getNullValue(T->getElementType()));
  for (auto [Index, Content] : Known)
    Elements[Index] = Content;
  return ConstantArray::get(T, Elements);
}

bool hoistConstantArrays(Function &F) {
  bool Changed = false;
  for (Instruction &I : F.front()) {
    auto *Local = dyn_cast<AllocaInst>(&I);
    SmallVector<StoreInst *> Stores;
    Constant *Contents = Local ? findConstantContents(*Local, Stores) : nullptr;
    if (!Contents || Local->getAddressSpace())
      continue;
    for (StoreInst *Store : Stores)
      Store->eraseFromParent();
    auto *Table =
        new GlobalVariable(*F.getParent(), Contents->getType(), true,
                           GlobalValue::InternalLinkage, Contents, "table");
    Table->setAlignment(Local->getAlign());
    Local->replaceAllUsesWith(Table);
    Changed = true;
  }
  return Changed;
}

} // namespace f16::shader
