//===- Check.cpp - clang-f16 check ----------------------------------------===//
//
//   Database -> Entry -> planSides -> analyzeFile -> FindingSet -> report, fix
//
// The two middle steps run in child processes.
//
//===----------------------------------------------------------------------===//

#include "../Analysis/Analysis.h"
#include "../ProcessPool.h"
#include "../Subcommand.h"
#include "Fix.h"
#include "Report.h"
#include "clang-f16/Tooling/Commands.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/WithColor.h"
#include <set>

using namespace llvm;

namespace f16 {
namespace {

enum class Format { Text, JSON, Sarif };

struct Flags {
  cl::OptionCategory Category{"Options"};
  cl::opt<std::string> Database{
      "p", cl::desc("The folder of compile_commands.json (default: search)"),
      cl::value_desc("dir"), cl::cat(Category)};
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
  cl::list<std::string> Files{cl::Positional, cl::desc("[file or folder...]"),
                              cl::cat(Category)};
};

/// Finds the entries that the arguments name, and reads each database once.
class Selector {
public:
  explicit Selector(StringRef Named) : Named(Named) {}

  /// Adds the file at \p Path, or the entries below that folder.
  Error addPath(const std::string &Path) {
    bool IsFolder = sys::fs::is_directory(Path);
    Expected<const Database &> Found =
        open(IsFolder ? StringRef(Path) : sys::path::parent_path(Path));
    if (!Found) {
      // A mistyped name must not stop the others.
      if (sys::fs::exists(Path) || !Named.empty())
        return Found.takeError();
      consumeError(Found.takeError());
      Entries.push_back({Path, {}});
    } else if (IsFolder) {
      return addFolder(*Found, canonicalPath(Path));
    } else {
      append_range(Entries, Found->entriesFor(Path));
    }
    return Error::success();
  }

  Error addAll() {
    Expected<const Database &> Found = open(absolutePath("."));
    if (!Found)
      return Found.takeError();
    append_range(Entries, Found->entries());
    return Error::success();
  }

  std::vector<Entry> Entries;

private:
  Error addFolder(const Database &All, StringRef Folder) {
    std::string Prefix = (Folder.rtrim('/') + "/").str();
    size_t Before = Entries.size();
    copy_if(All.entries(), std::back_inserter(Entries), [&](const Entry &E) {
      return StringRef(canonicalPath(E.File)).starts_with(Prefix);
    });
    if (Entries.size() == Before)
      return createStringError("the database has no file in '" + Folder + "'");
    return Error::success();
  }

  Expected<const Database &> open(StringRef Folder) {
    Expected<std::string> Path = locate(Folder);
    if (!Path)
      return Path.takeError();
    if (auto Known = Databases.find(*Path); Known != Databases.end())
      return Known->second;
    Expected<Database> Loaded = Database::load(*Path);
    if (!Loaded)
      return explainDatabase(toString(Loaded.takeError()));
    if (Loaded->entries().empty())
      return explainDatabase("'" + *Path + "' has no entries");
    return Databases[*Path] = std::move(*Loaded);
  }

  Expected<std::string> locate(StringRef Folder) {
    if (!Named.empty())
      return findNamedDatabase(Named);
    for (const std::string &Start : {Folder.str(), absolutePath(".")})
      if (std::optional<std::string> Path = Database::findAbove(Start))
        return *Path;
    return explainDatabase("no compile_commands.json in '" + Folder +
                           "', in a folder above it, or in build/ there");
  }

  StringRef Named;
  std::map<std::string, Database> Databases;
};

/// Reads every side of every entry.
class Batch {
public:
  Batch(ArrayRef<Entry> Entries, unsigned Jobs, bool Colors)
      : Entries(Entries), Pool(Jobs), Colors(Colors), Left(Entries.size()) {}

  std::vector<Finding> run() {
    // The pool starts the newest task first: an entry's sides, once they are
    // planned, go ahead of the later entries.
    for (size_t Index : reverse(seq(Entries.size())))
      plan(Index);
    showProgress();
    while (!Pool.isIdle())
      Pool.wait();
    if (ShowsProgress)
      errs() << ClearLine;
    return Findings.take();
  }

