//===- Handles.cpp - Which resource each operation uses -------------------===//

#include "Address.h"
#include "Steps.h"
#include "llvm/IR/InstIterator.h"
#include <map>

using namespace llvm;

namespace f16::shader {

void lowerHandleVariables(Context &C, Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    Value *Pointer = getLoadStorePointerOperand(&I);
    if (!Pointer)
      continue;
    Address From = getAddress(Pointer, C.layout());
    auto It = C.ResourceVariables.find(From.Root);
    if (It == C.ResourceVariables.end() || It->second.Member)
      continue;
    if (isa<StoreInst>(I)) {
      I.eraseFromParent();
      continue;
    }
    Type *Element = cast<GlobalVariable>(From.Root)->getValueType();
    while (Element->isArrayTy())
      Element = Element->getArrayElementType();
    IRBuilder<> B(&I);
    Value *Index =
        From.Offset.take(C.layout().getTypeAllocSize(Element)).emit(B);
    Value *Handle = createOp(
        B, Op::Handle, {B.getInt32(It->second.Resource), Index, B.getFalse()});
    replaceInstruction(I, convertHandle(B, Handle, I.getType()));
  }
}

namespace {

/// What the Handles that can reach a use have in common.
struct HandleOrigin {
  std::optional<uint64_t> Resource;
  bool NonUniform = false;
};

class Resolver {
public:
  Resolver(Context &C, Function &F) : C(C), F(F) {}
  Error resolve(Use &Operand);

private:
  Value *getIndex(Value *Handle);

  Context &C;
  Function &F;
  DenseMap<Value *, Value *> Indices;
  /// Handles with a constant index are made once, on entry.
  std::map<std::pair<uint64_t, Value *>, Value *> Shared;
};

} // namespace

static bool dependsOnNonUniform(Value *Index) {
  SetVector<Value *> Seen;
  Seen.insert(Index);
  for (size_t Next = 0; Next < Seen.size(); ++Next) {
    if (getOp(Seen[Next]) == Op::NonUniform)
      return true;
    if (isa<BinaryOperator, CastInst, SelectInst, PHINode, IntrinsicInst>(
            Seen[Next]))
      Seen.insert_range(cast<User>(Seen[Next])->operand_values());
  }
  return false;
}

/// Resource is empty unless \p Handle can come from only one.
static HandleOrigin traceHandle(Value *Handle) {
  HandleOrigin Found;
  SetVector<Value *> Seen;
  Seen.insert(Handle);
  for (size_t Next = 0; Next < Seen.size(); ++Next) {
    Value *V = Seen[Next];
    if (Value *Converted = getConvertedHandle(V)) {
      Seen.insert(Converted);
    } else if (isa<PHINode, SelectInst>(V)) {
      Seen.insert_range(
          drop_begin(cast<User>(V)->operand_values(), isa<SelectInst>(V)));
    } else if (getOp(V) == Op::Handle) {
      auto *Call = cast<CallInst>(V);
      auto *Resource = dyn_cast<ConstantInt>(Call->getArgOperand(0));
      if (!Resource ||
          !Resource->equalsInt(Found.Resource.value_or(getResourceIndex(V))))
        return {};
      Found.Resource = Resource->getZExtValue();
      auto *Flag = dyn_cast<ConstantInt>(Call->getArgOperand(2));
      Found.NonUniform |=
          !Flag || Flag->isOne() || dependsOnNonUniform(Call->getArgOperand(1));
    } else if (!isa<UndefValue>(V)) {
      return {};
    }
  }
  return Found;
}

Value *Resolver::getIndex(Value *Handle) {
  if (Value *Converted = getConvertedHandle(Handle))
    return getIndex(Converted);
  Type *Int = Type::getInt32Ty(F.getContext());
  if (isa<UndefValue>(Handle))
    return Constant::getNullValue(Int);
  if (auto *Call = dyn_cast<CallInst>(Handle))
    return Call->getArgOperand(1);
  if (Value *Known = Indices.lookup(Handle))
    return Known;
  // The same choice, between indices.
  auto *Choice = cast<Instruction>(Handle)->clone();
  Choice->mutateType(Int);
  Choice->insertBefore(cast<Instruction>(Handle)->getIterator());
  Indices[Handle] = Choice;
  for (Use &Candidate : drop_begin(Choice->operands(), isa<SelectInst>(Choice)))
    Candidate.set(getIndex(Candidate));
  return Choice;
}

Error Resolver::resolve(Use &Operand) {
  auto *Call = cast<CallInst>(Operand.getUser());
  HandleOrigin From = traceHandle(Operand);
  if (!From.Resource || *From.Resource >= C.Shared.Resources.size())
    return makeError("cannot tell which resource this uses; it must be one "
                     "global resource, or an element of one array",
                     *Call);
  const Resource &R = C.Shared.Resources[*From.Resource];
  IRBuilder<> B(Call);
  Value *Index = R.ArraySize ? getIndex(Operand) : B.getInt32(0);
  auto Create = [&](bool NonUniform) {
    return createOp(B, Op::Handle,
                    {B.getInt32(*From.Resource), Index, B.getInt1(NonUniform)});
  };
  if (isa<Constant>(Index)) {
    Value *&Handle = Shared[{*From.Resource, Index}];
    B.SetInsertPoint(&F.front(), F.front().getFirstNonPHIOrDbgOrAlloca());
    B.SetCurrentDebugLocation(Call->getDebugLoc());
    Operand.set(Handle ? Handle : Handle = Create(false));
  } else if (getOp(Operand) != Op::Handle ||
             cast<User>(Operand)->getOperand(2) != B.getInt1(From.NonUniform)) {
    Operand.set(Create(From.NonUniform));
  }
  return Error::success();
}

Error resolveHandles(Context &C, Function &F) {
  Resolver Handles(C, F);
  SmallVector<Instruction *> Marks;
  for (Instruction &I : instructions(F)) {
    std::optional<Op> O = getOp(&I);
    if (!O)
      continue;
    if (O == Op::NonUniform)
      Marks.push_back(&I);
    // Handles come first in every signature.
    for (auto [Group, Operand] : zip(getInfo(*O).Operands, I.operands()))
      if (Group.Letter == 'h')
        if (Error E = Handles.resolve(Operand))
          return E;
  }
  for (Instruction *Mark : Marks)
    replaceInstruction(*Mark, Mark->getOperand(0));
  return Error::success();
}

} // namespace f16::shader
