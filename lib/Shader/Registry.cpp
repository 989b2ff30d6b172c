//===- Registry.cpp - The steps of the pipeline, by name ------------------===//

#include "clang-f16/Shader/Registry.h"
#include "DXIL/Program.h"
#include "Legalize/Steps.h"
#include "MinimumPrecision.h"
#include "SPIRV/Steps.h"

using namespace llvm;

namespace f16::shader {
namespace {

struct Step {
  StringLiteral Name;
  Error (*Run)(Context &);
};

} // namespace

/// The failure of \p Run, if it is of a kind that can fail.
template <typename Callable> static Error getFailure(Callable Run) {
  if constexpr (std::is_same_v<decltype(Run()), Error>) {
    return Run();
  } else {
    Run();
    return Error::success();
  }
}

static Error forEachBody(Module &M, function_ref<Error(Function &)> Run) {
  for (Function &F : M)
    if (!F.isDeclaration())
      if (Error E = Run(F))
        return E;
  return Error::success();
}

#define ON_MODULE(Name, Call)                                                  \
  {Name, [](Context &C) { return getFailure([&] { return Call; }); }}
#define ON_FUNCTIONS(Name, Call)                                               \
  ON_MODULE(Name, forEachBody(C.M, [&](Function &F) {                          \
              return getFailure([&] { return Call; });                         \
            }))

// clang-format off
constexpr Step Steps[] = {
    ON_FUNCTIONS( "normalize",                normalize(C, F)),
    ON_FUNCTIONS( "lower-calls",              lowerOperationCalls(F)),
    ON_FUNCTIONS( "expand-vector-intrinsics", expandVectorIntrinsics(F)),
    ON_FUNCTIONS( "portable",                 makeHalvesPortable(C, F)),
    ON_MODULE(    "inline",                   inlineEverything(C)),
    ON_FUNCTIONS( "keep-waves-in-loops",      keepWavesInLoops(F)),
    ON_FUNCTIONS( "promote-locals",           promoteLocals(F)),
    ON_FUNCTIONS( "fold",                     foldInstructions(F)),
    ON_FUNCTIONS( "simplify",                 simplify(C, F)),
    ON_FUNCTIONS( "unroll",                   unrollLoops(F, /*AlsoUnmarked=*/false)),
    ON_FUNCTIONS( "split-accesses",           splitAccesses(F).takeError()),
    ON_FUNCTIONS( "lower-handle-variables",   lowerHandleVariables(C, F)),
    ON_FUNCTIONS( "split-locals",             splitLocalVariables(C, F)),
    ON_FUNCTIONS( "scalarize",                scalarize(C, F)),
    ON_FUNCTIONS( "expand-scalar-intrinsics", expandScalarIntrinsics(F)),
    ON_FUNCTIONS( "resolve-handles",          resolveHandles(C, F)),
    ON_FUNCTIONS( "forward-array-copies",     forwardArrayCopies(C, F)),
    ON_FUNCTIONS( "lower-resources",          lowerResourceAccesses(C, F)),
    ON_MODULE(    "split-globals",            splitGlobalVariables(C)),
    ON_FUNCTIONS( "optimize",                 optimize(C, F)),
    ON_FUNCTIONS( "hoist-constant-arrays",    hoistConstantArrays(F)),
    ON_FUNCTIONS( "finish",                   finish(C, F)),
    ON_FUNCTIONS( "check-stage-rules",        checkStageRules(C, F)),
    ON_FUNCTIONS( "find-sources",             findSources(F)),
    ON_FUNCTIONS( "check",                    checkLegalForm(C, F)),
    ON_MODULE(    "assign-bindings",          assignBindings(C)),
    ON_FUNCTIONS( "spirv-expand",             spirv::expand(F, C.Shared)),
    ON_FUNCTIONS( "spirv-structurize",        spirv::structurize(F)),
    ON_MODULE(    "widen-minimum-precision",  widenMinimumPrecision(C.M, C.Shared, C.Opts.Portable)),
    ON_FUNCTIONS( "dxil-dedicate-exits",      dxil::dedicateLoopExits(F)),
};
// clang-format on

#undef ON_FUNCTIONS
#undef ON_MODULE

std::vector<StringRef> getStepNames() {
  std::vector<StringRef> Names;
  for (const Step &Each : Steps)
    Names.push_back(Each.Name);
  return Names;
}

Error runSteps(ArrayRef<std::string> Names, Module &M, Interface &Shared,
               const CompileOptions &Opts) {
  if (Error E = layOutResources(Shared, Opts))
    return E;
  Context C(M, Shared, Opts);
  for (const std::string &Name : Names) {
    const Step *Found =
        find_if(Steps, [&](const Step &Each) { return Each.Name == Name; });
    if (Found == std::end(Steps))
      return makeError("there is no step called '" + Name + "'");
    if (Error E = Found->Run(C))
      return E;
  }
  return Error::success();
}

} // namespace f16::shader
