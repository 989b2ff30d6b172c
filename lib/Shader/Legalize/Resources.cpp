//===- Resources.cpp - From loads and stores to resource operations -------===//
//
// Accesses arrive a scalar at a time. Neighbours that touch one vector are
// gathered into a group, and each group becomes one operation where it can.
//
//===----------------------------------------------------------------------===//

#include "../DataTypes.h"
#include "Place.h"
#include "Steps.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using llvm::dxil::ResourceClass;
using llvm::dxil::ResourceKind;

namespace f16::shader {
namespace {

/// Loads, or stores, that share all but their lane.
struct Group {
  /// An Element, or the global of a cbuffer member.
  Value *Root;
  unsigned Resource;
  Place Where;
  SmallVector<std::pair<Instruction *, Linear>, 4> Accesses = {};
};

/// How a resource is reached.
enum class Route { Texel, ConstantRow, Bytes, Member };

class GroupLowering {
public:
  GroupLowering(Context &C, Group &G);
  void run();

private:
  Value *coordinate(unsigned I) const {
    return cast<CallInst>(G.Root)->getArgOperand(1 + I);
  }
  void addAddress(Values &Operands, const Linear &Lane, unsigned Count);
  Value *fromStored(Value *V);
  Value *toStored(Value *V);
  Values load(const Linear &First, unsigned Count);
  void store(const Linear &First, ArrayRef<Value *> Lanes);
  Values loadConstants();
  Value *isLane(const Linear &Lane, unsigned I);
  void lowerLoads();
  void lowerStores();
  void lowerAtomic(CallInst &Call, const Linear &Lane);

