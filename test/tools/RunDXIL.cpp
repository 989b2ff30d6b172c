//===- RunDXIL.cpp - Runs a DXIL shader in a model ------------------------===//
//
// Job.h has the command line. LLVM reads the container and its bitcode, and
// folds each plain instruction. The threads of a group run one at a time, each
// until it has to wait for others.
//
//===----------------------------------------------------------------------===//

#include "ModelStages.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Object/DXContainer.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;
using namespace f16::test;

namespace {

constexpr unsigned WaveSize = 8, SharedAddressSpace = 3, BarrierCode = 80;
/// The letter of each resource class, in DXIL's order.
constexpr StringLiteral Classes = "tubs";

/// One cell for each element of each array; a pointer is an index in this.
using Memory = std::vector<Constant *>;

struct Thread {
  unsigned Index;
  Memory Private;
  /// Null once the thread has returned.
  const Instruction *Next;
  DenseMap<const Value *, Constant *> Values{};
};

class Machine {
public:
  Machine(Module &M, Job &J);
  void run();

private:
  void runGroup(Function &F, std::array<unsigned, 3> ID,
                iota_range<unsigned> Indices);
  void prepare(Function &F);
  void findEntryPoint();
  void reserve(const Value &Variable, Type *T, const Constant *Initial);
  void declareResource(char Class, const MDNode &Record);

  Constant *number(uint64_t N) const {
    return ConstantInt::get(Type::getInt32Ty(M.getContext()), N);
  }
  Constant *get(const Thread &T, Value *V) const;
  Constant *&getCell(Thread &T, Value *Pointer);
  Operation getOperation(const Thread &T, const CallInst &Call) const;
  Constant *findHandle(char Class, uint64_t Register,
                       function_ref<bool(const View &)> InRange) const;
  Constant *takeFromHeap(const Operation &O);
  Constant *call(const Thread &T, const Operation &O);
  Constant *execute(Thread &T, const Instruction &I);
  void branch(Thread &T, const Instruction &I) const;
  bool waitsForWave(const Instruction *I) const;
  void runUntilWaiting(Thread &T);
  bool runWaveOperation(MutableArrayRef<Thread> Wave) const;

  Module &M;
  Job &J;
  Function *Entry = nullptr, *PatchFunction = nullptr;
  /// None for a compute shader.
  std::optional<StageModel> Stage;
  std::array<unsigned, 3> GroupSize{1, 1, 1}, Group{};
  std::vector<View> Views;
  DenseMap<const Value *, Constant *> Addresses;
  DenseMap<const Instruction *, unsigned> Order;
  Memory Initial, Shared;
};

} // namespace

uint64_t f16::test::getNumber(const MDNode &Node, unsigned Index) {
  return mdconst::extract<ConstantInt>(Node.getOperand(Index))->getZExtValue();
}

unsigned f16::test::findTag(const MDNode *List, unsigned Tag) {
  for (unsigned I = 0; List && I < List->getNumOperands(); I += 2)
    if (getNumber(*List, I) == Tag)
      return I + 1;
  return 0;
}

void Machine::findEntryPoint() {
  for (const MDNode *Node : M.getNamedMetadata("dx.entryPoints")->operands()) {
    const auto *Properties = cast_or_null<MDNode>(Node->getOperand(4));
    // A library's first record stands for the whole.
    Entry = mdconst::extract_or_null<Function>(Node->getOperand(0));
    if (!Entry)
      continue;
    auto GetState = [&](unsigned Tag) {
      unsigned At = findTag(Properties, Tag);
      return At ? cast<MDNode>(Properties->getOperand(At)) : nullptr;
    };
    if (const MDNode *Threads = GetState(/*NumThreads*/ 4))
      for (auto [Axis, Size] : enumerate(GroupSize))
        Size = getNumber(*Threads, Axis);
    else
      Stage.emplace(J, cast_or_null<MDNode>(Node->getOperand(2)),
                    GetState(/*Geometry*/ 1) != nullptr);
    if (const MDNode *Hull = GetState(/*Hull*/ 3))
      PatchFunction = mdconst::extract<Function>(Hull->getOperand(0));
    return;
  }
  fail("there is no entry point");
}

void Machine::reserve(const Value &Variable, Type *T, const Constant *Value) {
  Addresses[&Variable] = number(Initial.size());
  if (!Value)
    Value = UndefValue::get(T);
  if (!T->isArrayTy())
    return Initial.push_back(const_cast<Constant *>(Value));
  // An unbounded array of resources has no length.
  constexpr uint64_t Plenty = 64;
  uint64_t Count = T->getArrayNumElements();
  for (unsigned I = 0; I < (Count ? Count : Plenty); ++I)
    Initial.push_back(Count ? Value->getAggregateElement(I)
                            : UndefValue::get(T->getArrayElementType()));
}

