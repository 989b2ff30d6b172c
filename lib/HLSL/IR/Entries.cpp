//===- Entries.cpp - Calling an entry point with its varyings -------------===//
//
// Clang's own wrapper takes `out` parameters for inputs, and crashes on nested
// structs. It is given an empty stub to wrap instead, so that it still runs the
// constructors and sets the attributes. The stub gets its body here:
//
//   main() { constructors; stub(); }    stub() { Input...; user's main;
//   Output... }
//
//===----------------------------------------------------------------------===//

#include "Steps.h"
#include "clang-f16/Basic/Assert.h"

using namespace llvm;
using f16::shader::SystemValue;

namespace f16::hlsl {

namespace {

class Mover {
public:
  explicit Mover(Function &F) : F(F), B(F.getContext()) {
    F.deleteBody();
    F.setLinkage(GlobalValue::InternalLinkage);
    B.SetInsertPoint(BasicBlock::Create(F.getContext(), "", &F));
  }

  void callUser(const StageFunction &Stage, Function &User,
                ArrayRef<Type *> Types, ArrayRef<Channel> Channels) {
    Value *Result = Types.front() ? B.CreateAlloca(Types.front()) : nullptr;
    SmallVector<Value *> Places, Arguments;
    for (Type *T : Types.drop_front())
      Places.push_back(B.CreateAlloca(T));
    if (User.hasStructRetAttr())
      Arguments.push_back(Result);
    F16_ASSERT(User.arg_size() == Arguments.size() + Places.size(),
               "each parameter is one value or one pointer in the IR");

    for (auto [Parameter, Place] : zip(Stage.Parameters, Places)) {
      fill(Parameter, Place, Channels);
      Type *T = User.getArg(Arguments.size())->getType();
      Arguments.push_back(T->isPointerTy() ? Place : load(T, Place));
    }
    CallInst *Call = B.CreateCall(&User, Arguments);
    Call->setCallingConv(User.getCallingConv());
    Call->setAttributes(
        User.getAttributes().removeFnAttributes(F.getContext()));
    if (!Call->getType()->isVoidTy())
      B.CreateAlignedStore(B.CreateZExt(Call, inMemory(Call->getType())),
                           Result, Align(2));
    write(Stage.Result.Outputs, Result);
    for (auto [Parameter, Place] : zip(Stage.Parameters, Places))
      write(Parameter.Outputs, Place);
    B.CreateRetVoid();
  }

  /// The function takes a vertex, a channel, and for a patch the vertex's
  /// index.
  void moveVertex(const Program::VertexCopy &Copy, ArrayRef<Channel> Channels) {
    auto *End = BasicBlock::Create(F.getContext(), "", &F);
    SwitchInst *Choice = B.CreateSwitch(F.getArg(1), End);
    for (auto [Index, One] : enumerate(Channels)) {
      if (One.Vertex != Copy.Vertex || One.Stream.has_value() != Copy.Writes)
        continue;
      B.SetInsertPoint(BasicBlock::Create(F.getContext(), "", &F, End));
      Choice->addCase(B.getInt32(Index), B.GetInsertBlock());
      if (Copy.Writes) {
        write(One.Rows, F.getArg(0));
        callByName(B, "__f16_EmitVertex", B.getVoidTy(),
                   B.getInt32(*One.Stream));
      } else {
        read(One.Rows, F.getArg(0), F.getArg(2));
      }
      B.CreateBr(End);
    }
    ReturnInst::Create(F.getContext(), End);
  }

private:
  Type *inMemory(Type *T) {
    return T->isIntOrIntVectorTy(1) ? T->getWithNewBitWidth(32) : T;
  }

  Value *load(Type *T, Value *Place) {
    Value *Stored = B.CreateAlignedLoad(inMemory(T), Place, Align(2));
    return Stored->getType() == T ? Stored : B.CreateIsNotNull(Stored);
  }

  Value *address(Value *Place, unsigned Offset) {
    return B.CreateConstGEP1_32(B.getInt8Ty(), Place, Offset);
  }

