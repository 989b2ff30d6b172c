//===- Sides.cpp - The front-end jobs of an entry -------------------------===//

#include "Sides.h"
#include "Filter.h"
#include "clang-f16/Basic/Installation.h"
#include "clang-f16/Frontend/Toolchain.h"
#include "clang/Basic/DiagnosticDriver.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/Tool.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/TargetParser/Host.h"

using namespace clang;
using namespace clang::driver;
using namespace llvm;

namespace f16 {
namespace {

/// Keeps the driver's errors, each once. Its warnings are the build's business.
class ErrorList : public DiagnosticConsumer {
public:
  ErrorList(std::vector<std::string> &Errors, bool Foreign)
      : Errors(Errors), Foreign(Foreign) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (Level < DiagnosticsEngine::Error ||
        (Foreign && rejectsFlag(Info.getID())))
      return;
    SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    if (!is_contained(Errors, Message))
      Errors.emplace_back(Message);
  }

private:
  std::vector<std::string> &Errors;
  bool Foreign;
};

/// Lends Clang the headers that come with GCC and that it may lack. Their whole
/// folder would not do: Clang cannot read the intrinsics and atomics in it.
void borrowGccHeaders(const Compilation &C, std::vector<std::string> &Args) {
  for (const char *Name : {"include/omp.h", "include/quadmath.h"}) {
    std::string Own = C.getDriver().ResourceDir + "/" + Name;
    if (sys::fs::exists(Own))
      continue;
    for (const std::string &Folder : C.getDefaultToolChain().getFilePaths())
      if (std::string Found = (Twine(Folder) + "/" + Name).str();
          sys::fs::exists(Found)) {
        append_values(Args, "-remap-file", (Twine(Own) + ";" + Found).str());
        break;
      }
  }
}

} // namespace

Plan planSides(const Entry &Source, const Settings &Chosen) {
  const std::string &Directory = Source.Command.Directory;
  if (std::error_code Code = sys::fs::set_current_path(Directory))
    return {{},
            {"cannot enter its command's directory '" + Directory +
             "': " + Code.message()}};
  Expected<Translation> Line = translate(Source, Chosen.Extra);
  if (!Line)
    return {{}, {toString(Line.takeError())}};
  if (Line->Args.empty())
    return {};
  Side Common{Source.File, Directory,     "",
              Line->Args,  Line->Foreign, Chosen.OnlyF16.value_or(false)};
  if (Line->SkipsDriver)
    return {{Common}, {}};
  addToolchainDefaults(Line->Args);

  Plan Result;
  ErrorList Errors(Result.Errors, Line->Foreign);
  DiagnosticOptions DiagOpts;
  DiagnosticsEngine Diags(DiagnosticIDs::create(), DiagOpts, &Errors,
                          /*ShouldOwnClient=*/false);
  Driver TheDriver(stockClangPath(), sys::getDefaultTargetTriple(), Diags);
  // An editor's buffer may have no file yet.
  TheDriver.setCheckInputsExist(false);
  TheDriver.setProbePrecompiled(false);
  std::unique_ptr<Compilation> C(
      TheDriver.BuildCompilation(cStrings(Line->Args)));
  if (!Result.Errors.empty())
    return Result;

  for (const Command &Job : C->getJobs()) {
    ArrayRef<const char *> Args = Job.getArguments();
    if (Args.empty() || StringRef(Args.front()) != "-cc1")
      continue;
    const Action &Step = Job.getSource();
    Side S = Common;
    S.Args.assign(Args.begin() + 1, Args.end());
    if (Step.getOffloadingDeviceKind() != Action::OFK_None)
      S.Name = Step.getOffloadingArch() ? Step.getOffloadingArch() : "device";
    else if (C->getJobs().size() > 1)
      S.Name = "host";
    if (Line->Foreign)
      borrowGccHeaders(*C, S.Args);
    Result.Sides.push_back(std::move(S));
  }
  if (Result.Sides.empty())
    Result.Errors.emplace_back("its command compiles nothing");
  return Result;
}

bool rejectsFlag(unsigned ID) {
  return is_contained<unsigned>(
      {diag::err_drv_unknown_argument,
       diag::err_drv_unknown_argument_with_suggestion,
       diag::err_drv_unsupported_opt, diag::err_drv_unsupported_opt_for_target,
       diag::err_drv_unsupported_opt_with_suggestion,
       diag::err_drv_unsupported_option_argument,
       diag::err_drv_unsupported_option_argument_for_target,
       diag::err_drv_clang_unsupported, diag::err_drv_invalid_value,
       diag::err_drv_invalid_int_value, diag::err_drv_argument_not_allowed_with,
       diag::err_drv_argument_only_allowed_with},
      ID);
}

} // namespace f16