void Machine::declareResource(char Class, const MDNode &Record) {
  uint64_t First = getNumber(Record, 4), Count = getNumber(Record, 5);
  for (Resource &R : J.Resources) {
    if (R.Class != Class || R.Space != getNumber(Record, 3) ||
        R.Register - First >= Count)
      continue;
    View V{&R, nullptr, dxil::ResourceKind(getNumber(Record, 6)), 0,
           unsigned(getNumber(Record, 0))};
    const auto *Tags = cast_or_null<MDNode>(Record.operands().back());
    if (unsigned At = findTag(Tags, /*Stride*/ 1))
      V.Stride = getNumber(*Tags, At);
    for (Resource &Counter : J.Resources)
      if (Class == 'u' && getNumber(Record, 8) && Counter.Class == 'c' &&
          Counter.Register == R.Register)
        V.Counter = &Counter;
    // In a library, a handle is loaded from the resource's variable.
    if (auto *Address = cast_or_null<ConstantInt>(
            Addresses.lookup(mdconst::extract<Constant>(Record.getOperand(1)))))
      Initial[Address->getZExtValue() + R.Register - First] =
          number(Views.size());
    Views.push_back(V);
  }
}

void Machine::prepare(Function &F) {
  // No other thread runs between a load and a store.
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
      lowerAtomicRMWInst(Update);
    else if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
      lowerAtomicCmpXchgInst(Exchange);
  }
  for (const Instruction &I : instructions(F)) {
    Order.try_emplace(&I, Order.size());
    if (const auto *Local = dyn_cast<AllocaInst>(&I))
      reserve(I, Local->getAllocatedType(), nullptr);
  }
}

Machine::Machine(Module &M, Job &J) : M(M), J(J) {
  findEntryPoint();
  for (const GlobalVariable &G : M.globals())
    reserve(G, G.getValueType(),
            G.hasInitializer() ? G.getInitializer() : nullptr);
  prepare(*Entry);
  if (PatchFunction)
    prepare(*PatchFunction);
  if (const NamedMDNode *Resources = M.getNamedMetadata("dx.resources"))
    for (auto [Class, List] :
         zip(Classes, Resources->getOperand(0)->operands()))
      if (List)
        for (const Metadata *Record : cast<MDNode>(List)->operands())
          declareResource(Class, *cast<MDNode>(Record));
}

Constant *Machine::get(const Thread &T, Value *V) const {
  if (isa<GlobalVariable, AllocaInst>(V))
    return Addresses.at(V);
  return isa<Constant>(V) ? cast<Constant>(V) : T.Values.at(V);
}

Constant *&Machine::getCell(Thread &T, Value *Pointer) {
  const auto *Address = dyn_cast<ConstantInt>(get(T, Pointer));
  if (!Address)
    fail("an array is accessed out of bounds");
  bool IsShared =
      Pointer->getType()->getPointerAddressSpace() == SharedAddressSpace;
  return (IsShared ? Shared : T.Private)[Address->getZExtValue()];
}

/// The opcode of \p I, or 0 if it is not a call.
static unsigned getCode(const Instruction *I) {
  return isa_and_present<CallInst>(I)
             ? cast<ConstantInt>(I->getOperand(0))->getZExtValue()
             : 0;
}

static bool isWaveOperation(const Instruction *I) {
  unsigned Code = getCode(I);
  return (Code >= 110 && Code <= 123) || Code == 135 || Code == 136 ||
         takesDerivatives(Code);
}

Operation Machine::getOperation(const Thread &T, const CallInst &Call) const {
  Operation O{Call, getCode(&Call), {}};
  for (Value *Operand : drop_begin(Call.args()))
    O.Operands.push_back(get(T, Operand));
  return O;
}

Constant *Machine::findHandle(char Class, uint64_t Register,
                              function_ref<bool(const View &)> InRange) const {
  for (auto [Index, V] : enumerate(Views))
    if (V.Data->Class == Class && V.Data->Register == Register && InRange(V))
      return number(Index);
  fail(Twine(Class) + Twine(Register) + " is not bound, or not declared");
}

/// The handle's one user is the annotation that says what it is read as.
Constant *Machine::takeFromHeap(const Operation &O) {
  auto *Properties = cast<Constant>(O.Call.user_back()->getOperand(2));
  auto Word = [&](unsigned I) {
    return unsigned(
        Properties->getAggregateElement(I)->getUniqueInteger().getZExtValue());
  };
  for (Resource &R : J.Resources) {
    if (R.HeapIndex == O.bits(0) && (R.Class == 's') == bool(O.bits(1))) {
      if ((R.Class == 'u') != bool(Word(0) >> 12 & 1))
        fail(R.Name + " is taken from the heap as another class");
      Views.push_back(
          {&R, nullptr, dxil::ResourceKind(Word(0) & 0xff), Word(1), ~0U});
      return number(Views.size() - 1);
    }
  }
  fail("the heap has nothing at " + Twine(O.bits(0)));
}

