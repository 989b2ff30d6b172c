//===- Check.cpp - clang-f16 check ----------------------------------------===//
//
//   Selection -> Batch (planSides, analyzeFile) -> Baselines -> fix, report
//
// Planning and analysis run in child processes.
//
//===----------------------------------------------------------------------===//

#include "../Settings/Flags.h"
#include "../Subcommand.h"
#include "Baselines.h"
#include "Fix.h"
#include "Report.h"
#include "clang-f16/Tooling/Commands.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

namespace f16 {
namespace {

enum class Format { Text, JSON, Sarif };

struct Flags {
  OwnOptions Category;
  SettingsFlags Shared{Category};
  cl::opt<unsigned> Jobs{
      "j", cl::desc("How many parses run at once (default: all cores)"),
      cl::value_desc("n"), cl::Prefix, cl::cat(Category)};
  cl::opt<Format> Output{
      "format", cl::desc("The form of the report"),
      cl::values(clEnumValN(Format::Text, "text", "As Clang prints (default)"),
                 clEnumValN(Format::JSON, "json", "An array of findings"),
                 clEnumValN(Format::Sarif, "sarif", "SARIF 2.1.0")),
      cl::cat(Category)};
  cl::opt<bool> Fix{"fix", cl::desc("Apply the fix-its of the f16 warnings"),
                    cl::cat(Category)};
  cl::opt<bool> WriteBaseline{
      "write-baseline", cl::desc("Record the present warnings in the baseline"),
      cl::cat(Category)};
  cl::list<std::string> Files{cl::Positional, cl::desc("[file or folder...]"),
                              cl::cat(Category)};
};

std::string counted(size_t Count, StringRef Noun) {
  return formatv("{0} {1}{2}", Count, Noun, Count == 1 ? "" : "s");
}

/// Fixes and prints the findings of \p Work, and returns the exit status.
int report(const Flags &Call, BatchResult Work, size_t Known) {
  std::vector<Finding> &Findings = Work.Findings;
  FixResult Fixes = Call.Fix ? applyFixes(Findings) : FixResult();
  size_t FixedErrors =
      count_if(Fixes.Fixed, [](const Finding *F) { return F->IsError; });
  append_range(Findings, Fixes.Failures);
  size_t Errors =
      count_if(Findings, [](const Finding &F) { return F.IsError; });

  if (Call.Output == Format::JSON)
    printJSON(Findings, outs());
  else if (Call.Output == Format::Sarif)
    printSarif(Findings, outs());
  else
    for (const Finding &F : Findings)
      outs() << F.Text;
  outs().flush();

  raw_ostream &Summary = Call.Output == Format::Text ? outs() : errs();
  Summary << "Checked " << counted(Work.Checked.size(), "file") << ": "
          << counted(Errors, "error") << ", "
          << counted(Findings.size() - Errors, "warning");
  if (Call.Fix)
    Summary << ", " << Fixes.Fixed.size() << " fixed";
  if (Known)
    Summary << "; " << Known << " in the baseline";
  if (!Work.Unparsed.empty())
    Summary << "; " << counted(Work.Unparsed.size(), "file")
            << " parsed only in part";
  if (!Work.Skipped.empty())
    Summary << "; skipped " << counted(Work.Skipped.size(), "file")
            << " in other languages";
  Summary << ".\n";
  return Errors > FixedErrors;
}

Expected<int> check(const Flags &Call) {
  if (Call.Fix && Call.WriteBaseline)
    return createStringError("run --fix first, and then --write-baseline");
  Expected<Settings> Chosen = Call.Shared.get();
  if (!Chosen)
    return Chosen.takeError();
  Selection Selected(std::move(*Chosen));
  if (Call.Files.empty())
    if (Error Failure = Selected.addAll())
      return Failure;
  for (const std::string &File : Call.Files)
    if (Error Failure = Selected.addPath(absolutePath(File)))
      return Failure;
  // Before the long part of the work, so that a wrong call fails at once.
  Expected<Baselines> Known =
      Baselines::load(Selected.items(), Call.WriteBaseline);
  if (!Known)
    return Known.takeError();

  BatchResult Work =
      readAll(Selected.items(),
              Call.Jobs ? Call.Jobs.getValue()
                        : hardware_concurrency().compute_thread_count(),
              Call.Output == Format::Text && outs().has_colors() &&
                  !sys::Process::GetEnv("NO_COLOR"));
  if (Call.WriteBaseline)
    if (Error Failure = Known->write(Work, /*IsWhole=*/Call.Files.empty()))
      return Failure;
  size_t Removed = Known->removeKnown(Work.Findings);
  return report(Call, std::move(Work), Removed);
}

} // namespace

int checkMain(ArrayRef<const char *> Args) {
  Flags Call;
  if (!parseArguments("check",
                      "Finds half-precision mistakes in the files of a "
                      "compile_commands.json.\n",
                      Args))
    return WrongCallStatus;
  Expected<int> Status = check(Call);
  return Status ? *Status : wrongCall(Status.takeError());
}

} // namespace f16
