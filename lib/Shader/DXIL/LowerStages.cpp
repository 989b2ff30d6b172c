//===- LowerStages.cpp - Reading inputs and writing outputs ---------------===//
//
// Legal form moves a row of a varying at once. DXIL moves one lane of a
// signature's element, or has an operation for a value that is in no signature.
//
//===----------------------------------------------------------------------===//

#include "../Promote.h"
#include "Opcodes.h"
#include "Program.h"
#include "clang-f16/Basic/Assert.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace f16::shader::dxil {
namespace {

/// The row that an Input or an Output names.
struct Row {
  const Varying &Source;
  /// Null if the varying is in no signature.
  Element *In = nullptr;
  unsigned ID = 0, Index = 0;
};

class StageLowering {
public:
  StageLowering(Program &P, EntryFunction &Entry)
      : P(P), Entry(Entry), B(P.M.getContext()) {}
  Error run(Function &F);

private:
  Row findRow(const CallInst &Call);
  Value *convert(Value *V, Type *To, const Varying &Source);
  Value *access(Opcode Code, const Row &R, unsigned Lane,
                ArrayRef<Value *> Rest);
  Value *readSystemValue(SystemValue Which, unsigned Lane);
  Value *read(const Row &R, unsigned Lane, Value *Vertex);
  Error lowerInput(CallInst &Call);
  void lowerOutput(CallInst &Call);
  Error lowerEvaluation(Op O, CallInst &Call);
  void emulateHelperLanes(Function &F, ArrayRef<CallInst *> Queries);

  Program &P;
  EntryFunction &Entry;
  IRBuilder<> B;
};

} // namespace

static void replace(Instruction &I, Value *With) {
  I.replaceAllUsesWith(With);
  I.eraseFromParent();
}

static Value *orZero(Value *V) {
  return isa<UndefValue>(V) ? Constant::getNullValue(V->getType()) : V;
}

Row StageLowering::findRow(const CallInst &Call) {
  const Varying &V = P.Shared.Varyings[getConstantOperand(Call, 0)];
  unsigned Index = getConstantOperand(Call, 1);
  F16_ASSERT(Index < V.countRows(), "the front end names only rows that exist");
  for (auto [ID, E] : enumerate(Entry.getSignature(V.At).Elements))
    if (E.Source == &V && Index - E.FirstRow < E.Rows)
      return {V, &E, unsigned(ID), Index - E.FirstRow};
  return {V};
}

/// A system value may be declared with any width, and -ff16-portable widens
/// minimum precision.
Value *StageLowering::convert(Value *V, Type *To, const Varying &Source) {
  return To->isIntegerTy()
             ? B.CreateIntCast(V, To, isSigned(Source.getLeafType().Element))
             : B.CreateFPCast(V, To);
}

Value *StageLowering::access(Opcode Code, const Row &R, unsigned Lane,
                             ArrayRef<Value *> Rest) {
  SmallVector<Value *> Operands{B.getInt32(R.ID), B.getInt32(R.Index),
                                B.getInt8(Lane)};
  append_range(Operands, Rest);
  return createCall(B, Code, Operands,
                    getElementType(B.getContext(), R.In->Type));
}

Value *StageLowering::readSystemValue(SystemValue Which, unsigned Lane) {
  auto Call = [&](Opcode Code) { return createCall(B, Code, {}); };
  switch (Which) {
  case SystemValue::DomainLocation:
    if (Lane == 2 && Entry.Source.PatchDomain == EntryPoint::Domain::Quad)
      return ConstantFP::getZero(B.getFloatTy());
    return createCall(B, Opcode::DomainLocation, B.getInt8(Lane));
  case SystemValue::OutputControlPointID:
    return Call(Opcode::OutputControlPointID);
  case SystemValue::PrimitiveID:
    return Call(Opcode::PrimitiveID);
  case SystemValue::GSInstanceID:
    return Call(Opcode::GSInstanceID);
  case SystemValue::SampleIndex:
    return Call(Opcode::SampleIndex);
  case SystemValue::Coverage:
    return Call(Opcode::Coverage);
  case SystemValue::InnerCoverage:
    return Call(Opcode::InnerCoverage);
  case SystemValue::ViewID:
    Entry.UsesViewID = true;
    return Call(Opcode::ViewID);
  case SystemValue::StartVertexLocation:
    return Call(Opcode::StartVertexLocation);
  case SystemValue::StartInstanceLocation:
    return Call(Opcode::StartInstanceLocation);
  default:
    llvm_unreachable("the other inputs are in a signature");
  }
}

