//===- Expand.cpp - What Vulkan lacks or leaves to the driver -------------===//

#include "Steps.h"
#include "llvm/Analysis/InstSimplifyFolder.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace f16::shader::spirv {

using Values = SmallVector<Value *, 4>;

/// Vulkan has these for 32 bits only.
static Value *expandBits(IRBuilderBase &B, Op O, Value *X) {
  Type *T = X->getType(), *Int = B.getInt32Ty();
  if (T->isIntegerTy(32))
    return nullptr;
  if (O == Op::FirstBitSignedHigh) {
    X = B.CreateXor(X, B.CreateAShr(X, T->getIntegerBitWidth() - 1));
    O = Op::FirstBitHigh;
  }
  Value *Low = createOp(B, O, B.CreateZExtOrTrunc(X, Int));
  if (!T->isIntegerTy(64))
    return O == Op::ReverseBits
               ? B.CreateTrunc(B.CreateLShr(Low, 32 - T->getIntegerBitWidth()),
                               T)
               : Low;
  Value *High = createOp(B, O, B.CreateTrunc(B.CreateLShr(X, 32), Int));
  if (O == Op::CountBits)
    return B.CreateAdd(Low, High);
  if (O == Op::ReverseBits) {
    Value *Top = B.CreateShl(B.CreateZExt(Low, T), 32);
    return B.CreateOr(Top, B.CreateZExt(High, T));
  }
  // Finding none gives -1, which adding 32 by `or` leaves alone.
  return createOp(B, O == Op::FirstBitLow ? Op::UMin : Op::SMax,
                  {Low, B.CreateOr(High, 32)});
}

namespace {

/// A raw buffer is an array of words.
class RawAccess {
public:
  RawAccess(IRBuilderBase &B, CallInst &Call, unsigned AddressOperand)
      : B(B), Handle(Call.getArgOperand(0)),
        Address(Call.getArgOperand(AddressOperand)) {}
  Value *call(Op O, unsigned Offset, ArrayRef<Value *> Rest);
  Value *load(Type *T, unsigned Offset);
  void store(Value *V, unsigned Offset);

private:
  Value *loadWord(unsigned Offset) {
    return B.CreateExtractValue(call(Op::MemberLoad, Offset, B.getInt32(1)), 0);
  }
  /// The bits below the half word at \p Offset.
  Value *getShift(unsigned Offset) {
    return B.CreateShl(B.CreateAnd(B.CreateAdd(Address, B.getInt32(Offset)), 2),
                       3);
  }

  IRBuilderBase &B;
  Value *Handle, *Address;
};

} // namespace

Value *RawAccess::call(Op O, unsigned Offset, ArrayRef<Value *> Rest) {
  Values Operands{Handle,
                  B.CreateLShr(B.CreateAdd(Address, B.getInt32(Offset)), 2)};
  Value *Unused = PoisonValue::get(B.getInt32Ty());
  Operands.resize(1 + MaxMemberDepth, Unused);
  append_range(Operands, Rest);
  if (O == Op::MemberStore)
    Operands.append(3, Unused);
  return createOp(B, O, Operands, B.getInt32Ty());
}

Value *RawAccess::load(Type *T, unsigned Offset) {
  Type *Bits = B.getIntNTy(T->getScalarSizeInBits());
  Value *V = loadWord(Offset);
  if (Bits->isIntegerTy(16))
    V = B.CreateLShr(V, getShift(Offset));
  V = B.CreateZExtOrTrunc(V, Bits);
  if (Bits->isIntegerTy(64))
    V = B.CreateOr(V,
                   B.CreateShl(B.CreateZExt(loadWord(Offset + 4), Bits), 32));
  return B.CreateBitCast(V, T);
}

void RawAccess::store(Value *V, unsigned Offset) {
  unsigned Width = V->getType()->getScalarSizeInBits();
  V = B.CreateBitCast(V, B.getIntNTy(Width));
  if (Width >= 32) {
    for (unsigned Bit = 0; Bit < Width; Bit += 32)
      call(
          Op::MemberStore, Offset + Bit / 8,
          {B.getInt32(1), B.CreateTrunc(B.CreateLShr(V, Bit), B.getInt32Ty())});
    return;
  }
  // Another thread may be writing the word's other half.
  Value *Shift = getShift(Offset);
  call(Op::MemberAtomic, Offset,
       {B.getInt32(unsigned(AtomicKind::And)),
        B.CreateNot(B.CreateShl(B.getInt32(0xffff), Shift))});
  call(Op::MemberAtomic, Offset,
       {B.getInt32(unsigned(AtomicKind::Or)),
        B.CreateShl(B.CreateZExt(V, B.getInt32Ty()), Shift)});
}

