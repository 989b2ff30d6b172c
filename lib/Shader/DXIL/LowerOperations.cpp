//===- LowerOperations.cpp - From operations to dx.op calls ---------------===//
//
// Most operations take DXIL's operands in DXIL's order, and Opcodes.def is all
// that they need. The rest are rearranged here. The validator wants each
// operand that a resource has no use for to be undef, and no other.
//
//===----------------------------------------------------------------------===//

#include "Opcodes.h"
#include "Program.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace f16::shader::dxil {
namespace {

/// How many lanes of each operand group a kind of resource reads.
struct Shape {
  unsigned Coordinates, Offsets, Gradients;
};

Shape getShape(ResourceKind Kind) {
  switch (Kind) {
  case ResourceKind::Texture1D:
    return {1, 1, 1};
  case ResourceKind::Texture1DArray:
    return {2, 1, 1};
  case ResourceKind::Texture2D:
  case ResourceKind::Texture2DMS:
    return {2, 2, 2};
  case ResourceKind::Texture2DArray:
  case ResourceKind::Texture2DMSArray:
    return {3, 2, 2};
  case ResourceKind::Texture3D:
    return {3, 3, 3};
  case ResourceKind::TextureCube:
    return {3, 0, 3};
  case ResourceKind::TextureCubeArray:
    return {4, 0, 3};
  case ResourceKind::StructuredBuffer:
    return {2, 0, 0};
  default:
    return {1, 0, 0};
  }
}

/// Lowers one call. Operands are moved from the front of In to the end of Out.
class CallLowering {
public:
  CallLowering(Program &P, CallInst &Call, Opcode Code,
               const DenseMap<Value *, Value *> &Handles)
      : P(P), Call(Call), B(&Call), Code(Code), Overload(getOverload(Call)) {
    for (Value *Operand : Call.args()) {
      Value *Handle = Handles.lookup(Operand);
      if (Handle && !Bound)
        Bound = &P.getBinding(Handle);
      In.push_back(Handle ? Handle : Operand);
    }
    if (Bound)
      Lanes = getShape(Bound->Source->Kind);
  }

  Error run(Op O);

private:
  Value *next() {
    Value *V = In[Taken++];
    return isa<UndefValue>(V) ? Constant::getNullValue(V->getType()) : V;
  }
  unsigned nextConstant() { return cast<ConstantInt>(next())->getZExtValue(); }
  void move(unsigned Count) { moveGroup(Count, Count); }
  /// Moves \p Count operands, of which only the first \p Used are defined.
  void moveGroup(unsigned Count, unsigned Used) {
    for (unsigned I = 0; I < Count; ++I) {
      Value *V = next();
      Out.push_back(I < Used ? V : UndefValue::get(V->getType()));
    }
  }
  void addByte(unsigned Byte) { Out.push_back(B.getInt8(Byte)); }
  void addUndef() { Out.push_back(UndefValue::get(B.getInt32Ty())); }

  void moveBufferAddress();
  void arrangeBufferAccess(bool IsStore);
  void arrangeTexelLoad();
  void arrangeTexelStore();
  void arrangeSample(Op O);
  void arrangeAtomic(Op O);
  void arrangeWaveArithmetic();
  void arrange(Op O);
  void replaceWith(CallInst *Lowered);

  Program &P;
  CallInst &Call;
  IRBuilder<> B;
  Opcode Code;
  Type *Overload;
  const Binding *Bound = nullptr;
  Shape Lanes{};
  SmallVector<Value *, 20> In, Out;
  unsigned Taken = 0;
};

} // namespace

static bool isZero(const Value *V) {
  const auto *C = dyn_cast<Constant>(V);
  return C && (C->isNullValue() || isa<UndefValue>(C));
}

void CallLowering::moveBufferAddress() {
  if (!Bound->is(ResourceKind::RawBuffer))
    return moveGroup(2, Lanes.Coordinates);
  Value *Address = next(), *Offset = next();
  Out.push_back(isZero(Offset) ? Address : B.CreateAdd(Address, Offset));
  addUndef();
}

void CallLowering::arrangeBufferAccess(bool IsStore) {
  move(1);
  moveBufferAddress();
  unsigned Count = nextConstant();
  if (IsStore)
    moveGroup(4, Count);
  bool HasRawAccess = P.Opts.ModelMinor >= 2;
  if (IsStore || HasRawAccess)
    addByte(maskTrailingOnes<unsigned>(Count));
  if (HasRawAccess)
    Out.push_back(B.getInt32(Overload->getScalarSizeInBits() / 8));
  else
    Code = IsStore ? Opcode::BufferStore : Opcode::BufferLoad;
}

