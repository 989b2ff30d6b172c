//===- Missing.cpp - Naming what DXC has and we lack ----------------------===//

#include "Sema.h"
#include "clang-f16/Basic/Diagnostics.h"
#include "clang/Sema/ExternalSemaSource.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/TypoCorrection.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace f16::hlsl {
namespace {

bool isOnlyInDxc(StringRef Name) {
  return (Name.starts_with("Process") && Name.contains("TessFactors")) ||
         Name.starts_with("WaveMultiPrefix") ||
         Name.starts_with("FeedbackTexture") ||
         Name.starts_with("RWTexture2DMS") ||
         llvm::is_contained({"abort", "Barrier", "DispatchMesh", "interface",
                             "printf", "RayQuery", "SetMeshOutputCounts",
                             "string", "TraceRay", "WaveMatch"},
                            Name);
}

/// Sema asks for a correction only of a name that is about to be an error, so
/// the user's own `printf` is left alone.
class MissingNames final : public ExternalSemaSource {
public:
  explicit MissingNames(DiagnosticsEngine &Diags) : Diags(Diags) {}

  TypoCorrection CorrectTypo(const DeclarationNameInfo &Typo, int, Scope *,
                             CXXScopeSpec *, CorrectionCandidateCallback &,
                             DeclContext *Within, bool,
                             const ObjCObjectPointerType *) override {
    std::string Name = Typo.getAsString();
    if (!Within && isOnlyInDxc(Name) && Reported.insert(Name).second)
      EngineReporter(Diags).report(Diag::ShaderRefused, Typo.getLoc(),
                                   "'" + Name + "' is not supported");
    return {};
  }

private:
  DiagnosticsEngine &Diags;
  llvm::StringSet<> Reported;
};

} // namespace

void nameMissingFeatures(Sema &S) {
  S.addExternalSource(llvm::makeIntrusiveRefCnt<MissingNames>(S.Diags));
}

} // namespace f16::hlsl