static void expandRawAccess(IRBuilderBase &B, Op O, CallInst &Call) {
  Type *T = getOverload(Call);
  unsigned Size = T->getScalarSizeInBits() / 8;
  RawAccess Raw(B, Call, O == Op::Atomic ? 2 : 1);
  if (O == Op::BufferStore) {
    for (unsigned Lane : seq<unsigned>(getConstantOperand(Call, 3)))
      Raw.store(Call.getArgOperand(4 + Lane), Lane * Size);
  } else if (O == Op::BufferLoad) {
    for (User *U : make_early_inc_range(Call.users())) {
      auto *Lane = cast<ExtractValueInst>(U);
      Lane->replaceAllUsesWith(Raw.load(T, Lane->getIndices()[0] * Size));
      Lane->eraseFromParent();
    }
  } else if (Size == 4) {
    auto Word = [&](unsigned I) {
      return B.CreateBitCast(Call.getArgOperand(I), B.getInt32Ty());
    };
    Value *Old = O == Op::Atomic
                     ? Raw.call(Op::MemberAtomic, 0, {Word(1), Word(5)})
                     : Raw.call(Op::MemberAtomicCompare, 0, {Word(4), Word(5)});
    Call.replaceAllUsesWith(B.CreateBitCast(Old, T));
  } else {
    return;
  }
  Call.eraseFromParent();
}

/// Vulkan has no query, so this gives Direct3D's standard patterns.
static void expandSamplePosition(IRBuilderBase &B, CallInst &Call) {
  // In sixteenths of a pixel. The pattern of N samples starts at N.
  static constexpr int8_t Positions[32][2] = {
      // clang-format off
      {0, 0},   {0, 0},   {4, 4},   {-4, -4}, {-2, -6}, {6, -2}, {-6, 2}, {2, 6},
      {1, -3},  {-1, 3},  {5, 1},   {-3, -5}, {-5, 5},  {-7, -1}, {3, 7}, {7, -7},
      {1, 1},   {-1, -3}, {-3, 2},  {4, -1},  {-5, -2}, {2, 5},  {5, 3},  {3, -5},
      {-2, 6},  {0, -7},  {-4, -6}, {-6, 4},  {-8, 0},  {7, -4}, {6, 7},  {-7, -8}};
  // clang-format on
  SmallVector<float, 64> Scaled;
  for (auto [X, Y] : Positions)
    Scaled.append({float(X) / 16, float(Y) / 16});
  Constant *Contents = ConstantDataArray::get(B.getContext(), Scaled);
  GlobalVariable *Table = Call.getModule()->getOrInsertGlobal(
      "sample.positions", Contents->getType());
  Table->setInitializer(Contents);

  Value *Sample = Call.getArgOperand(1);
  Value *Count = B.CreateExtractValue(
      createOp(B, Op::Dimensions, {Call.getArgOperand(0), B.getInt32(0)}), 3);
  Value *Fits = B.CreateICmpULE(Count, B.getInt32(16));
  Fits = B.CreateAnd(Fits, B.CreateICmpULT(Sample, Count));
  Value *First = B.CreateShl(
      B.CreateSelect(Fits, B.CreateAdd(Count, Sample), B.getInt32(0)), 1);
  for (User *U : make_early_inc_range(Call.users())) {
    auto *Lane = cast<ExtractValueInst>(U);
    Value *Address = B.Insert(GetElementPtrInst::CreateInBounds(
        Contents->getType(), Table,
        {B.getInt32(0), B.CreateOr(First, Lane->getIndices()[0])}));
    Lane->replaceAllUsesWith(B.CreateLoad(B.getFloatTy(), Address));
    Lane->eraseFromParent();
  }
  Call.eraseFromParent();
}

static Value *expandOperation(IRBuilderBase &B, Op O, CallInst &Call) {
  Values A(Call.args());
  switch (O) {
  case Op::IsFinite: {
    Value *NaN = createOp(B, Op::IsNaN, A);
    return B.CreateNot(B.CreateOr(NaN, createOp(B, Op::IsInf, A)));
  }
  case Op::FMad:
    return Call.hasAllowContract()
               ? nullptr
               : B.CreateFAdd(B.CreateFMul(A[0], A[1]), A[2]);
  case Op::Dot2:
  case Op::Dot3:
  case Op::Dot4: {
    Value *Sum = ConstantFP::getNegativeZero(Call.getType());
    if (Call.hasAllowContract())
      return nullptr;
    for (size_t I : seq(A.size() / 2))
      Sum = B.CreateFAdd(Sum, B.CreateFMul(A[I], A[A.size() / 2 + I]));
    return Sum;
  }
  case Op::ReverseBits:
  case Op::CountBits:
  case Op::FirstBitLow:
  case Op::FirstBitHigh:
  case Op::FirstBitSignedHigh:
    return expandBits(B, O, A[0]);
  case Op::QuadReadLaneAt: {
    if (isa<ConstantInt>(A[1]))
      return nullptr;
    Value *First = B.CreateAnd(createOp(B, Op::WaveLaneIndex, {}), ~3U);
    return createOp(B, Op::WaveReadLaneAt, {A[0], B.CreateOr(First, A[1])});
  }
  default:
    return nullptr;
  }
}