static bool hasVertices(Port At) {
  return is_contained({Port::HullPointIn, Port::HullPointOut,
                       Port::DomainPointIn, Port::GeometryVertexIn},
                      At);
}

Value *StageLowering::read(const Row &R, unsigned Lane, Value *Vertex) {
  Port At = R.Source.At;
  if (!R.In || R.In->Is == Role::Shadow)
    return readSystemValue(R.Source.Value, Lane);
  if (At == Port::HullPointOut)
    return access(Opcode::LoadOutputControlPoint, R, Lane, orZero(Vertex));
  R.In->Used |= 1 << Lane;
  if (At == Port::DomainIn)
    return access(Opcode::LoadPatchConstant, R, Lane, {});
  return access(Opcode::LoadInput, R, Lane,
                hasVertices(At) ? orZero(Vertex)
                                : UndefValue::get(B.getInt32Ty()));
}

Error StageLowering::lowerInput(CallInst &Call) {
  Row R = findRow(Call);
  Value *Vertex = Call.getArgOperand(2);
  unsigned Vertices = R.Source.At == Port::HullPointOut
                          ? Entry.Source.OutputVertices
                          : Entry.Source.InputVertices;
  if (auto *Known = dyn_cast<ConstantInt>(Vertex);
      Known && hasVertices(R.Source.At) && Known->uge(Vertices))
    return makeError("the index of this vertex is out of bounds", Call);
  if (R.Source.At == Port::HullPointOut && P.Opts.Library)
    return makeError(
        "in a library, a patch-constant function cannot read its OutputPatch",
        Call);

  std::array<SmallVector<Instruction *, 1>, Columns> Extracts;
  for (User *U : Call.users())
    Extracts[cast<ExtractValueInst>(U)->getIndices().front()].push_back(
        cast<Instruction>(U));
  B.SetInsertPoint(&Call);
  Type *T = getOverload(Call);
  for (auto [Lane, Same] : enumerate(Extracts)) {
    bool IsLive = Lane < R.Source.Lanes &&
                  any_of(Same, [](Instruction *I) { return !I->use_empty(); });
    Value *Loaded = IsLive ? convert(read(R, Lane, Vertex), T, R.Source)
                           : Constant::getNullValue(T);
    for (Instruction *Extract : Same)
      replace(*Extract, Loaded);
  }
  Call.eraseFromParent();
  return Error::success();
}

/// The validator wants each lane of most system values written.
static bool mustBeWritten(const Element &E) {
  return E.Is != Role::Arbitrary && E.Is != Role::Target;
}

void StageLowering::lowerOutput(CallInst &Call) {
  Row R = findRow(Call);
  F16_ASSERT(R.In, "every output is in a signature");
  Type *T = getElementType(B.getContext(), R.In->Type);
  B.SetInsertPoint(&Call);
  for (unsigned Lane : seq(R.In->Lanes)) {
    Value *V = Call.getArgOperand(2 + Lane);
    if (isa<UndefValue>(V) && !mustBeWritten(*R.In))
      continue;
    R.In->Used |= 1 << Lane;
    access(R.Source.At == Port::PatchOut ? Opcode::StorePatchConstant
                                         : Opcode::StoreOutput,
           R, Lane, convert(orZero(V), T, R.Source));
  }
  Call.eraseFromParent();
}