  void fill(const Passed &Parameter, Value *Place, ArrayRef<Channel> Channels) {
    // A stream or a patch that is never used has an incomplete type.
    if (Parameter.Type->isIncompleteType())
      return;
    switch (Parameter.Kind) {
    case Passed::Plain:
      return read(Parameter.Inputs, Place, PoisonValue::get(B.getInt32Ty()));
    case Passed::Vertices:
      for (unsigned I : seq(Parameter.Count))
        read(Parameter.Inputs, address(Place, I * Parameter.VertexSize),
             B.getInt32(I));
      return;
    case Passed::Stream:
      B.CreateStore(B.getInt32(*Channels[Parameter.Channel].Stream),
                    address(Place, 4));
      [[fallthrough]];
    case Passed::Patch:
      B.CreateStore(B.getInt32(Parameter.Channel), Place);
    }
  }

  /// An operation has one name for each type that it is declared with.
  Value *callFor(StringRef Name, Type *Overload, Type *Result,
                 ArrayRef<Value *> Arguments) {
    std::string Symbol;
    raw_string_ostream(Symbol) << "__f16_" << Name << '.' << *Overload;
    return callByName(B, Symbol, Result, Arguments);
  }

  Value *readThreadId(SystemValue Id, unsigned Lane) {
    if (Id == SystemValue::GroupIndex)
      return callByName(B, "__f16_GroupIndex", B.getInt32Ty(), {});
    return callByName(B,
                      Id == SystemValue::GroupID ? "__f16_GroupId"
                      : Id == SystemValue::GroupThreadID
                          ? "__f16_ThreadIdInGroup"
                          : "__f16_ThreadId",
                      B.getInt32Ty(), B.getInt32(Lane));
  }

  void read(ArrayRef<Transfer> Rows, Value *Place, Value *Vertex) {
    for (const Transfer &Row : Rows) {
      Type *Lane = getLaneType(B, Row.Element);
      auto *T = FixedVectorType::get(Lane, Row.Lanes);
      Value *Lanes =
          Row.ThreadId != SystemValue::None
              ? nullptr
              : callFor("Input", T, T,
                        {B.getInt32(Row.Varying), B.getInt32(Row.Row), Vertex});
      for (unsigned I : seq(Row.Lanes))
        B.CreateStore(Lanes
                          ? B.CreateExtractElement(Lanes, I)
                          : B.CreateTrunc(readThreadId(Row.ThreadId, I), Lane),
                      address(Place, Row.Offset + I * Row.Stride));
    }
  }

  void write(ArrayRef<Transfer> Rows, Value *Place) {
    for (const Transfer &Row : Rows) {
      Type *Lane = getLaneType(B, Row.Element);
      Value *Lanes = PoisonValue::get(FixedVectorType::get(Lane, Row.Lanes));
      for (unsigned I : seq(Row.Lanes))
        Lanes = B.CreateInsertElement(
            Lanes,
            B.CreateLoad(Lane, address(Place, Row.Offset + I * Row.Stride)), I);
      callFor("Output", Lanes->getType(), B.getVoidTy(),
              {B.getInt32(Row.Varying), B.getInt32(Row.Row), Lanes});
    }
  }

  Function &F;
  IRBuilder<> B;
};

} // namespace

void defineEntries(Module &M, const Program &Described) {
  const Stages &All = *Described.EntryPoints;
  for (auto [Stage, Symbols] : zip_equal(All.Functions, Described.Stubs)) {
    Function *Stub = M.getFunction(Symbols.Stub),
             *User = M.getFunction(Symbols.User);
    F16_ASSERT(Stub && User, "Clang has emitted the stub and the function");
    Mover(*Stub).callUser(Stage, *User, Symbols.Types, All.Channels);
  }
  // Clang took these for entry points, so that they run the constructors too.
  for (const shader::EntryPoint &Entry : All.Entries)
    if (Function *Patch = M.getFunction(Entry.PatchFunction))
      Patch->removeFnAttr("hlsl.shader");
  for (const Program::VertexCopy &Copy : Described.VertexCopies)
    if (Function *F = M.getFunction(Copy.Function))
      Mover(*F).moveVertex(Copy, All.Channels);
}

} // namespace f16::hlsl