Constant *Machine::call(const Thread &T, const Operation &O) {
  std::array<unsigned, 3> InGroup{T.Index % GroupSize[0],
                                  T.Index / GroupSize[0] % GroupSize[1],
                                  T.Index / GroupSize[0] / GroupSize[1]};
  switch (O.Code) {
  case 57:
    return findHandle(Classes[O.bits(0)], O.bits(2),
                      [&](const View &V) { return V.RangeID == O.bits(1); });
  case 217: {
    auto Field = [&](unsigned I) {
      return O.Operands[0]
          ->getAggregateElement(I)
          ->getUniqueInteger()
          .getZExtValue();
    };
    return findHandle(Classes[Field(3)], O.bits(1), [&](const View &V) {
      return V.Data->Space == Field(2) && O.bits(1) >= Field(0) &&
             O.bits(1) <= Field(1);
    });
  }
  case 218:
    return takeFromHeap(O);
  // Nothing is tiled.
  case 71:
    return O.result(1);
  case 160:
  case 216:
    return O.Operands[0];
  case 93:
    return number(Group[O.bits(0)] * GroupSize[O.bits(0)] + InGroup[O.bits(0)]);
  case 94:
    return number(Group[O.bits(0)]);
  case 95:
    return number(InGroup[O.bits(0)]);
  case 96:
    return number(T.Index);
  case BarrierCode:
    return O.result({});
  default:
    break;
  }
  if (Constant *Result = Stage ? Stage->call(O, T.Index) : nullptr)
    return Result;
  if (Stage && Stage->isHelper(T.Index) &&
      is_contained({67U, 69U, 70U, 78U, 79U, 140U}, O.Code))
    return O.result({});
  if (Constant *Result = modelArithmetic(O))
    return Result;
  if (Constant *Result = modelResources(O, Views))
    return Result;
  if (Constant *Result = modelSampling(O, Views))
    return Result;
  fail("operation " + Twine(O.Code) + " is not modelled");
}

Constant *Machine::execute(Thread &T, const Instruction &I) {
  if (const auto *Call = dyn_cast<CallInst>(&I))
    return call(T, getOperation(T, *Call));
  if (isa<AllocaInst>(I))
    return nullptr;
  if (isa<LoadInst>(I))
    return getCell(T, I.getOperand(0));
  if (isa<StoreInst>(I))
    return getCell(T, I.getOperand(1)) = get(T, I.getOperand(0));

  SmallVector<Constant *, 3> Operands;
  for (Value *Operand : I.operands())
    Operands.push_back(get(T, Operand));
  if (const auto *Element = dyn_cast<GetElementPtrInst>(&I)) {
    const auto *Index = dyn_cast<ConstantInt>(Operands[2]);
    uint64_t Count = Element->getSourceElementType()->getArrayNumElements();
    if (!Index || (Count && Index->uge(Count)))
      return UndefValue::get(I.getType());
    return ConstantExpr::getAdd(Operands[0], Operands[2]);
  }
  if (Constant *Folded =
          ConstantFoldInstOperands(&I, Operands, M.getDataLayout()))
    return Folded;
  fail(Twine("'") + I.getOpcodeName() + "' is not modelled");
}

void Machine::branch(Thread &T, const Instruction &I) const {
  T.Next = nullptr;
  if (isa<ReturnInst>(I))
    return;
  const BasicBlock *Target = I.getSuccessor(0);
  if (I.getNumSuccessors() > 1) {
    const auto *Condition = dyn_cast<ConstantInt>(get(T, I.getOperand(0)));
    if (!Condition)
      fail("a branch depends on an undefined value");
    const auto *Switch = dyn_cast<SwitchInst>(&I);
    Target = Switch ? Switch->findCaseValue(Condition)->getCaseSuccessor()
                    : I.getSuccessor(Condition->isZero());
  }
  SmallVector<Constant *> Incoming;
  for (const PHINode &Phi : Target->phis())
    Incoming.push_back(get(T, Phi.getIncomingValueForBlock(I.getParent())));
  for (auto [Phi, Value] : zip(Target->phis(), Incoming))
    T.Values[&Phi] = Value;
  T.Next = &*Target->getFirstNonPHIIt();
}

/// Lanes also go round a loop together.
bool Machine::waitsForWave(const Instruction *I) const {
  return isWaveOperation(I) ||
         (I && I->isTerminator() && any_of(successors(I), [&](auto *To) {
            return Order.at(&To->front()) <= Order.at(I);
          }));
}