  Group &G;
  const Place &Where;
  const Resource &R;
  Route Via;
  /// The type that the operations move, and its bytes.
  Type *Stored;
  unsigned ScalarSize;
  IRBuilder<> B;
  Value *Handle;
};

} // namespace

static Route getRoute(const Resource &R, Format Output) {
  if (hasTexels(R))
    return Route::Texel;
  if (Output == Format::SPIRV && R.Kind != ResourceKind::RawBuffer)
    return Route::Member;
  return hasConstants(R) ? Route::ConstantRow : Route::Bytes;
}

GroupLowering::GroupLowering(Context &C, Group &G)
    : G(G), Where(G.Where), R(C.Shared.Resources[G.Resource]),
      Via(getRoute(R, C.Opts.Output)),
      Stored(Where.Widened ? getElementType(C.M.getContext(), *Where.Widened)
                           : Where.Scalar),
      ScalarSize(Stored->getScalarSizeInBits() / 8),
      B(isa<StoreInst>(G.Accesses.front().first) ? G.Accesses.back().first
                                                 : G.Accesses.front().first) {
  auto *Element = dyn_cast<CallInst>(G.Root);
  Handle =
      Element ? Element->getArgOperand(0)
              : createOp(B, Op::Handle,
                         {B.getInt32(G.Resource), B.getInt32(0), B.getFalse()});
}

/// Appends the operands that name \p Count lanes from \p Lane on.
void GroupLowering::addAddress(Values &Operands, const Linear &Lane,
                               unsigned Count) {
  if (Via == Route::Texel)
    return Operands.append({coordinate(0), coordinate(1), coordinate(2)});
  if (Via == Route::Bytes) {
    Linear Offset = Where.Start;
    Offset.add(Lane, ScalarSize);
    if (R.Kind != ResourceKind::RawBuffer)
      return Operands.append({coordinate(0), Offset.emit(B)});
    Offset.Terms.emplace_back(coordinate(0), 1);
    return Operands.append({Offset.emit(B), B.getInt32(0)});
  }
  size_t End = Operands.size() + MaxMemberDepth;
  if (!hasConstants(R))
    Operands.push_back(coordinate(0));
  for (const Linear &Index : Where.Chain)
    Operands.push_back(Index.emit(B));
  if (Count == 1)
    Operands.push_back(Lane.emit(B));
  Operands.resize(End, PoisonValue::get(B.getInt32Ty()));
}

Value *GroupLowering::fromStored(Value *V) {
  return Stored->isIntegerTy() ? B.CreateTrunc(V, Where.Scalar)
                               : B.CreateFPCast(V, Where.Scalar);
}

Value *GroupLowering::toStored(Value *V) {
  if (!Where.Widened)
    return V;
  return Stored->isIntegerTy()
             ? B.CreateIntCast(V, Stored, isSigned(*Where.Widened))
             : B.CreateFPExt(V, Stored);
}

Values GroupLowering::loadConstants() {
  Values Lanes;
  Value *Row = nullptr;
  for (unsigned I : seq(Where.Lanes)) {
    Linear Offset = Where.Start;
    Offset.Constant += I * ScalarSize;
    Linear RowIndex = Offset.take(16);
    if (!Row || !Offset.Constant)
      Row = createOp(B, Op::ConstantLoad, {Handle, RowIndex.emit(B)}, Stored);
    Lanes.push_back(
        fromStored(B.CreateExtractValue(Row, Offset.Constant / ScalarSize)));
  }
  return Lanes;
}

Values GroupLowering::load(const Linear &First, unsigned Count) {
  if (Via == Route::ConstantRow)
    return loadConstants();
  Values Operands{Handle};
  addAddress(Operands, First, Count);
  if (Via == Route::Texel)
    Operands.append(4, B.getInt32(0));
  else
    Operands.push_back(B.getInt32(Count));
  CallInst *Call = createOp(B,
                            Via == Route::Texel   ? Op::TexelLoad
                            : Via == Route::Bytes ? Op::BufferLoad
                                                  : Op::MemberLoad,
                            Operands, Stored);
  Values Lanes;
  for (unsigned I : seq(Count))
    Lanes.push_back(fromStored(B.CreateExtractValue(Call, I)));
  return Lanes;
}

void GroupLowering::store(const Linear &First, ArrayRef<Value *> Lanes) {
  Values Operands{Handle};
  addAddress(Operands, First, Lanes.size());
  if (Via != Route::Texel)
    Operands.push_back(B.getInt32(Lanes.size()));
  for (Value *Lane : Lanes)
    Operands.push_back(toStored(Lane));
  Operands.append(4 - Lanes.size(), Via == Route::Texel
                                        ? Lanes.front()
                                        : PoisonValue::get(Stored));
  createOp(B,
           Via == Route::Texel   ? Op::TexelStore
           : Via == Route::Bytes ? Op::BufferStore
                                 : Op::MemberStore,
           Operands);
}

Value *GroupLowering::isLane(const Linear &Lane, unsigned I) {
  return B.CreateICmpEQ(Lane.emit(B), B.getInt32(I));
}

void GroupLowering::lowerLoads() {
  const Linear &Lane = G.Accesses.front().second;
  bool Whole = Via == Route::Texel || Via == Route::ConstantRow;
  if (!Whole && G.Accesses.size() == 1)
    return replaceInstruction(*G.Accesses.front().first, load(Lane, 1).front());

  int64_t First = 0, End = Where.Lanes;
  if (Via == Route::Bytes) {
    std::swap(First, End);
    for (auto &[Load, At] : G.Accesses) {
      First = std::min(First, At.Constant);
      End = std::max(End, At.Constant + 1);
    }
  }
  Values Lanes = load({First}, End - First);
  // Only a group of one chooses its lane, and so needs the builder's place.
  for (auto &[Load, At] : G.Accesses) {
    Value *Chosen = Lanes[At.Constant - First];
    if (!At.isConstant())
      for (auto [I, Candidate] : enumerate(Lanes))
        Chosen =
            I ? B.CreateSelect(isLane(At, I), Candidate, Chosen) : Candidate;
    replaceInstruction(*Load, Chosen);
  }
}

void GroupLowering::lowerStores() {
  const auto &[FirstStore, FirstLane] = G.Accesses.front();
  Values Lanes(Where.Lanes, nullptr);
  if (FirstLane.isConstant())
    for (auto &[Store, At] : G.Accesses)
      Lanes[At.Constant] = Store->getOperand(0);

  if (!is_contained(Lanes, nullptr)) {
    store({}, Lanes);
  } else if (Via == Route::Texel) {
    // A texel can only be written whole.
    for (auto [I, Old] : enumerate(load({}, Where.Lanes))) {
      if (!FirstLane.isConstant())
        Old = B.CreateSelect(isLane(FirstLane, I), FirstStore->getOperand(0),
                             Old);
      Lanes[I] = Lanes[I] ? Lanes[I] : Old;
    }
    store({}, Lanes);
  } else if (!FirstLane.isConstant()) {
    store(FirstLane, FirstStore->getOperand(0));
  } else {
    for (unsigned First = 0, End; First < Lanes.size(); First = End) {
      End = First + 1;
      if (!Lanes[First])
        continue;
      while (Via == Route::Bytes && End < Lanes.size() && Lanes[End])
        ++End;
      store({First}, ArrayRef(Lanes).slice(First, End - First));
    }
  }
  for (Instruction *Store : make_first_range(G.Accesses))
    Store->eraseFromParent();
}

void GroupLowering::lowerAtomic(CallInst &Call, const Linear &Lane) {
  bool Compares = getOp(&Call) == Op::InterlockedCompare;
  bool KindFirst = !Compares && Via != Route::Member;
  Values Operands{Handle};
  if (KindFirst)
    Operands.push_back(Call.getArgOperand(1));
  addAddress(Operands, Lane, 1);
  if (Via == Route::Bytes)
    Operands.push_back(PoisonValue::get(B.getInt32Ty()));
  if (!KindFirst)
    Operands.push_back(Call.getArgOperand(1));
  Operands.push_back(Call.getArgOperand(2));
  Op O = Compares ? Op::AtomicCompare : Op::Atomic;
  if (Via == Route::Member)
    O = Compares ? Op::MemberAtomicCompare : Op::MemberAtomic;
  replaceInstruction(Call, createOp(B, O, Operands));
}

void GroupLowering::run() {
  auto &[First, Lane] = G.Accesses.front();
  if (isa<LoadInst>(First))
    lowerLoads();
  else if (isa<StoreInst>(First))
    lowerStores();
  else
    lowerAtomic(cast<CallInst>(*First), Lane);
}

static std::optional<Place>
locateInResource(const Context &C, const Resource &R, Linear Offset, Type *T) {
  Place P;
  if (R.Kind == ResourceKind::RawBuffer) {
    unsigned Size = T->getScalarSizeInBits() / 8;
    if (Size < (C.Opts.Native16Bit ? 2 : 4) || Offset.Constant < 0)
      return std::nullopt;
    P.Scalar = T;
    P.Lanes = 4;
    P.Lane.Constant = Offset.Constant / Size % 4;
    P.Start = Offset;
    P.Start.Constant -= P.Lane.Constant * Size;
    return P;
  }
  std::optional<Place> Found =
      locate(T->getContext(), R.Type, std::move(Offset), C.Opts.Output);
  if (!Found || !hasTexels(R))
    return Found;
  // Whatever its type, a texel is one vector. The sampler converts its lanes.
  unsigned Size = getStoredSize(getFirstLeaf(R.Type));
  P.Scalar = getElementType(T->getContext(), getFirstLeaf(R.Type).Element);
  P.Lanes = R.Type.Size / Size;
  P.Lane = Found->Start.take(Size);
  P.Lane.add(Found->Lane, 1);
  return P.Scalar == Found->Scalar ? std::optional(P) : std::nullopt;
}

static std::optional<Place> locateInBlock(const Context &C,
                                          const DataType &Block,
                                          unsigned Member, Linear Offset) {
  std::optional<Place> P = locate(C.M.getContext(), Block.Members[Member],
                                  std::move(Offset), C.Opts.Output);
  if (P) {
    P->Start.Constant += Block.Members[Member].Offset;
    P->Chain.insert(P->Chain.begin(), Linear{Member});
  }
  return P;
}

/// The resource that \p Root is an Element or a cbuffer member of.
static std::optional<ResourceVariable> findTarget(const Context &C,
                                                  Value *Root) {
  if (getOp(Root) == Op::Element)
    return {{getResourceIndex(cast<User>(Root)->getOperand(0)), std::nullopt}};
  auto It = C.ResourceVariables.find(Root);
  return It == C.ResourceVariables.end() ? std::nullopt
                                         : std::optional(It->second);
}

static std::optional<Place> locate(const Context &C, ResourceVariable Target,
                                   const Linear &Offset, Type *T) {
  const Resource &R = C.Shared.Resources[Target.Resource];
  return Target.Member ? locateInBlock(C, R.Type, *Target.Member, Offset)
                       : locateInResource(C, R, Offset, T);
}

bool isReadOnlyArray(const Context &C, const Address &First, int64_t Stride,
                     uint64_t Count, Type *T) {
  std::optional<ResourceVariable> Target = findTarget(C, First.Root);
  if (!Target)
    return false;
  const Resource &R = C.Shared.Resources[Target->Resource];
  if (R.Class == ResourceClass::UAV || hasTexels(R))
    return false;
  // The root serves as a variable that is in no other term.
  Linear Offset = First.Offset;
  Offset.Terms.emplace_back(First.Root, Stride);
  std::optional<Place> Any = locate(C, *Target, Offset, T);
  if (!Any || Any->Scalar != T)
    return false;
  if (R.Kind == ResourceKind::RawBuffer)
    return true;

  // Evenly spaced members need not be elements of one array.
  return all_of(seq<int64_t>(Count), [&](int64_t K) {
    auto Agree = [&](Linear General, const Linear &Particular) {
      if (!General.isConstant() && General.Terms.back().first == First.Root)
        General.Constant += K * General.Terms.pop_back_val().second;
      return General.Constant == Particular.Constant &&
             General.Terms == Particular.Terms;
    };
    Linear Element = First.Offset;
    Element.Constant += K * Stride;
    std::optional<Place> P = locate(C, *Target, Element, T);
    return P && P->Scalar == T && Agree(Any->Start, P->Start) &&
           Agree(Any->Lane, P->Lane) && equal(Any->Chain, P->Chain, Agree);
  });
}

namespace {

class Gatherer {
public:
  explicit Gatherer(Context &C) : C(C) {}
  Error visit(Instruction &I);
  /// From the end, since a group's indices may be loads of an earlier one.
  void lowerAll() {
    for (Group &G : reverse(Groups))
      GroupLowering(C, G).run();
  }

private:
  void close() { FirstOpen = Groups.size(); }
  Error add(Instruction &I, const Address &At, ResourceVariable Target);

