//===- ArrayCopies.cpp - Reading an array where it was copied from --------===//
//
//   Mesh M = Meshes[I];  use(M.Corners[J]);   ->   use(Meshes[I].Corners[J]);
//
// HLSL copies arrays into parameters and results. A copy that only constants
// index dissolves into registers; any other would take a load and a store for
// each element, and scratch memory.
//
//===----------------------------------------------------------------------===//

#include "Address.h"
#include "Steps.h"

using namespace llvm;

namespace f16::shader {
namespace {

/// A local array of scalars that is only loaded and stored by the element.
struct LocalArray {
  Type *Scalar;
  uint64_t Count;
  SmallVector<Instruction *, 4> Loads = {}, Stores = {};
};

/// Element K was loaded from Stride * K bytes past First.
struct Origin {
  Address First;
  int64_t Stride;
};

/// The code that can run after Start and before any of some other instructions.
struct Span {
  Instruction *Start, *LastInBlock;
  SmallSetVector<BasicBlock *, 8> OtherBlocks = {};

  bool contains(Instruction *I) const {
    if (I->getParent() != Start->getParent())
      return OtherBlocks.contains(I->getParent());
    return Start->comesBefore(I) &&
           (!OtherBlocks.empty() || I->comesBefore(LastInBlock));
  }
};

} // namespace

static std::optional<LocalArray> findAccesses(AllocaInst &Local) {
  auto *T = dyn_cast_or_null<ArrayType>(getVariableType(&Local));
  if (!T || !(T->getElementType()->isIntegerTy() ||
              T->getElementType()->isFloatingPointTy()))
    return std::nullopt;
  LocalArray Array{T->getElementType(), T->getNumElements()};
  for (Values Pointers{&Local}; !Pointers.empty();) {
    for (User *By : Pointers.pop_back_val()->users()) {
      if (isa<GetElementPtrInst>(By))
        Pointers.push_back(By);
      else if (!isa<LoadInst, StoreInst>(By) ||
               getLoadStoreType(By) != Array.Scalar)
        return std::nullopt;
      else
        (isa<LoadInst>(By) ? Array.Loads : Array.Stores)
            .push_back(cast<Instruction>(By));
    }
  }
  return Array;
}

/// None if \p Access is not to a whole element.
static std::optional<Linear> getIndex(Instruction &Access) {
  const DataLayout &Layout = Access.getDataLayout();
  Linear Offset = getAddress(getAccessedPointer(Access), Layout).Offset;
  Linear Index = Offset.take(Layout.getTypeAllocSize(getAccessedType(Access)));
  return Offset.isZero() ? std::optional(Index) : std::nullopt;
}

/// Set if one block stores each element once, from evenly spaced addresses.
static std::optional<Origin> findOrigin(const LocalArray &Array) {
  if (Array.Count < 2 || Array.Stores.size() != Array.Count)
    return std::nullopt;
  BasicBlock *Home = Array.Stores.front()->getParent();
  SmallVector<Address> Sources(Array.Count, Address{nullptr, {}});
  for (Instruction *Store : Array.Stores) {
    auto *Load = dyn_cast<LoadInst>(Store->getOperand(0));
    std::optional<Linear> Index = getIndex(*Store);
    if (!Load || Store->getParent() != Home || !Index || !Index->isConstant() ||
        uint64_t(Index->Constant) >= Array.Count)
      return std::nullopt;
    Sources[Index->Constant] =
        getAddress(Load->getPointerOperand(), Load->getDataLayout());
  }
  const Address &First = Sources.front();
  int64_t Stride = Sources[1].Offset.Constant - First.Offset.Constant;
  for (auto [K, Source] : enumerate(Sources))
    if (!Source.Root || Source.Root != First.Root ||
        Source.Offset.Terms != First.Offset.Terms ||
        Source.Offset.Constant != First.Offset.Constant + int64_t(K) * Stride)
      return std::nullopt;
  return Stride > 0 ? std::optional(Origin{First, Stride}) : std::nullopt;
}

/// None unless \p Start dominates all of \p Ends.
static std::optional<Span> findSpan(Instruction *Start,
                                    ArrayRef<Instruction *> Ends) {
  Span Found{Start, Start};
  for (Instruction *End : Ends) {
    if (End->getParent() != Start->getParent())
      Found.OtherBlocks.insert(End->getParent());
    else if (End->comesBefore(Start))
      return std::nullopt;
    else if (Found.LastInBlock->comesBefore(End))
      Found.LastInBlock = End;
  }
  for (size_t Next = 0; Next < Found.OtherBlocks.size(); ++Next) {
    if (pred_empty(Found.OtherBlocks[Next]))
      return std::nullopt;
    for (BasicBlock *From : predecessors(Found.OtherBlocks[Next]))
      if (From != Start->getParent())
        Found.OtherBlocks.insert(From);
  }
  return Found;
}

/// Whether each load of \p Array would find the same value at \p From.
static bool canReadInPlace(const Context &C, const LocalArray &Array,
                           const Origin &From) {
  if (!all_of(Array.Loads, [](Instruction *I) { return getIndex(*I); }))
    return false;
  auto ComesBefore = [](Instruction *A, Instruction *B) {
    return A->comesBefore(B);
  };
  Instruction *Filled = *max_element(Array.Stores, ComesBefore);
  std::optional<Span> InUse = findSpan(Filled, Array.Loads);
  if (!InUse)
    return false;
  auto *Local = dyn_cast<AllocaInst>(From.First.Root);
  if (!Local)
    return isReadOnlyArray(C, From.First, From.Stride, Array.Count,
                           Array.Scalar);

  SmallVector<Instruction *> Reads;
  for (Instruction *Store : Array.Stores)
    Reads.push_back(cast<LoadInst>(Store->getOperand(0)));
  std::optional<LocalArray> Source = findAccesses(*Local);
  if (!Source ||
      !all_equal(map_range(Reads, [](auto *I) { return I->getParent(); })))
    return false;
  std::optional<Span> Copying =
      findSpan(*min_element(Reads, ComesBefore), Filled);
  return Copying && none_of(Source->Stores, [&](Instruction *Store) {
           return Copying->contains(Store) || InUse->contains(Store);
         });
}

static void redirect(Instruction &Load, const Origin &From) {
  Linear Offset = From.First.Offset;
  Offset.add(*getIndex(Load), From.Stride);
  IRBuilder<> B(&Load);
  Load.setOperand(0, Address{From.First.Root, Offset}.emit(B));
}

/// Leaves a copy of a copy for the next call: it lives longer once the loads
/// have moved.
static bool forwardSeparateCopies(const Context &C, Function &F) {
  SmallVector<std::pair<LocalArray, Origin>, 0> Chosen;
  SmallPtrSet<Value *, 8> Copies, Sources;
  for (Instruction &I : F.front()) {
    auto *Local = dyn_cast<AllocaInst>(&I);
    std::optional<LocalArray> Array =
        Local ? findAccesses(*Local) : std::nullopt;
    std::optional<Origin> From = Array ? findOrigin(*Array) : std::nullopt;
    if (!From || Sources.contains(Local) || Copies.contains(From->First.Root) ||
        !canReadInPlace(C, *Array, *From))
      continue;
    Copies.insert(Local);
    Sources.insert(From->First.Root);
    Chosen.emplace_back(std::move(*Array), *From);
  }
  for (auto &[Array, From] : Chosen) {
    for (Instruction *Load : Array.Loads)
      redirect(*Load, From);
    for (Instruction *Store : Array.Stores)
      Store->eraseFromParent();
  }
  return !Chosen.empty();
}

void forwardArrayCopies(const Context &C, Function &F) {
  while (forwardSeparateCopies(C, F))
    removeDeadInstructions(F);
}

} // namespace f16::shader
