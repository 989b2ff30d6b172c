//===- Calls.cpp - The front end's calls to operations --------------------===//

#include "Steps.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace f16::shader {

constexpr StringLiteral ConversionPrefix = "f16-handle.";

Value *convertHandle(IRBuilderBase &B, Value *V, Type *To) {
  if (V->getType() == To)
    return V;
  FunctionType *Signature = FunctionType::get(To, V->getType(), false);
  FunctionCallee Callee = B.GetInsertBlock()->getModule()->getOrInsertFunction(
      formatv("{0}{1}", ConversionPrefix, *Signature).str(), Signature);
  CallInst *Call = B.CreateCall(Callee, V);
  Call->setDoesNotAccessMemory();
  Call->setDoesNotThrow();
  Call->addFnAttr(Attribute::WillReturn);
  return Call;
}

Value *getConvertedHandle(Value *V) {
  auto *Call = dyn_cast<CallInst>(V);
  if (Call && Call->getCalledOperand()->getName().starts_with(ConversionPrefix))
    return Call->getArgOperand(0);
  return isa<CastInst>(V) ? cast<CastInst>(V)->getOperand(0) : nullptr;
}

/// Clang's HLSL intrinsics that are operations by another name.
static std::optional<Op> findTargetIntrinsic(StringRef Name) {
  // Where one name starts another, the longer comes first.
  static constexpr std::pair<StringLiteral, Op> Table[] = {
      {"asdouble", Op::MakeDouble},
      {"firstbitlow", Op::FirstBitLow},
      {"flattened.thread.id.in.group", Op::GroupIndex},
      {"frac", Op::Frac},
      {"group.id", Op::GroupId},
      {"isinf", Op::IsInf},
      {"isnan", Op::IsNaN},
      {"legacyf16tof32", Op::F16ToF32},
      {"legacyf32tof16", Op::F32ToF16},
      {"resource.nonuniformindex", Op::NonUniform},
      {"rsqrt", Op::Rsqrt},
      {"saturate", Op::Saturate},
      {"thread.id.in.group", Op::ThreadIdInGroup},
      {"thread.id", Op::ThreadId},
      {"wave.active.countbits", Op::WaveCountBits},
      {"wave.all", Op::WaveAllTrue},
      {"wave.any", Op::WaveAnyTrue},
      {"wave.get.lane.count", Op::WaveLaneCount},
      {"wave.getlaneindex", Op::WaveLaneIndex},
      {"wave.is.first.lane", Op::WaveIsFirstLane},
      {"wave.readlane", Op::WaveReadLaneAt}};
  for (auto [Prefix, O] : Table)
    if (StringRef Rest = Name;
        Rest.consume_front(Prefix) && (Rest.empty() || Rest.front() == '.'))
      return O;
  return std::nullopt;
}

StringRef getOpName(StringRef Name) {
  size_t Start = Name.find("__f16_");
  if (Start == StringRef::npos)
    return "";
  // In a mangled name, the identifier's length comes before it.
  StringRef Before = Name.take_front(Start);
  size_t Length = StringRef::npos;
  Before.substr(Before.rtrim("0123456789").size()).getAsInteger(10, Length);
  return Name.substr(Start, Length)
      .drop_front(strlen("__f16_"))
      .split('.')
      .first;
}

static std::optional<Op> findCalledOp(StringRef Name) {
  if (Name.consume_front("llvm.dx.") || Name.consume_front("llvm.spv."))
    return findTargetIntrinsic(Name);
  std::optional<Op> O = findOp(getOpName(Name));
  return O == Op::Divide || O == Op::PackHalves ? std::nullopt : O;
}

static unsigned countLanes(Type *T) {
  auto *Vector = dyn_cast<FixedVectorType>(T);
  return Vector ? Vector->getNumElements() : 1;
}

namespace {

class CallLowering {
public:
  CallLowering(CallInst &Call, Op O)
      : Call(Call), B(&Call), O(O), Info(getInfo(O)) {}
  /// Returns false, with nothing changed, if the call's types do not fit.
  bool run();

private:
  bool fits(OperandGroup Group, Type *T) const;
  bool typesFit();
  Value *convert(char Letter, Value *V, Type *To);
  Values callOnce(unsigned Lane);

  CallInst &Call;
  IRBuilder<> B;
  Op O;
  const OpInfo &Info;
  Type *Overload = nullptr;
  /// How many times the operation is applied.
  unsigned Repeats = 1;
  SmallVector<Values, 6> Arguments;
};

} // namespace

