//===- Write.cpp - From legal form to a DXIL container --------------------===//

#include "../MinimumPrecision.h"
#include "Bitcode.h"
#include "Program.h"
#include "clang-f16/Shader/Operations.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include <map>

using namespace llvm;

namespace f16::shader::dxil {

static EntryFunction describeEntryPoint(Function &F, const Interface &Shared) {
  EntryFunction Entry;
  if (const EntryPoint *Source = findEntryPoint(Shared, F))
    Entry.Source = *Source;
  Entry.Body = &F;
  if (Entry.is(Stage::Hull))
    Entry.Patch = F.getParent()->getFunction(Entry.Source.PatchFunction);
  Entry.Threads = getNumThreads(F);
  StringRef Sizes = F.getFnAttribute("hlsl.wavesize").getValueAsString();
  for (unsigned &Size : Entry.WaveSize) {
    Sizes.consumeInteger(10, Size);
    Sizes.consume_front(",");
  }
  return Entry;
}

Program::Program(Module &M, const Interface &Shared, const CompileOptions &Opts)
    : M(M), Shared(Shared), Opts(Opts) {
  std::map<unsigned, SmallVector<const Value *>> HandlesOfResource;
  for (Function &F : M) {
    if (isEntryPoint(F))
      Entries.push_back(describeEntryPoint(F, Shared));
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (getOp(&I) != Op::Handle)
        continue;
      if (I.use_empty())
        I.eraseFromParent();
      else
        HandlesOfResource[getResourceIndex(&I)].push_back(&I);
    }
  }

  for (ResourceClass Class : {ResourceClass::CBuffer, ResourceClass::Sampler,
                              ResourceClass::SRV, ResourceClass::UAV}) {
    unsigned ID = 0;
    for (const auto &[Index, Handles] : HandlesOfResource) {
      if (Shared.Resources[Index].Class != Class ||
          Shared.Resources[Index].FromHeap)
        continue;
      for (const Value *Handle : Handles)
        BindingOfHandle[Handle] = Bindings.size();
      Bindings.push_back({&Shared.Resources[Index], ID++});
    }
  }
  for (const auto &[Index, Handles] : HandlesOfResource) {
    if (!Shared.Resources[Index].FromHeap)
      continue;
    for (const Value *Handle : Handles)
      BindingOfHandle[Handle] = Bindings.size() + HeapViews.size();
    HeapViews.push_back({&Shared.Resources[Index]});
  }
}

std::string Program::getKindName() const {
  return Opts.Library
             ? "lib"
             : getName(Entries.front().Source.Kind).take_front().str() + "s";
}

static bool passesMinimumPrecision(const Function &F) {
  return has16BitScalar(F.getFunctionType()) ||
         any_of(F.args(), [](const Argument &Parameter) {
           return Parameter.getType()->isPointerTy() &&
                  !Parameter.use_empty() &&
                  has16BitScalar(getLoadStoreType(Parameter.user_back()));
         });
}

static void setDenormalMode(Module &M, Denormals Mode) {
  for (Function &F : M) {
    F.removeFnAttr(DenormalAttribute);
    if (!F.isDeclaration() && Mode != Denormals::Any)
      F.addFnAttr(DenormalAttribute,
                  Mode == Denormals::Flush ? "ftz" : "preserve");
  }
}

Expected<Binary> write(Module &M, const Interface &Shared,
                       const CompileOptions &Opts) {
  if (Opts.Portable && !Opts.Native16Bit) {
    for (const Function &F : M)
      if (!F.isDeclaration() && passesMinimumPrecision(F))
        return makeError(
            "with -ff16-portable, exported function '" + demangle(F.getName()) +
            "' cannot take or return a value of minimum precision");
    widenMinimumPrecision(M, Shared, /*Exact=*/true);
  }
  Program P(M, Shared, Opts);
  if (Error E = buildSignatures(P))
    return E;
  if (Error E = checkLimits(P))
    return E;
  if (Error E = serializeRootSignatures(P))
    return E;
  declareResources(P);
  expandOperations(P);
  if (Error E = lowerStages(P))
    return E;
  if (Error E = lowerOperations(P))
    return E;
  downgradeInstructions(M);
  if (!Opts.Library && !P.Entries.front().is(Stage::Compute))
    traceDependencies(P.Entries.front());
  setDenormalMode(M, Opts.DenormalsAre);
  for (const auto &[Name, Exported] : Shared.ExportNames)
    if (Function *F = M.getFunction(Name); F && !isEntryPoint(*F))
      F->setName(Exported);
  collectRequirements(P);
  emitMetadata(P);

  // Without native 16-bit types, every small scalar is aligned to 32 bits.
  StringRef Layout = Opts.Native16Bit
                         ? "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-"
                           "f16:16-f32:32-f64:64-n8:16:32:64"
                         : "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-"
                           "f16:32-f32:32-f64:64-n8:16:32:64";
  Bitcodes Forms;
  if (Error E = writeBitcode(M, Layout).moveInto(Forms.Main))
    return E;
  if (Opts.Debug &&
      (Opts.Debug->Embed || Opts.Debug->Separate || Opts.Debug->HashSource))
    if (Error E = writeDebugBitcode(P, Layout).moveInto(Forms.Debug))
      return E;
  if (Opts.Reflection || Opts.SeparateReflection) {
    reduceToReflection(P);
    if (Error E = writeBitcode(M, Layout).moveInto(Forms.Reflection))
      return E;
  }
  Binary Result = writeContainers(P, Forms);
  if (Opts.Disassemble)
    if (Error E = disassemble(P, Forms.Main).moveInto(Result.Disassembly))
      return E;
  return Result;
}

} // namespace f16::shader::dxil