  /// The files that were read, or should have been.
  std::set<StringRef> Checked;
  /// Those in other languages.
  std::set<StringRef> Skipped;

private:
  static constexpr StringLiteral ClearLine = "\r\x1b[K";

  void plan(size_t Index) {
    const Entry &Source = Entries[Index];
    Pool.add<Plan>(
        this,
        [&Source] {
          Plan P = planSides(Source);
          // The input of a link, say, need not have been built.
          if (std::error_code Code =
                  sys::fs::access(Source.File, sys::fs::AccessMode::Exist);
              Code && !P.isSkipped())
            return Plan{{}, {"cannot read it: " + Code.message()}};
          return P;
        },
        [this, Index](Expected<Plan> Result) {
          start(Index,
                Result ? *Result : Plan{{}, {toString(Result.takeError())}});
        });
  }

  void start(size_t Index, const Plan &P) {
    StringRef File = Entries[Index].File;
    (P.isSkipped() ? Skipped : Checked).insert(File);
    for (const std::string &Cause : P.Errors)
      Findings.add(makeFailure(File, "", Cause), Index);
    Left[Index] = P.Sides.size();
    Finished += P.Sides.empty();
    for (size_t Number : seq(P.Sides.size()))
      read(P.Sides[Number], Index, uint64_t(Index) << 16 | Number);
    showProgress();
  }

  void read(const Side &S, size_t Index, uint64_t Rank) {
    Pool.add<Analysis>(
        this, [this, S] { return analyzeFile(S, Colors); },
        [this, Name = S.Name, Index, Rank](Expected<Analysis> Result) {
          if (Result)
            for (Finding &F : Result->Findings)
              Findings.add(std::move(F), Rank);
          else
            Findings.add(makeFailure(Entries[Index].File, Name,
                                     toString(Result.takeError())),
                         Rank);
          Finished += --Left[Index] == 0;
          showProgress();
        });
  }

  void showProgress() const {
    if (ShowsProgress)
      errs() << ClearLine
             << formatv("[{0}/{1}] {2} found", Finished, Entries.size(),
                        Findings.size());
  }

  ArrayRef<Entry> Entries;
  ProcessPool Pool;
  bool Colors;
  bool ShowsProgress = errs().is_displayed();
  std::vector<unsigned> Left; ///< How many sides each entry still waits for.
  size_t Finished = 0;
  FindingSet Findings;
};

std::string counted(size_t Count, StringRef Noun) {
  return formatv("{0} {1}{2}", Count, Noun, Count == 1 ? "" : "s");
}

int check(const Flags &Call, ArrayRef<Entry> Entries) {
  bool IsText = Call.Output == Format::Text;
  Batch Work(Entries,
             Call.Jobs ? Call.Jobs.getValue()
                       : hardware_concurrency().compute_thread_count(),
             IsText && outs().has_colors() &&
                 !sys::Process::GetEnv("NO_COLOR"));
  std::vector<Finding> Findings = Work.run();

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

  raw_ostream &Summary = IsText ? outs() : errs();
  Summary << "Checked " << counted(Work.Checked.size(), "file") << ": "
          << counted(Errors, "error") << ", "
          << counted(Findings.size() - Errors, "warning");
  if (Call.Fix)
    Summary << ", " << Fixes.Fixed.size() << " fixed";
  if (!Work.Skipped.empty())
    Summary << "; skipped " << counted(Work.Skipped.size(), "file")
            << " in other languages";
  Summary << ".\n";
  return Errors > FixedErrors;
}

} // namespace

int checkMain(ArrayRef<const char *> Args) {
  Flags Call;
  if (!parseArguments("check",
                      "Finds half-precision mistakes in the files of a "
                      "compile_commands.json.\n",
                      Call.Category, Args))
    return WrongCallStatus;

  Selector Selection(Call.Database);
  if (Call.Files.empty())
    if (Error Failure = Selection.addAll())
      return wrongCall(std::move(Failure));
  for (const std::string &File : Call.Files)
    if (Error Failure = Selection.addPath(absolutePath(File)))
      return wrongCall(std::move(Failure));
  return check(Call, Selection.Entries);
}

} // namespace f16