bool CallLowering::fits(OperandGroup Group, Type *T) const {
  if (Group.Letter == 'h')
    return T->isIntOrPtrTy() || T->isTargetExtTy();
  unsigned Lanes = countLanes(T);
  if (Repeats > 1 ? Lanes != 1 && Lanes != Repeats : Lanes > Group.Lanes)
    return false;
  T = T->getScalarType();
  switch (Group.Letter) {
  case 'T':
    return T == Overload && (T->isIntegerTy() || T->isIEEELikeFPTy());
  case 'v':
    return T->isVoidTy();
  case 'p':
    return T->isPointerTy();
  case 'f':
    return T->isFloatTy();
  case 'd':
    return T->isDoubleTy();
  default:
    return T->isIntegerTy();
  }
}

bool CallLowering::typesFit() {
  auto IsOptional = [&](OperandGroup Group) {
    return Info.Kind != Family::Arithmetic &&
           StringRef("cfi").contains(Group.Letter);
  };
  if (Call.arg_size() > Info.Operands.size() ||
      !all_of(drop_begin(Info.Operands, Call.arg_size()), IsOptional))
    return false;
  bool ByLane = Info.Result.Lanes == 1;
  for (OperandGroup Group : Info.Operands)
    ByLane &= Group.Lanes == 1;
  for (auto [Group, Argument] : zip(Info.Operands, Call.args()))
    if (Group.Letter == 'T')
      Overload = Argument->getType()->getScalarType();
  if (Info.Result.Letter == 'T')
    Overload = Call.getType()->getScalarType();
  if (ByLane)
    Repeats = countLanes(Call.getType());
  // These two are written by hand in IR files, so no conversion is meant.
  if ((O == Op::F32ToF16 || O == Op::F16ToF32) &&
      Call.getOperand(0)->getType()->getWithNewType(B.getInt32Ty()) !=
          Call.getType()->getWithNewType(B.getInt32Ty()))
    return false;
  if (O == Op::F32ToF16 && !Call.getType()->isIntOrIntVectorTy(32))
    return false;
  return fits(Info.Result, Call.getType()) &&
         all_of(zip(Info.Operands, Call.args()), [&](auto Pair) {
           return fits(std::get<0>(Pair), std::get<1>(Pair)->getType());
         });
}

Value *CallLowering::convert(char Letter, Value *V, Type *To) {
  if (V->getType() == To)
    return V;
  if (Letter == 'h')
    return convertHandle(B, V, To);
  if (Letter == 'p')
    return B.CreateAddrSpaceCast(V, To);
  return To->isIntegerTy(1) ? B.CreateIsNotNull(V) : B.CreateZExtOrTrunc(V, To);
}

Values CallLowering::callOnce(unsigned Lane) {
  SmallVector<Value *, 20> Operands;
  for (auto [Group, Lanes] : zip(Info.Operands, Arguments)) {
    Type *T = getLaneType(B, Group, Overload);
    for (unsigned I : seq(Group.Lanes)) {
      unsigned From = Lanes.size() > 1 ? I + Lane : I;
      Operands.push_back(From < Lanes.size()
                             ? convert(Group.Letter, Lanes[From], T)
                             : PoisonValue::get(T));
    }
  }
  // LLVM knows more about its intrinsics; finish() turns them back.
  if (Info.Intrinsic != Intrinsic::not_intrinsic)
    return {B.CreateIntrinsic(Overload, Info.Intrinsic, Operands)};
  Value *Result = createOp(B, O, Operands, Overload);
  auto *Struct = dyn_cast<StructType>(Result->getType());
  if (!Struct)
    return {Result};
  Values Lanes;
  for (unsigned I : seq(Struct->getNumElements()))
    Lanes.push_back(B.CreateExtractValue(Result, I));
  return Lanes;
}

bool CallLowering::run() {
  if (!typesFit())
    return false;
  if (isa<FPMathOperator>(Call))
    B.setFastMathFlags(Call.getFastMathFlags());
  for (Value *Argument : Call.args())
    Arguments.push_back(getLanes(B, Argument));
  Arguments.resize(Info.Operands.size());
  Values Results;
  for (unsigned Lane : seq(Repeats))
    for (Value *Result : callOnce(Lane))
      Results.push_back(
          convert(Info.Result.Letter, Result, Call.getType()->getScalarType()));
  replaceInstruction(Call, joinLanes(B, Call.getType(), Results));
  return true;
}

Error lowerOperationCalls(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<CallInst>(&I);
    Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    if (!Callee || !Callee->isDeclaration())
      continue;
    std::optional<Op> O = findCalledOp(Callee->getName());
    if (O && !CallLowering(*Call, *O).run())
      return makeError(formatv("invalid type for '{0}': {1}",
                               demangle(Callee->getName()),
                               *Call->getFunctionType()),
                       *Call);
  }
  return Error::success();
}

} // namespace f16::shader
