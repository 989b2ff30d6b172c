//===- Check.cpp - Reporting what could not be made legal -----------------===//

#include "../DataTypes.h"
#include "Address.h"
#include "Steps.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using llvm::dxil::ResourceClass;
using llvm::dxil::ResourceKind;

namespace f16::shader {

static bool isLegalScalar(Type *T) {
  return T->isHalfTy() || T->isFloatTy() || T->isDoubleTy() ||
         (T->isIntegerTy() &&
          is_contained({1U, 16U, 32U, 64U}, T->getIntegerBitWidth()));
}

static bool isLegalInSignature(Type *T) {
  auto *Vector = dyn_cast<FixedVectorType>(T);
  return isLegalScalar(T->getScalarType()) &&
         (Vector ? Vector->getNumElements() <= 4 : !T->isVectorTy());
}

/// Whether \p O can be applied to \p R.
static bool accepts(const Resource &R, Op O, Format Output) {
  bool IsStructured = R.Kind == ResourceKind::StructuredBuffer;
  bool HasBytes = R.Kind == ResourceKind::RawBuffer ||
                  (IsStructured && Output == Format::DXIL);
  if (getInfo(O).SideEffect == Effect::Writes && R.Class != ResourceClass::UAV)
    return false;
  switch (O) {
  case Op::ConstantLoad:
    return hasConstants(R) && Output == Format::DXIL;
  case Op::BufferLoad:
  case Op::BufferStore:
    return HasBytes;
  case Op::TexelLoad:
  case Op::TexelStore:
    return hasTexels(R);
  case Op::Atomic:
  case Op::AtomicCompare:
    return HasBytes || hasTexels(R);
  case Op::MemberLoad:
  case Op::MemberStore:
  case Op::MemberAtomic:
  case Op::MemberAtomicCompare:
    return Output == Format::SPIRV && (IsStructured || hasConstants(R));
  case Op::UpdateCounter:
    return IsStructured;
  case Op::Dimensions:
    return hasTexels(R) || IsStructured || HasBytes;
  default:
    return hasTexels(R) && R.Class == ResourceClass::SRV &&
           R.Kind != ResourceKind::TypedBuffer;
  }
}

static bool isWaveKind(Op O, WaveKind Kind) {
  switch (Kind) {
  case WaveKind::Sum:
  case WaveKind::Product:
    return true;
  case WaveKind::Min:
  case WaveKind::Max:
  case WaveKind::UMin:
  case WaveKind::UMax:
  case WaveKind::And:
  case WaveKind::Or:
  case WaveKind::Xor:
    return O == Op::WaveReduce;
  }
  return false;
}

static Error checkOperation(Context &C, Op O, CallInst &Call) {
  const OpInfo &Info = getInfo(O);
  if (O == Op::Interlocked && Call.getType()->isFloatingPointTy())
    return makeError("this atomic operation does not take a float here", Call);
  if (O == Op::Interlocked || O == Op::InterlockedCompare)
    return makeError(
        "an atomic operation needs groupshared memory or a writable resource",
        Call);
  if ((O == Op::WaveReduce || O == Op::WavePrefix) &&
      !isWaveKind(O, WaveKind(getConstantOperand(Call, 1))))
    return makeError("this wave operation is of no known kind", Call);
  if (O == Op::Element)
    return makeError("this use of a resource's element is not supported", Call);
  unsigned Index = 0;
  for (OperandGroup Group : Info.Operands) {
    for (unsigned End = Index + Group.Lanes; Index < End; ++Index) {
      Value *Operand = Call.getArgOperand(Index);
      if (Group.Letter == 'c' && !isa<ConstantInt, UndefValue>(Operand))
        return makeError(Group.Lanes > 1
                             ? Twine("a texel offset must be constant")
                             : "an operand of " + Info.Name +
                                   " must be constant",
                         Call);
      if (Group.Letter != 'h')
        continue;
      const Resource &R = C.Shared.Resources[getResourceIndex(Operand)];
      if (Index ? R.Class != ResourceClass::Sampler
                : !accepts(R, O, C.Opts.Output))
        return makeError(Info.Name + " is not supported on '" + R.Name + "'",
                         Call);
    }
  }
  if (O != Op::Handle)
    return Error::success();
  auto *Which = dyn_cast<ConstantInt>(Call.getArgOperand(0));
  if (!Which || Which->uge(C.Shared.Resources.size()) ||
      !all_of(Call.users(), IsaPred<CallBase>))
    return makeError("a resource cannot be used as a value here", Call);
  const Resource &R = C.Shared.Resources[Which->getZExtValue()];
  auto *Element = dyn_cast<ConstantInt>(Call.getArgOperand(1));
  if (Element && R.ArraySize.value_or(0) && Element->uge(*R.ArraySize))
    return makeError("the index into '" + R.Name + "' is out of bounds", Call);
  return Error::success();
}

static Error checkAccess(Instruction &I, Value *Pointer) {
  Type *T = getAccessedType(I);
  if (isa<Argument>(Pointer))
    return Error::success();
  Value *Root = getAddress(Pointer, I.getDataLayout()).Root;
  auto *Global = dyn_cast<GlobalVariable>(Root);
  if (Global && !Global->hasInitializer())
    return makeError("'" + demangle(Global->getName()) +
                         "' is not defined, or is used in an unsupported way",
                     I);
  auto *Element = dyn_cast<GetElementPtrInst>(Pointer);
  auto *Array = dyn_cast_or_null<ArrayType>(getVariableType(Root));
  if (!Element || !Array || Element->getPointerOperand() != Root ||
      Element->getSourceElementType() != Array ||
      Array->getElementType() != T || !isLegalScalar(T) || T->isIntegerTy(1))
    return makeError("this access to memory is not supported", I);
  if (auto *Index = dyn_cast<ConstantInt>(Element->getOperand(2));
      Index && Index->uge(Array->getNumElements()))
    return makeError("the array index is out of bounds", I);
  if (!isa<LoadInst, StoreInst>(I) &&
      (!T->isIntegerTy() || T->getIntegerBitWidth() < 32))
    return makeError("an atomic operation on groupshared memory needs an "
                     "integer of 32 or 64 bits",
                     I);
  return Error::success();
}

static bool isLegalValue(const Instruction &I, const Value *V) {
  Type *T = V->getType();
  if (isa<ConstantExpr>(V))
    return false;
  if (T->isVoidTy() || T->isLabelTy() || isLegalScalar(T))
    return true;
  if (T->isVectorTy())
    return isLegalInSignature(T) && isa<ExtractElementInst, InsertElementInst,
                                        ReturnInst, LoadInst, StoreInst>(I);
  if (T->isStructTy())
    return getOp(V) || isa<AtomicCmpXchgInst>(V);
  // checkAccess has looked at the rest.
  return T->isPointerTy() &&
         isa<AllocaInst, GetElementPtrInst, AddrSpaceCastInst, LoadInst,
             StoreInst, AtomicRMWInst, AtomicCmpXchgInst, CallInst>(I);
}

static Error checkInstruction(Context &C, Instruction &I) {
  if (auto *Call = dyn_cast<CallBase>(&I)) {
    std::optional<Op> O = getOp(&I);
    StringRef Name = Call->getCalledOperand()->getName();
    if (!O && !Call->getCalledFunction())
      return makeError("a shader cannot make this indirect call", I);
    if (!O && !getOpName(Name).empty())
      return makeError("'" + getOpName(Name) + "' is not supported", I);
    if (!O)
      return makeError("'" + demangle(Name) + "' is not " +
                           (isa<IntrinsicInst>(I) ? "supported" : "defined"),
                       I);
    if (Error E = checkOperation(C, *O, cast<CallInst>(I)))
      return E;
  } else if (Value *Pointer = getAccessedPointer(I)) {
    if (Error E = checkAccess(I, Pointer))
      return E;
  } else if (isa<FenceInst, VAArgInst, IndirectBrInst, ResumeInst>(I)) {
    return makeError(formatv("'{0}' is not supported", I.getOpcodeName()), I);
  }
  auto Refuse = [&](const Value *V) {
    return makeError(formatv("'{0}' on a value of type '{1}' is not supported",
                             I.getOpcodeName(), *V->getType()),
                     I);
  };
  if (!isLegalValue(I, &I))
    return Refuse(&I);
  for (const Value *V : I.operand_values())
    if (!isLegalValue(I, V))
      return Refuse(V);
  return Error::success();
}

Error checkLegalForm(Context &C, Function &F) {
  auto IsLegal = [](Type *T) {
    return T->isPointerTy() || isLegalInSignature(T);
  };
  Type *Result = F.getReturnType();
  if (isEntryPoint(F) && (!Result->isVoidTy() || !F.arg_empty()))
    return makeError("the entry point '" + F.getName() +
                     "' must take and return nothing in IR");
  if (F.isVarArg() || !(Result->isVoidTy() || isLegalInSignature(Result)) ||
      !all_of(F.getFunctionType()->params(), IsLegal))
    return makeError("exported function '" + demangle(F.getName()) +
                         "' may take and return only scalars and vectors",
                     F.back().back());
  // Causes first: a call that is not supported keeps its arguments illegal.
  auto GetRank = [](Instruction &I) {
    return !isa<CallBase>(I) ? 2 : getOp(&I) ? 1 : 0;
  };
  for (int Rank : seq(3))
    for (Instruction &I : instructions(F))
      if (GetRank(I) == Rank)
        if (Error E = checkInstruction(C, I))
          return E;
  return Error::success();
}

} // namespace f16::shader