static Value *expandInstruction(IRBuilderBase &B, Instruction &I) {
  Value *X = nullptr, *Y = nullptr;
  if (match(&I,
            m_CombineOr(
                m_c_Or(m_Value(X), m_Shl(m_Value(Y), m_SpecificInt(16))),
                m_c_Add(m_Value(X), m_Shl(m_Value(Y), m_SpecificInt(16))))) &&
      getOp(X) == Op::F32ToF16 && getOp(Y) == Op::F32ToF16)
    return createOp(
        B, Op::PackHalves,
        {cast<User>(X)->getOperand(0), cast<User>(Y)->getOperand(0)});
  // OpSRem is undefined in Vulkan if either operand is negative.
  if (match(&I, m_SRem(m_Value(X), m_Value(Y))))
    return B.CreateSub(X, B.CreateMul(B.CreateSDiv(X, Y), Y));
  if (auto *Compare = dyn_cast<FCmpInst>(&I);
      Compare && is_contained({CmpInst::FCMP_ORD, CmpInst::FCMP_UNO},
                              Compare->getPredicate())) {
    X = createOp(B, Op::IsNaN, I.getOperand(0));
    X = B.CreateOr(X, createOp(B, Op::IsNaN, I.getOperand(1)));
    return Compare->getPredicate() == CmpInst::FCMP_ORD ? B.CreateNot(X) : X;
  }
  if (match(&I, m_ExtractValue<1>(m_Value(X))) && isa<AtomicCmpXchgInst>(X))
    return B.CreateICmpEQ(B.CreateExtractValue(X, 0),
                          cast<AtomicCmpXchgInst>(X)->getCompareOperand());
  return nullptr;
}

/// An access stays where it is, but an input can be read again.
static void keepWithSource(Instruction &Question) {
  auto *Lane = dyn_cast<ExtractValueInst>(Question.getOperand(0));
  if (!Lane)
    return;
  auto *Source = cast<Instruction>(Lane->getAggregateOperand());
  if (getOp(&Question) == Op::Status)
    return Question.moveAfter(Lane);
  IRBuilder<> B(&Question);
  Question.setOperand(
      0, B.CreateExtractValue(B.Insert(Source->clone()), Lane->getIndices()));
}

/// Structuring may route a value through a phi, which cannot take a handle, an
/// address or a struct. So each is put in the block where it is used.
static void keepWithinBlocks(Function &F) {
  SmallVector<Instruction *> All(make_pointer_range(instructions(F)));
  for (Instruction *I : All)
    if (isa<ExtractValueInst>(I))
      I->moveAfter(cast<Instruction>(I->getOperand(0)));
  for (Instruction *I : All) {
    if (std::optional<Op> O = getOp(I); O && asksAboutSource(*O))
      keepWithSource(*I);
    for (Use &Operand : I->operands()) {
      auto *From = dyn_cast<Instruction>(Operand);
      if (From && From->getParent() != I->getParent() &&
          (isa<GetElementPtrInst>(From) || getOp(From) == Op::Handle)) {
        Instruction *Copy = From->clone();
        Copy->insertBefore(I->getIterator());
        Operand.set(Copy);
      }
    }
  }
}

void expand(Function &F, const Interface &Shared) {
  IRBuilder<InstSimplifyFolder> B(F.getContext(),
                                  InstSimplifyFolder(F.getDataLayout()));
  SmallVector<WeakVH> All;
  for (Instruction &I : instructions(F))
    All.emplace_back(&I);
  for (Value *V : All) {
    auto *I = cast_or_null<Instruction>(V);
    if (!I)
      continue;
    B.SetInsertPoint(I);
    std::optional<Op> O = getOp(I);
    if (is_contained(
            {Op::BufferLoad, Op::BufferStore, Op::Atomic, Op::AtomicCompare},
            O) &&
        Shared.Resources[getResourceIndex(I->getOperand(0))].Kind ==
            llvm::dxil::ResourceKind::RawBuffer) {
      expandRawAccess(B, *O, cast<CallInst>(*I));
    } else if (O == Op::SamplePosition) {
      expandSamplePosition(B, cast<CallInst>(*I));
    } else if (Value *Result = O ? expandOperation(B, *O, cast<CallInst>(*I))
                                 : expandInstruction(B, *I)) {
      I->replaceAllUsesWith(Result);
      if (!RecursivelyDeleteTriviallyDeadInstructions(I))
        I->eraseFromParent();
    }
  }
  keepWithinBlocks(F);
}

} // namespace f16::shader::spirv