void CallLowering::arrangeTexelLoad() {
  move(1);
  if (Bound->is(ResourceKind::TypedBuffer)) {
    Code = Opcode::BufferLoad;
    moveGroup(2, 1);
    Taken = In.size();
    return;
  }
  // The level goes before the coordinates.
  std::rotate(In.begin() + 1, In.begin() + 4, In.begin() + 5);
  moveGroup(1, !Bound->isUAV() || Bound->isMultisampled());
  moveGroup(3, Lanes.Coordinates);
  moveGroup(3, all_of(drop_begin(In, Taken), isZero) ? 0 : Lanes.Offsets);
}

void CallLowering::arrangeTexelStore() {
  move(1);
  moveGroup(3, Lanes.Coordinates);
  if (Bound->is(ResourceKind::TypedBuffer)) {
    Code = Opcode::BufferStore;
    Out.pop_back();
  }
  move(4);
  addByte(0xf);
}

/// The validator refuses a constant past the range that samplers clamp to.
static Value *limitBias(Value *Bias) {
  auto *Known = dyn_cast<ConstantFP>(Bias);
  if (!Known)
    return Bias;
  return ConstantFP::get(
      Bias->getType(),
      std::clamp(Known->getValue().convertToFloat(), -16.0F, 15.99F));
}

void CallLowering::arrangeSample(Op O) {
  move(2);
  moveGroup(4, Lanes.Coordinates);
  moveGroup(O == Op::Gather || O == Op::GatherCmp ? 2 : 3, Lanes.Offsets);
  if (is_contained({Op::SampleCmp, Op::SampleCmpBias, Op::SampleCmpGrad}, O))
    move(1);
  if (O == Op::SampleGrad || O == Op::SampleCmpGrad) {
    moveGroup(3, Lanes.Gradients);
    moveGroup(3, Lanes.Gradients);
  } else if (O == Op::SampleBias || O == Op::SampleCmpBias) {
    Out.push_back(limitBias(next()));
  } else if (O != Op::Sample && O != Op::SampleCmp) {
    return;
  }
  // Only a clamp that is given asks the device for tiled resources.
  moveGroup(1, !isa<UndefValue>(In.back()));
}

void CallLowering::arrangeAtomic(Op O) {
  // AtomicKind has DXIL's numbers.
  move(O == Op::Atomic ? 2 : 1);
  if (Bound->isTyped())
    return moveGroup(3, Lanes.Coordinates);
  moveBufferAddress();
  moveGroup(1, 0);
}

void CallLowering::arrangeWaveArithmetic() {
  move(1);
  auto Arithmetic = [&](unsigned Number, bool IsUnsigned = false) {
    addByte(Number);
    addByte(IsUnsigned);
  };
  auto Bitwise = [&](unsigned Number) {
    Code = Opcode::WaveActiveBit;
    addByte(Number);
  };
  switch (WaveKind(nextConstant())) {
    // clang-format off
  case WaveKind::Sum:     return Arithmetic(0);
  case WaveKind::Product: return Arithmetic(1);
  case WaveKind::Min:     return Arithmetic(2);
  case WaveKind::Max:     return Arithmetic(3);
  case WaveKind::UMin:    return Arithmetic(2, true);
  case WaveKind::UMax:    return Arithmetic(3, true);
  case WaveKind::And:     return Bitwise(0);
  case WaveKind::Or:      return Bitwise(1);
  case WaveKind::Xor:     return Bitwise(2);
    // clang-format on
  }
}

void CallLowering::arrange(Op O) {
  switch (O) {
  case Op::ConstantLoad:
    if (Bound->is(ResourceKind::TBuffer)) {
      Code = Opcode::BufferLoad;
      move(2);
      addUndef();
    }
    return;
  case Op::LevelOfDetail:
    move(2);
    moveGroup(3, Lanes.Gradients);
    return Out.push_back(B.getInt1(nextConstant()));
  case Op::SamplePosition:
    return;
  case Op::EmitVertex:
  case Op::EndPrimitive:
    return addByte(nextConstant());
  case Op::BufferLoad:
  case Op::BufferStore:
    return arrangeBufferAccess(O == Op::BufferStore);
  case Op::TexelLoad:
    return arrangeTexelLoad();
  case Op::TexelStore:
    return arrangeTexelStore();
  case Op::Atomic:
  case Op::AtomicCompare:
    return arrangeAtomic(O);
  case Op::UpdateCounter:
  case Op::QuadReadAcross:
    move(1);
    return addByte(nextConstant() & 0xff);
  case Op::Dimensions:
    move(1);
    return moveGroup(1, Lanes.Gradients && !Bound->isMultisampled());
  case Op::WaveReduce:
  case Op::WavePrefix:
    return arrangeWaveArithmetic();
  default:
    if (shader::getInfo(O).Kind == Family::Sampling)
      arrangeSample(O);
  }
}

