//===- Compile.cpp - From a shader's IR to its binary ---------------------===//

#include "clang-f16/Shader/Compile.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;

namespace f16::shader {

char ShaderError::ID;

void ShaderError::log(raw_ostream &OS) const {
  if (!Where.File.empty())
    OS << Where.File << ':' << Where.Line << ':' << Where.Column << ": ";
  OS << Message;
}

std::error_code ShaderError::convertToErrorCode() const {
  return inconvertibleErrorCode();
}

Error makeError(const Twine &Message, Location Where) {
  return make_error<ShaderError>(std::move(Where), Message.str());
}

static bool isOurHeader(StringRef Path) {
  return Path.contains("clang-f16/include/hlsl/");
}

Location getUserLocation(const Instruction &I) {
  for (const DILocation *At = I.getDebugLoc(); At; At = At->getInlinedAt())
    if (At->getLine() && !isOurHeader(At->getFilename()))
      return {At->getFilename().str(), At->getLine(), At->getColumn()};
  return {};
}

Error makeError(const Twine &Message, const Instruction &I) {
  return makeError(Message, getUserLocation(I));
}

bool isEntryPoint(const Function &F) { return F.hasFnAttribute("hlsl.shader"); }

const EntryPoint *findEntryPoint(const Interface &Shared, const Function &F) {
  for (const EntryPoint &Entry : Shared.Entries)
    if (F.getName() == Entry.Name ||
        (Entry.Kind == Stage::Hull && F.getName() == Entry.PatchFunction))
      return &Entry;
  return nullptr;
}

std::array<unsigned, 3> getNumThreads(const Function &F) {
  std::array<unsigned, 3> Counts{};
  StringRef Text = F.getFnAttribute("hlsl.numthreads").getValueAsString();
  for (unsigned &Count : Counts) {
    Text.consumeInteger(10, Count);
    Text.consume_front(",");
  }
  return Counts;
}

Expected<Binary> compile(Module &M, Interface Shared,
                         const CompileOptions &Opts) {
  // Neither output names a local value.
  M.getContext().setDiscardValueNames(true);
  if (Error E = legalize(M, Shared, Opts))
    return E;
  // Clang's IR for HLSL is not always valid, and the writers trust their input.
  std::string Faults;
  raw_string_ostream OS(Faults);
  if (bool BadLines = false; verifyModule(M, &OS, &BadLines))
    return makeError("this shader gives invalid IR: " +
                     StringRef(Faults).split('\n').first);
  return Opts.Output == Format::DXIL ? dxil::write(M, Shared, Opts)
                                     : spirv::write(M, Shared, Opts);
}

} // namespace f16::shader
