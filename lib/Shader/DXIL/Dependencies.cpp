//===- Dependencies.cpp - Which inputs each output depends on -------------===//
//
// A driver that draws several views at once shares between them the outputs
// that SV_ViewID cannot reach, in this stage or through an earlier one. So the
// tables may say too much, but never too little.
//
//===----------------------------------------------------------------------===//

#include "Opcodes.h"
#include "Program.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace f16::shader::dxil {

bool Influences::add(const Influences &Other) {
  bool Grows = (Other.Inputs & ~Inputs).any() ||
               (Other.PatchConstants & ~PatchConstants).any() ||
               (Other.ViewID && !ViewID);
  Inputs |= Other.Inputs;
  PatchConstants |= Other.PatchConstants;
  ViewID |= Other.ViewID;
  return Grows;
}

static void appendMask(ArrayRef<Influences> Scalars,
                       function_ref<bool(const Influences &)> IsSet,
                       std::vector<uint32_t> &Words) {
  for (auto [Index, One] : enumerate(Scalars)) {
    if (Index % 32 == 0)
      Words.push_back(0);
    Words.back() |= uint32_t(IsSet(One)) << Index % 32;
  }
}

std::vector<uint32_t> DependencyTable::getViewMask() const {
  std::vector<uint32_t> Words;
  appendMask(Scalars, [](const Influences &On) { return On.ViewID; }, Words);
  return Words;
}

std::vector<uint32_t>
DependencyTable::getMasks(std::bitset<MaxScalars> Influences::*Kind,
                          unsigned Count) const {
  std::vector<uint32_t> Words;
  for (unsigned I : seq(Count))
    appendMask(
        Scalars, [&](const Influences &On) { return (On.*Kind)[I]; }, Words);
  return Words;
}

namespace {

class Tracer {
public:
  Tracer(EntryFunction &Entry, Function &F) : Entry(Entry), F(F) {}
  void run();

private:
  void findControllers();
  void traceCall(const CallInst &Call, Opcode Code, Influences &On);
  bool trace(const Instruction &I, Influences On);

  EntryFunction &Entry;
  Function &F;
  /// The branches that decide whether each block runs.
  DenseMap<const BasicBlock *, SmallVector<const Instruction *, 2>> Controllers;
  /// For an array, what has been stored in it.
  DenseMap<const Value *, Influences> Known;
};

} // namespace

void Tracer::findControllers() {
  PostDominatorTree Tree(F);
  for (BasicBlock &Block : F) {
    const DomTreeNode *Join = Tree[&Block]->getIDom();
    for (BasicBlock *Next : successors(&Block))
      for (const DomTreeNode *N = Tree[Next]; N && N != Join; N = N->getIDom())
        Controllers[N->getBlock()].push_back(Block.getTerminator());
  }
}

void Tracer::traceCall(const CallInst &Call, Opcode Code, Influences &On) {
  // Each access starts with an element, a row and a lane.
  auto With = [&](const Signature &S, auto Use) {
    const Element &E = S.Elements[getConstantOperand(Call, 1)];
    if (E.At)
      Use(E.scalar(getConstantOperand(Call, 2), getConstantOperand(Call, 3)),
          E.Source->Stream);
  };
  switch (Code) {
  case Opcode::ViewID:
    On.ViewID = true;
    return;
  case Opcode::LoadInput:
  case Opcode::EvalCentroid:
  case Opcode::EvalSampleIndex:
  case Opcode::EvalSnapped:
  case Opcode::AttributeAtVertex:
    return With(Entry.Inputs,
                [&](unsigned At, unsigned) { On.Inputs.set(At); });
  case Opcode::LoadPatchConstant:
    return With(Entry.PatchConstants,
                [&](unsigned At, unsigned) { On.PatchConstants.set(At); });
  case Opcode::LoadOutputControlPoint:
    return With(Entry.Outputs, [&](unsigned At, unsigned) {
      On.add(Entry.OutputTables.front().Scalars[At]);
    });
  case Opcode::StoreOutput:
    return With(Entry.Outputs, [&](unsigned At, unsigned Stream) {
      Entry.OutputTables[Stream].Scalars[At].add(On);
    });
  case Opcode::StorePatchConstant:
    return With(Entry.PatchConstants, [&](unsigned At, unsigned) {
      Entry.PatchTable.Scalars[At].add(On);
    });
  default:
    return;
  }
}

/// \p On starts as what decides whether \p I runs. Returns whether anything new
/// is known.
bool Tracer::trace(const Instruction &I, Influences On) {
  auto Add = [&](const Value *V) {
    if (auto Found = Known.find(V); Found != Known.end())
      On.add(Found->second);
  };
  for (const Value *Operand : I.operand_values())
    if (isa<Instruction, GlobalVariable>(Operand))
      Add(Operand);
  if (const auto *Phi = dyn_cast<PHINode>(&I))
    for (const BasicBlock *From : Phi->blocks())
      Add(From->getTerminator());
  else if (std::optional<Opcode> Code = getOpcode(&I))
    traceCall(cast<CallInst>(I), *Code, On);

  const Value *Result = &I;
  if (const Value *Pointer = getLoadStorePointerOperand(&I)) {
    Add(getUnderlyingObject(Pointer));
    if (isa<StoreInst>(I))
      Result = getUnderlyingObject(Pointer);
  }
  return Known[Result].add(On);
}

void Tracer::run() {
  if (F.size() > 1)
    findControllers();
  // Blocks are in reverse post-order, so only a loop needs another round.
  for (bool Again = true; Again;) {
    bool Changed = false, HasLoop = false;
    SmallPtrSet<const BasicBlock *, 16> Seen;
    for (const BasicBlock &Block : F) {
      Influences Control;
      for (const Instruction *Branch : Controllers[&Block])
        Control.add(Known[Branch]);
      for (const Instruction &I : Block)
        Changed |= trace(I, Control);
      Seen.insert(&Block);
      HasLoop |= any_of(successors(&Block), [&](const BasicBlock *To) {
        return Seen.contains(To);
      });
    }
    Again = Changed && HasLoop;
  }
}

void traceDependencies(EntryFunction &Entry) {
  Entry.OutputTables.resize(Entry.is(Stage::Geometry) ? MaxStreams : 1);
  for (auto [Stream, Table] : enumerate(Entry.OutputTables))
    Table.Scalars.resize(Entry.Outputs.countScalars(Stream));
  Tracer(Entry, *Entry.Body).run();
  if (Entry.Patch) {
    Entry.PatchTable.Scalars.resize(Entry.PatchConstants.countScalars());
    Tracer(Entry, *Entry.Patch).run();
  }
}

} // namespace f16::shader::dxil