  Context &C;
  std::vector<Group> Groups;
  /// The groups from here on can take more accesses. They are all of loads, or
  /// else there is a single one of stores.
  size_t FirstOpen = 0;
};

} // namespace

Error Gatherer::add(Instruction &I, const Address &At,
                    ResourceVariable Target) {
  const Resource &R = C.Shared.Resources[Target.Resource];
  auto Fail = [&](const Twine &Fault) {
    return makeError("'" + R.Name + "' " + Fault, I);
  };
  Type *T = getAccessedType(I);
  std::optional<Place> P = locate(C, Target, At.Offset, T);
  if (!isa<LoadInst>(I) && R.Class != ResourceClass::UAV)
    return Fail("is read-only");
  if (!P || P->Scalar != T || isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    return Fail("is accessed as a type that it does not hold");
  if (P->Lanes > 4)
    return Fail("has a vector or texel of more than four components");
  if (P->Chain.size() + 2 > MaxMemberDepth && C.Opts.Output == Format::SPIRV)
    return Fail("has members more than " + Twine(MaxMemberDepth - 2) + " deep");
  if (isa<CallInst>(I) && !C.Opts.Native16Bit && T->getScalarSizeInBits() == 16)
    return Fail("has minimum precision, which no atomic operation takes");
  if (isa<CallInst>(I) && hasTexels(R) && P->Lanes > 1)
    return Fail("must have one component for an atomic operation");

  constexpr size_t MaxOpen = 16;
  auto Open = MutableArrayRef(Groups).drop_front(FirstOpen).take_back(MaxOpen);
  Group *Same = find_if(Open, [&](const Group &G) {
    return G.Root == At.Root && G.Where.Scalar == T &&
           G.Accesses.front().first->getOpcode() == I.getOpcode() &&
           G.Where.Start.Constant == P->Start.Constant &&
           G.Where.Start.Terms == P->Start.Terms;
  });
  bool Alone = isa<CallInst>(I) || !P->Lane.isConstant();
  if (Same != Open.end() && !Alone) {
    Same->Accesses.emplace_back(&I, P->Lane);
    return Error::success();
  }
  if (!isa<LoadInst>(I) ||
      (!Open.empty() && !isa<LoadInst>(Open.back().Accesses.front().first)))
    close();
  Groups.push_back({At.Root, Target.Resource, *P, {{&I, P->Lane}}});
  if (Alone)
    close();
  return Error::success();
}

Error Gatherer::visit(Instruction &I) {
  Value *Pointer = getAccessedPointer(I);
  if (!Pointer) {
    if (I.mayReadOrWriteMemory() || I.isTerminator())
      close();
    return Error::success();
  }
  Address At = getAddress(Pointer, C.layout());
  std::optional<ResourceVariable> Target = findTarget(C, At.Root);
  return Target ? add(I, At, *Target) : Error::success();
}

/// A copy that is left by now is from one resource to another.
static Error splitResourceCopy(Context &C, MemIntrinsic &Copy) {
  Type *T = nullptr;
  int64_t Start = 0;
  for (Value *Pointer : Copy.args()) {
    Address At = getAddress(Pointer, C.layout());
    std::optional<ResourceVariable> Target = findTarget(C, At.Root);
    if (!Target)
      continue;
    const Resource &R = C.Shared.Resources[Target->Resource];
    if (R.Kind != ResourceKind::RawBuffer) {
      T = getTypeInIR(Copy.getContext(), R.Type);
      Start = At.Offset.Constant;
    } else if (!T) {
      T = ArrayType::get(Type::getInt32Ty(Copy.getContext()), 1 << 28);
    }
  }
  return T ? splitCopy(Copy, T, Start) : Error::success();
}

/// Gives \p I the type of the member, if it is a cast of that member's bits.
static void matchMemberType(Context &C, Instruction &I) {
  Address At = getAddress(getLoadStorePointerOperand(&I), C.layout());
  Type *T = getLoadStoreType(&I);
  std::optional<ResourceVariable> Target = findTarget(C, At.Root);
  std::optional<Place> P =
      Target ? locate(C, *Target, At.Offset, T) : std::nullopt;
  if (P && P->Scalar != T && T->getScalarSizeInBits())
    retypeAccess(I, P->Scalar, 0);
}

static void lowerQuery(Context &C, CallInst &Call, Op O) {
  const Resource &R = C.Shared.Resources[getResourceIndex(Call.getOperand(0))];
  if (O == Op::Stride)
    replaceInstruction(Call, ConstantInt::get(Call.getType(), R.Type.Size));
  else if (R.Class != ResourceClass::UAV)
    Call.setDoesNotAccessMemory();
}

Error lowerResourceAccesses(Context &C, Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Copy = dyn_cast<MemIntrinsic>(&I))
      if (Error E = splitResourceCopy(C, *Copy))
        return E;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (isa<LoadInst, StoreInst>(I))
      matchMemberType(C, I);

  Gatherer Groups(C);
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : *Block)
      if (Error E = Groups.visit(I))
        return E;
  Groups.lowerAll();
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (std::optional<Op> O = getOp(&I))
      if (O == Op::Stride || getInfo(*O).SideEffect == Effect::Reads)
        lowerQuery(C, cast<CallInst>(I), *O);
  return Error::success();
}

} // namespace f16::shader