Error StageLowering::lowerEvaluation(Op O, CallInst &Call) {
  auto *Extract = cast<ExtractValueInst>(Call.getArgOperand(0));
  Row R = findRow(*cast<CallInst>(Extract->getAggregateOperand()));
  auto Refuse = [&](const Twine &Fault) {
    return makeError("'" + R.Source.Name + "' " + Fault, Call);
  };
  if (!R.In || R.In->Is == Role::Shadow || R.In->Value == SystemValue::Position)
    return Refuse("is a system value that cannot be evaluated");
  bool IsFlat = R.In->Mode == InterpolationMode::Constant;
  if (IsFlat != (O == Op::AttributeAtVertex))
    return Refuse(IsFlat ? "is not interpolated, so it cannot be evaluated"
                         : "must be 'nointerpolation' to be read at a vertex");

  SmallVector<Value *, 2> Rest(map_range(drop_begin(Call.args()), orZero));
  if (O == Op::AttributeAtVertex) {
    if (P.Opts.ModelMinor < 1)
      return makeError("GetAttributeAtVertex needs shader model 6.1", Call);
    uint64_t Vertex = getConstantOperand(Call, 1);
    if (Vertex > 2)
      return makeError("the index of this vertex is out of bounds", Call);
    Rest.front() = B.getInt8(Vertex);
  }
  B.SetInsertPoint(&Call);
  Value *Result =
      access(*getOpcodeFor(O), R, Extract->getIndices().front(), Rest);
  replace(Call, convert(Result, Call.getType(), R.Source));
  return Error::success();
}

/// Before 6.6, a helper is a pixel that covers nothing or has been discarded.
void StageLowering::emulateHelperLanes(Function &F,
                                       ArrayRef<CallInst *> Queries) {
  B.SetInsertPointPastAllocas(&F);
  Value *Flag = B.CreateAlloca(B.getInt1Ty());
  B.CreateStore(Entry.is(Stage::Pixel)
                    ? B.CreateIsNull(createCall(B, Opcode::Coverage, {}))
                    : B.getFalse(),
                Flag);
  auto LoadAt = [&](Instruction &I) {
    B.SetInsertPoint(&I);
    return B.CreateLoad(B.getInt1Ty(), Flag);
  };
  for (Instruction &I : instructions(F)) {
    if (getOp(&I) == Op::Discard) {
      Value *Before = LoadAt(I);
      B.CreateStore(B.CreateOr(Before, I.getOperand(0)), Flag);
    }
  }
  for (CallInst *Query : Queries)
    replace(*Query, LoadAt(*Query));
  promoteLocals(F);
}

Error StageLowering::run(Function &F) {
  SmallVector<CallInst *> Inputs, Queries;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    std::optional<Op> O = getOp(&I);
    if (O == Op::Input)
      Inputs.push_back(cast<CallInst>(&I));
    else if (O == Op::Output)
      lowerOutput(cast<CallInst>(I));
    else if (O == Op::IsHelperLane && P.Opts.ModelMinor < 6)
      Queries.push_back(cast<CallInst>(&I));
    else if (O && O != Op::Status && asksAboutSource(*O))
      if (Error E = lowerEvaluation(*O, cast<CallInst>(I)))
        return E;
  }
  for (CallInst *Call : Inputs)
    if (Error E = lowerInput(*Call))
      return E;
  if (!Queries.empty())
    emulateHelperLanes(F, Queries);
  return Error::success();
}

/// The rules that depend on what is left of the code.
static Error checkUses(const EntryFunction &Entry) {
  for (const Signature *S : {&Entry.Outputs, &Entry.PatchConstants})
    for (const Element &E : S->Elements)
      if (isOutput(E.Source->At) && mustBeWritten(E) && !E.Used)
        return makeError("'" + E.name() + "' is never written",
                         E.Source->Where);
  if (!Entry.is(Stage::Pixel))
    return Error::success();
  if (Entry.UsesViewID && Entry.Inputs.countRegisters() == MaxRegisters)
    return makeError("the inputs leave no register for 'SV_ViewID'",
                     Entry.Source.Where);
  auto Calls = [&](Opcode Code) {
    return any_of(instructions(Entry.Body),
                  [&](const Instruction &I) { return getOpcode(&I) == Code; });
  };
  if (Calls(Opcode::InnerCoverage) && Calls(Opcode::Coverage))
    return makeError("a shader that reads 'SV_InnerCoverage' cannot read "
                     "'SV_Coverage', nor call IsHelperLane before 6.6",
                     Entry.Source.Where);
  return Error::success();
}

Error lowerStages(Program &P) {
  for (EntryFunction &Entry : P.Entries) {
    for (Function *F : {Entry.Body, Entry.Patch})
      if (F)
        if (Error E = StageLowering(P, Entry).run(*F))
          return E;
    if (Error E = checkUses(Entry))
      return E;
  }
  return Error::success();
}

} // namespace f16::shader::dxil