void CallLowering::replaceWith(CallInst *Lowered) {
  // LLVM 3.7 has no fast-math flags on calls; DXIL marks the opposite, though
  // never at minimum precision.
  if (Call.getType()->isFloatingPointTy() && Overload &&
      (P.Opts.Native16Bit || !Overload->isHalfTy()) &&
      getInfo(Code).Memory == OpcodeInfo::Access::None &&
      !Call.getFastMathFlags().any())
    Lowered->setMetadata(
        "dx.precise",
        MDNode::get(B.getContext(), ConstantAsMetadata::get(B.getInt32(1))));

  Value *Result = Lowered;
  if (Code == Opcode::FirstbitHi || Code == Opcode::FirstbitSHi) {
    // DXIL counts from the top. The width is a power of two, so an xor mirrors
    // the count.
    Value *None = B.CreateICmpEQ(Lowered, B.getInt32(~0U));
    Result = B.CreateSelect(
        None, Lowered,
        B.CreateXor(Lowered, Overload->getScalarSizeInBits() - 1));
  }
  // A struct's type changes, but its only users extract lanes that stay put.
  for (Use &U : make_early_inc_range(Call.uses()))
    U.set(Result);
  Call.eraseFromParent();
}

Error CallLowering::run(Op O) {
  arrange(O);
  move(In.size() - Taken);
  OpcodeInfo Info = getInfo(Code);
  StringRef Name = shader::getInfo(O).Name;
  if (!hasOverload(Code, Overload))
    return makeError(formatv("DXIL has no {0} for '{1}'", Name, *Overload),
                     Call);
  if (P.Opts.ModelMinor < Info.ModelMinor)
    return makeError(
        formatv("{0} needs shader model 6.{1}", Name, Info.ModelMinor), Call);
  replaceWith(createCall(B, Code, Out, Overload));
  return Error::success();
}

/// The validator lets a status go nowhere but into CheckAccessFullyMapped, so
/// the shader gets that answer in its place. The access must be lowered.
static void lowerStatus(CallInst &Call) {
  constexpr unsigned StatusField = 4;
  IRBuilder<> B(&Call);
  Value *Access = cast<User>(Call.getArgOperand(0))->getOperand(0);
  Value *Mapped = createCall(B, Opcode::CheckAccessFullyMapped,
                             B.CreateExtractValue(Access, StatusField));
  Call.replaceAllUsesWith(B.CreateZExt(Mapped, Call.getType()));
  Call.eraseFromParent();
}

Error lowerOperations(Program &P) {
  DenseMap<Value *, Value *> Handles;
  SmallVector<std::pair<Op, CallInst *>> Calls;
  SmallVector<CallInst *> Statuses;
  for (Function &F : P.M) {
    for (Instruction &I : instructions(F)) {
      std::optional<Op> O = getOp(&I);
      if (O == Op::Handle) {
        IRBuilder<> B(&I);
        Value *Handle = createHandle(P, B, cast<CallInst>(I));
        unsigned Index = P.BindingOfHandle.lookup(&I);
        P.BindingOfHandle[Handle] = Index;
        Handles[&I] = Handle;
      } else if (O == Op::Status) {
        Statuses.push_back(cast<CallInst>(&I));
      } else if (O) {
        Calls.emplace_back(*O, cast<CallInst>(&I));
      }
    }
  }

  for (auto [O, Call] : Calls) {
    std::optional<Opcode> Code = getOpcodeFor(O);
    if (!Code)
      return makeError(shader::getInfo(O).Name + " is not supported in DXIL",
                       *Call);
    if (Error E = CallLowering(P, *Call, *Code, Handles).run(O))
      return E;
  }
  for (CallInst *Call : Statuses)
    lowerStatus(*Call);
  for (Value *Handle : make_first_range(Handles)) {
    P.BindingOfHandle.erase(Handle);
    cast<Instruction>(Handle)->eraseFromParent();
  }
  return Error::success();
}

} // namespace f16::shader::dxil