void Machine::runUntilWaiting(Thread &T) {
  while (T.Next && !waitsForWave(T.Next)) {
    const Instruction &I = *T.Next;
    if (getCode(&I) == BarrierCode &&
        getOperation(T, cast<CallInst>(I)).bits(0) & /*SyncThreadGroup*/ 1)
      return;
    if (I.isTerminator()) {
      branch(T, I);
    } else {
      Constant *Result = execute(T, I);
      T.Values[&I] = Result;
      T.Next = I.getNextNode();
    }
  }
}

/// Runs the earliest wave operation that a lane waits at, so that lanes which
/// took different sides of a branch meet again after it.
bool Machine::runWaveOperation(MutableArrayRef<Thread> Wave) const {
  const Instruction *First = nullptr;
  for (const Thread &T : Wave)
    if (waitsForWave(T.Next) && (!First || Order.at(T.Next) < Order.at(First)))
      First = T.Next;
  if (!First)
    return false;
  if (First->isTerminator()) {
    for (Thread &T : Wave)
      if (T.Next == First)
        branch(T, *First);
    return true;
  }
  if (takesDerivatives(getCode(First)) && GroupSize[1] * GroupSize[2] > 1)
    fail("quads are modelled only in groups of one dimension");
  SmallVector<Operation, WaveSize> Calls;
  std::array<const Operation *, WaveSize> Active{};
  for (auto [T, Call] : zip(Wave, Active))
    if (T.Next == First)
      Call = &Calls.emplace_back(getOperation(T, *cast<CallInst>(First)));
  for (auto [T, Call] : zip(Wave, Active)) {
    if (Call) {
      unsigned Lane = T.Index % WaveSize;
      T.Values[First] =
          takesDerivatives(Call->Code)
              ? modelDerivative(Lane % 4, ArrayRef(Active).slice(Lane & ~3, 4),
                                Views)
              : modelWave(*Call, Lane, Active);
      T.Next = First->getNextNode();
    }
  }
  return true;
}

void Machine::runGroup(Function &F, std::array<unsigned, 3> ID,
                       iota_range<unsigned> Indices) {
  Group = ID;
  Shared = Initial;
  std::vector<Thread> Threads;
  for (unsigned Index : Indices)
    Threads.push_back({Index, Initial, &F.front().front()});
  while (true) {
    for (size_t First = 0; First < Threads.size(); First += WaveSize) {
      auto Wave = MutableArrayRef(Threads).slice(First).take_front(WaveSize);
      do
        for (Thread &T : Wave)
          runUntilWaiting(T);
      while (runWaveOperation(Wave));
    }
    const Instruction *Barrier = Threads.front().Next;
    for (Thread &T : Threads) {
      if (T.Next != Barrier)
        fail("the threads of a group do not all reach one barrier");
      T.Next = Barrier ? Barrier->getNextNode() : nullptr;
    }
    if (!Barrier)
      return;
  }
}

void Machine::run() {
  // Each instance emits all its vertices before the next one starts.
  if (Stage && Stage->hasStreams()) {
    for (unsigned Instance : seq(J.Groups[0]))
      runGroup(*Entry, {}, seq(Instance, Instance + 1));
    return;
  }
  if (Stage) {
    runGroup(*Entry, {}, seq(J.Groups[0]));
    if (PatchFunction)
      runGroup(*PatchFunction, {}, seq(1U));
    return;
  }
  for (unsigned Z = 0; Z < J.Groups[2]; ++Z)
    for (unsigned Y = 0; Y < J.Groups[1]; ++Y)
      for (unsigned X = 0; X < J.Groups[0]; ++X)
        runGroup(*Entry, {X, Y, Z},
                 seq(GroupSize[0] * GroupSize[1] * GroupSize[2]));
}

static void run(StringRef Shader, Job &J) {
  ExitOnError Check("error: ");
  object::DXContainer Container =
      Check(object::DXContainer::create(MemoryBufferRef(Shader, "")));
  if (!Container.getDXIL())
    fail("the container has no DXIL");
  auto [Header, Start] = *Container.getDXIL();
  LLVMContext Context;
  // Today's LLVM refuses DXIL's data layout.
  std::unique_ptr<Module> M = Check(parseBitcodeFile(
      MemoryBufferRef(StringRef(Start, Header.Bitcode.Size), ""), Context,
      ParserCallbacks([](StringRef, StringRef) { return std::string(); })));
  if (verifyModule(*M, &errs()))
    fail("the bitcode is not valid");

  Machine(*M, J).run();
}

int main(int Argc, char **Argv) { return runTool(Argc, Argv, run); }
