//===- Stubs.cpp - What LLVM's SPIR-V back end is shown -------------------===//

#include "Steps.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include <spirv-tools/libspirv.hpp>

using namespace llvm;

namespace f16::shader::spirv {

/// Whether \p V only ever appears within the stubs that use it.
static bool isAddress(const Value *V) {
  return V->getType()->isPointerTy() || getOp(V) == Op::Handle;
}

bool isStubbed(const Instruction &I) {
  // The back end cannot mark arithmetic as precise.
  if (isa<BinaryOperator>(I) && isa<FPMathOperator>(I))
    return !I.hasAllowContract();
  return isa<CallInst, LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(
             I) &&
         !isAddress(&I);
}

SmallVector<Value *> getStubArguments(const Instruction &I) {
  SmallVector<Value *> Arguments;
  for (Value *Operand : I.operands()) {
    if (auto *Element = dyn_cast<GetElementPtrInst>(Operand))
      Operand = Element->getOperand(2);
    else if (getOp(Operand) == Op::Handle)
      Operand = cast<User>(Operand)->getOperand(1);
    if (!isa<Constant>(Operand) && !isAddress(Operand))
      Arguments.push_back(Operand);
  }
  return Arguments;
}

Type *getStubType(const Instruction &I) {
  auto *Struct = dyn_cast<StructType>(I.getType());
  if (!Struct)
    return I.getType();
  unsigned Lanes = Struct->getNumElements();
  std::optional<Op> O = getOp(&I);
  if (O == Op::MemberLoad)
    Lanes = getConstantOperand(cast<CallInst>(I), 1 + MaxMemberDepth);
  else if (!O || O == Op::SampleCmpLevel || O == Op::SampleCmpLevelZero)
    Lanes = 1;
  Type *Lane = Struct->getElementType(0);
  return Lanes == 1 ? Lane : FixedVectorType::get(Lane, Lanes);
}

namespace {

/// Makes the module that the back end compiles. Its functions and blocks are
/// named by number, which is how they are found again.
class Copier {
public:
  explicit Copier(Module &To) : To(To), B(To.getContext()) {}
  void copy(const Function &F);

  std::vector<const Value *> Numbered;

private:
  std::string number(const Value &V) {
    Numbered.push_back(&V);
    return "n" + utostr(Numbered.size() - 1);
  }
  Value *get(Value *V) { return isa<Constant>(V) ? V : Copies.lookup(V); }
  Value *callStub(const Instruction &I);
  Value *copy(const Instruction &I);

  Module &To;
  IRBuilder<> B;
  DenseMap<const Value *, Value *> Copies;
  DenseMap<FunctionType *, Function *> Stubs;
};

} // namespace

Value *Copier::callStub(const Instruction &I) {
  SmallVector<Value *> Arguments = getStubArguments(I);
  SmallVector<Type *> Types;
  for (Value *&Argument : Arguments) {
    Argument = get(Argument);
    Types.push_back(Argument->getType());
  }
  FunctionType *Signature = FunctionType::get(getStubType(I), Types, false);
  Function *&Stub = Stubs[Signature];
  if (!Stub)
    Stub = Function::Create(Signature, Function::ExternalLinkage, "stub", To);
  return B.CreateCall(Stub, Arguments);
}

Value *Copier::copy(const Instruction &I) {
  if (isStubbed(I))
    return callStub(I);
  if (const auto *Extract = dyn_cast<ExtractValueInst>(&I)) {
    Value *Lanes = get(I.getOperand(0));
    return Lanes->getType()->isVectorTy()
               ? B.CreateExtractElement(Lanes,
                                        B.getInt32(Extract->getIndices()[0]))
               : Lanes;
  }
  if (const auto *Phi = dyn_cast<PHINode>(&I))
    return B.CreatePHI(I.getType(), Phi->getNumIncomingValues());
  Instruction *Copy = B.Insert(I.clone());
  for (Use &Operand : Copy->operands())
    Operand.set(get(Operand));
  Copy->dropUnknownNonDebugMetadata();
  Copy->setDebugLoc({});
  Copy->dropPoisonGeneratingFlags();
  return Copy;
}

void Copier::copy(const Function &F) {
  Function *Copy = Function::Create(F.getFunctionType(),
                                    Function::ExternalLinkage, number(F), To);
  for (auto [Old, New] : zip(F.args(), Copy->args()))
    Copies[&Old] = &New;
  for (const BasicBlock &Each : F)
    Copies[&Each] = BasicBlock::Create(To.getContext(), number(Each), Copy);
  for (const BasicBlock &Each : F) {
    B.SetInsertPoint(cast<BasicBlock>(Copies[&Each]));
    for (const Instruction &I : Each)
      if (Value *Result = isAddress(&I) ? nullptr : copy(I))
        Copies[&I] = Result;
  }
  for (const BasicBlock &Each : F)
    for (const PHINode &Phi : Each.phis())
      for (auto [V, From] : zip(Phi.incoming_values(), Phi.blocks()))
        cast<PHINode>(Copies[&Phi])
            ->addIncoming(get(V), cast<BasicBlock>(get(From)));
}

static Error emitObject(Module &M, SmallVectorImpl<char> &Bytes) {
  LLVMInitializeSPIRVTargetInfo();
  LLVMInitializeSPIRVTarget();
  LLVMInitializeSPIRVTargetMC();
  LLVMInitializeSPIRVAsmPrinter();
  // With a Vulkan triple the back end would structure the control flow again.
  Triple Name("spirv64-unknown-unknown");
  std::string Fault;
  const Target *Found = TargetRegistry::lookupTarget(Name, Fault);
  if (!Found)
    return makeError(Fault);
  std::unique_ptr<TargetMachine> Machine(Found->createTargetMachine(
      Name, "", "", {}, std::nullopt, std::nullopt, CodeGenOptLevel::None));
  M.setTargetTriple(Name);
  M.setDataLayout(Machine->createDataLayout());
  raw_svector_ostream OS(Bytes);
  legacy::PassManager Passes;
  if (Machine->addPassesToEmitFile(Passes, OS, nullptr,
                                   CodeGenFileType::ObjectFile))
    return makeError("LLVM's SPIR-V back end cannot write a module");
  Passes.run(M);
  return Error::success();
}

namespace {

struct Reader {
  void read(const spv_parsed_instruction_t &Parsed);

