//===- ComplexHelpers.cpp - Products and quotients of complex halves ------===//
//
// Few runtime libraries have __mulhc3 and __divhc3. These follow Annex G of the
// C standard and round each step, as Clang's constant evaluator does.
//
//===----------------------------------------------------------------------===//

#include "ABI.h"
#include "clang-f16/Basic/Assert.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace f16::lowering {
namespace {

/// Both parts at once, as a vector.
class ComplexBuilder : public IRBuilder<> {
public:
  using IRBuilder::IRBuilder;

  Value *pack(Value *Real, Value *Imaginary) {
    return CreateInsertElement(CreateVectorSplat(2, Real), Imaginary, 1);
  }
  Value *multiply(Value *Z, Value *W);
  Value *divide(Value *Z, Value *W);

private:
  static Value *number(Value *Shape, double N) {
    return ConstantFP::get(Shape->getType(), N);
  }
  Value *parts(Value *Z, int First, int Second) {
    return CreateShuffleVector(Z, {First, Second});
  }
  /// A reduction would become a cast to i2, which SPIR-V lacks.
  Value *testParts(Instruction::BinaryOps Join, Value *Z, FPClassTest Classes) {
    Value *Holds = createIsFPClass(Z, Classes);
    Value *First = CreateExtractElement(Holds, uint64_t(0));
    return CreateBinOp(Join, First, CreateExtractElement(Holds, 1));
  }
  Value *either(Value *Z, FPClassTest Classes) {
    return testParts(Instruction::Or, Z, Classes);
  }
  Value *both(Value *Z, FPClassTest Classes) {
    return testParts(Instruction::And, Z, Classes);
  }
  /// An infinite part becomes one and any other zero, with their signs.
  Value *box(Value *Z) {
    return CreateCopySign(CreateUIToFP(createIsFPClass(Z, fcInf), Z->getType()),
                          Z);
  }
  /// The terms (ac, bc) and (bd, ad) of a product.
  std::pair<Value *, Value *> terms(Value *Z, Value *W) {
    Value *First = CreateFMul(Z, parts(W, 0, 0));
    return {First, CreateFMul(parts(Z, 1, 0), parts(W, 1, 1))};
  }
  Value *product(Value *Z, Value *W, bool Conjugate) {
    auto [First, Second] = terms(Z, W);
    Value *Sum = CreateFAdd(First, Second);
    Value *Difference = CreateFSub(First, Second);
    return Conjugate ? CreateShuffleVector(Sum, Difference, {0, 3})
                     : CreateShuffleVector(Difference, Sum, {0, 3});
  }
};

Value *ComplexBuilder::multiply(Value *Z, Value *W) {
  Value *Plain = product(Z, W, /*Conjugate=*/false);
  auto [First, Second] = terms(Z, W);
  Value *Infinite = getFalse();
  for (Value *V : {Z, W, First, Second})
    Infinite = CreateOr(Infinite, either(V, fcInf));

  auto Recover = [&](Value *V) {
    Value *Zero = CreateCopySign(number(V, 0), V);
    Value *Cleaned = CreateSelect(createIsFPClass(V, fcNan), Zero, V);
    Value *Boxed = box(V);
    return CreateSelect(either(V, fcInf), Boxed, Cleaned);
  };
  Value *Left = Recover(Z);
  Value *Direction = product(Left, Recover(W), /*Conjugate=*/false);
  Value *Recovered = CreateFMul(Direction, number(Z, INFINITY));
  return CreateSelect(CreateAnd(both(Plain, fcNan), Infinite), Recovered,
                      Plain);
}

Value *ComplexBuilder::divide(Value *Z, Value *W) {
  Value *Largest = CreateFPMaxReduce(CreateUnaryIntrinsic(Intrinsic::fabs, W));
  Value *Exponent = CreateExtractValue(
      CreateIntrinsic(Intrinsic::frexp, {Largest->getType(), getInt32Ty()},
                      Largest),
      1);
  Value *Shift = CreateVectorSplat(2, CreateSub(getInt32(1), Exponent));
  Value *Scaled = CreateLdexp(W, Shift);
  Value *Squares = CreateFMul(Scaled, Scaled);
  Value *Norm = CreateFAdd(Squares, parts(Squares, 1, 0));
  Value *Plain = CreateLdexp(
      CreateFDiv(product(Z, Scaled, /*Conjugate=*/true), Norm), Shift);

  Value *Infinity = number(Z, INFINITY);
  Value *Result = Plain;
  auto Case = [&](Value *When, Value *Then) {
    Result = CreateSelect(When, Then, Result);
  };
  Value *ToZero = CreateFMul(product(Z, box(W), true), number(Z, 0));
  Value *FiniteZ = both(Z, fcFinite), *FiniteW = both(W, fcFinite);
  Case(CreateAnd(either(W, fcInf), FiniteZ), ToZero);
  Value *ToInfinity = CreateFMul(product(box(Z), Scaled, true), Infinity);
  Case(CreateAnd(either(Z, fcInf), FiniteW), ToInfinity);
  Value *ByZero = CreateFMul(CreateCopySign(Infinity, parts(W, 0, 0)), Z);
  Case(both(W, fcZero), ByZero);
  return CreateSelect(both(Plain, fcNan), Result, Plain);
}

using ComplexOperation = Value *(ComplexBuilder::*)(Value *, Value *);

/// The calls of \p Name with four parts of type \p Part, if \p M lacks it.
SmallVector<CallBase *> findCalls(Module &M, StringRef Name, Type *Part) {
  SmallVector<CallBase *> Calls;
  Function *F = M.getFunction(Name);
  if (!F || !F->isDeclaration())
    return Calls;
  for (User *U : F->users()) {
    auto *Call = dyn_cast<CallBase>(U);
    if (!Call || Call->getCalledFunction() != F)
      continue;
    // Clang marks a result in memory on the call alone.
    auto Parts = drop_begin(Call->args(), Call->hasStructRetAttr());
    if (size(Parts) == 4 &&
        all_of(Parts, [&](Value *V) { return V->getType() == Part; }))
      Calls.push_back(Call);
  }
  return Calls;
}

/// Sends \p Calls to a definition in their own module.
void define(ArrayRef<CallBase *> Calls, ComplexOperation Operation) {
  CallBase &Model = *Calls.front();
  Function *Library = Model.getCalledFunction();
  Function *F = Function::Create(
      Model.getFunctionType(), GlobalValue::InternalLinkage,
      "f16." + Library->getName().ltrim('_'), Model.getModule());
  F->setCallingConv(Model.getCallingConv());
  F->setAttributes(Model.getAttributes().removeFnAttributes(F->getContext()));
  F->setDoesNotThrow();
  for (Attribute A : Model.getFunction()->getAttributes().getFnAttrs())
    if (A.isStringAttribute())
      F->addFnAttr(A);
  for (CallBase *Call : Calls)
    Call->setCalledFunction(F);
  if (Library->use_empty())
    Library->eraseFromParent();

  ComplexBuilder B(BasicBlock::Create(F->getContext(), "", F));
  unsigned First = F->hasStructRetAttr();
  Value *Z = B.pack(F->getArg(First), F->getArg(First + 1));
  Value *W = B.pack(F->getArg(First + 2), F->getArg(First + 3));
  Value *Result = (B.*Operation)(Z, W);
  if (F->hasStructRetAttr()) {
    B.CreateAlignedStore(Result, F->getArg(0), Align(2));
    B.CreateRetVoid();
    return;
  }
  // Memory turns the pair into whatever the ABI returns.
  F16_ASSERT(F->getDataLayout().getTypeStoreSize(F->getReturnType()) <= 8,
             "a pair of halves or floats is returned in eight bytes");
  Value *Slot = B.CreateAlloca(B.getInt64Ty());
  B.CreateAlignedStore(Result, Slot, Align(2));
  B.CreateRet(B.CreateAlignedLoad(F->getReturnType(), Slot, Align(2)));
}

bool uses16Bits(const Function &F) {
  return any_of(instructions(F), [](const Instruction &I) {
    return Format::of(I.getType()) || any_of(I.operands(), [](Value *V) {
             return Format::of(V->getType());
           });
  });
}

} // namespace

bool defineComplexHelpers(Module &M) {
  // Clang computes complex halves as complex floats where it keeps excess
  // precision, and these targets have no helpers for those either.
  const Triple &T = M.getTargetTriple();
  bool LacksFloat = T.isWindowsMSVCEnvironment() || T.isGPU();
  bool Changed = false;
  for (auto [ForHalf, ForFloat, Operation] :
       {std::tuple("__mulhc3", "__mulsc3", &ComplexBuilder::multiply),
        std::tuple("__divhc3", "__divsc3", &ComplexBuilder::divide)}) {
    SmallVector<CallBase *> OfHalves =
        findCalls(M, ForHalf, Type::getHalfTy(M.getContext()));
    SmallVector<CallBase *> OfFloats;
    if (LacksFloat)
      OfFloats = findCalls(M, ForFloat, Type::getFloatTy(M.getContext()));
    erase_if(OfFloats,
             [](CallBase *Call) { return !uses16Bits(*Call->getFunction()); });
    for (ArrayRef<CallBase *> Calls : {ArrayRef(OfHalves), ArrayRef(OfFloats)})
      if (!Calls.empty()) {
        define(Calls, Operation);
        Changed = true;
      }
  }
  return Changed;
}

} // namespace f16::lowering