  ArrayRef<const Value *> Numbered;
  Object &Result;
  DenseMap<Id, const Value *> Originals{0};
  /// The function, or the block of it, that is being read.
  const Value *Within = nullptr;
  bool InFunctions = false;
};

} // namespace

void Reader::read(const spv_parsed_instruction_t &Parsed) {
  Compiled I{spv::Op(Parsed.opcode), Parsed.type_id, Parsed.result_id, {}, {}};
  for (const spv_parsed_operand_t &Operand :
       ArrayRef(Parsed.operands, Parsed.num_operands)
           .drop_front(bool(I.Type) + bool(I.Result))) {
    append_range(I.Operands,
                 ArrayRef(Parsed.words + Operand.offset, Operand.num_words));
    I.IsId.append(Operand.num_words, Operand.type == SPV_OPERAND_TYPE_ID);
  }

  if (I.Opcode == spv::OpName) {
    StringRef Name(reinterpret_cast<const char *>(&I.Operands[1]));
    size_t Number = 0;
    if (Name.consume_front("n") && !Name.getAsInteger(10, Number))
      Originals[I.Operands[0]] = Numbered[Number];
  } else if (I.Opcode == spv::OpFunction || I.Opcode == spv::OpLabel) {
    InFunctions = true;
    Within = Originals.lookup(I.Result);
  }
  if (!InFunctions && I.Result)
    Result.Globals.try_emplace(I.Result, I);
  else if (Within && I.Opcode == spv::OpFunctionParameter)
    Result.Parameters[cast<Function>(Within)].push_back(I.Result);
  else if (isa_and_present<BasicBlock>(Within) &&
           I.Opcode != spv::OpFunctionEnd)
    Result.Blocks[cast<BasicBlock>(Within)].push_back(std::move(I));
}

Expected<Object> runBackEnd(const Module &M) {
  LLVMContext &C = M.getContext();
  bool Discarded = C.shouldDiscardValueNames();
  C.setDiscardValueNames(false);
  Module Shown("", C);
  Copier Copy(Shown);
  for (const Function &F : M)
    if (!F.isDeclaration())
      Copy.copy(F);
  SmallVector<char, 0> Bytes;
  Error Failure = emitObject(Shown, Bytes);
  C.setDiscardValueNames(Discarded);
  if (Failure)
    return Failure;

  Object Result;
  Reader State{Copy.Numbered, Result};
  auto Read = [](void *Data, const spv_parsed_instruction_t *Parsed) {
    static_cast<Reader *>(Data)->read(*Parsed);
    return SPV_SUCCESS;
  };
  if (spvBinaryParse(spvtools::Context(SPV_ENV_UNIVERSAL_1_6).CContext(),
                     &State, reinterpret_cast<const Word *>(Bytes.data()),
                     Bytes.size() / sizeof(Word), nullptr, Read, nullptr))
    return makeError("LLVM's SPIR-V back end wrote a malformed module");
  return Result;
}

} // namespace f16::shader::spirv
