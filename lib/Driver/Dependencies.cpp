//===- Dependencies.cpp - One dependency file for all sides ---------------===//

#include "Dependencies.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace clang::driver;
using namespace clang::options;
using namespace llvm;

namespace f16 {
namespace {

constexpr StringLiteral OutputFlag = "-dependency-file";

bool isDevice(const Command *Job) {
  return Job->getSource().getOffloadingDeviceKind() != Action::OFK_None;
}

/// Where the user expects the dependencies that \p Job lists.
std::string findOutput(const Compilation &C, const Command &Job) {
  ArrayRef<const char *> JobArgs = Job.getArguments();
  const auto *Flag = find(JobArgs, OutputFlag);
  if (Flag != JobArgs.end() &&
      !is_contained(C.getTempFiles(), StringRef(Flag[1])))
    return Flag[1];

  // Clang names no file for an AMD GPU, and a temporary one for HIP's -M.
  const opt::ArgList &Args = C.getArgs();
  if (Args.hasArg(OPT_MF))
    return Args.getLastArgValue(OPT_MF).str();
  if (Args.hasArg(OPT_M, OPT_MM))
    return Args.getLastArgValue(OPT_o, "-").str();
  SmallString<128> Path = Args.getLastArgValue(
      OPT_o, sys::path::filename(Job.getInputInfos().front().getBaseInput()));
  sys::path::replace_extension(Path, "d");
  return Path.str().str();
}

/// Makes \p Job list its dependencies in a new temporary file, and names it.
const char *redirect(Compilation &C, Command &Job) {
  const char *Path = C.addTempFile(
      C.getArgs().MakeArgString(C.getDriver().GetTemporaryPath("side", "d")));
  // Of two such flags the last one wins.
  opt::ArgStringList Args = Job.getArguments();
  append_values(Args, OutputFlag.data(), Path);
  Job.replaceArguments(std::move(Args));
  return Path;
}

/// The length of the first rule of \p Text, without its final newline.
size_t ruleLength(StringRef Text) {
  size_t End = Text.find('\n');
  while (End != StringRef::npos && Text.take_front(End).ends_with("\\"))
    End = Text.find('\n', End + 1);
  return std::min(End, Text.size());
}

/// The targets and prerequisites of the first rule of \p Text, still escaped.
SmallVector<StringRef> splitRule(StringRef Text, bool UsesQuotes) {
  Text = Text.take_front(ruleLength(Text));
  SmallVector<StringRef> Words;
  size_t Start = 0;
  bool Quoted = false;
  for (size_t I = 0; I <= Text.size(); ++I) {
    StringRef Word = Text.slice(Start, I);
    if (I < Text.size() && Text[I] != '\n') {
      Quoted ^= UsesQuotes && Text[I] == '"';
      if (Text[I] != ' ' || Quoted || Word.ends_with("\\"))
        continue;
    }
    if (!Word.empty() && Word != "\\")
      Words.push_back(Word);
    Start = I + 1;
  }
  return Words;
}

/// Not by renaming, which would replace a link such as /dev/stdout.
std::error_code writeInPlace(StringRef Path, StringRef Text) {
  std::error_code Code;
  raw_fd_ostream Out(Path, Code);
  if (Code)
    return Code;
  Out << Text;
  Out.flush();
  Code = Out.error();
  Out.clear_error();
  if (Code && sys::fs::get_file_type(Path, /*Follow=*/false) ==
                  sys::fs::file_type::regular_file)
    consumeError(errorCodeToError(sys::fs::remove(Path)));
  return Code;
}

std::string mergeRules(ArrayRef<std::string> Texts, DependencyStyle Style) {
  StringRef First = Texts.front();
  std::string Rule = First.take_front(ruleLength(First)).str();
  std::string Rest = First.drop_front(Rule.size()).str();
  // The sides share their targets, so only prerequisites can be new.
  StringSet<> Listed(from_range, splitRule(First, Style.UsesQuotes));
  for (StringRef Text : drop_begin(Texts))
    for (StringRef Header : splitRule(Text, Style.UsesQuotes))
      if (Listed.insert(Header).second) {
        Rule += (" \\\n  " + Header).str();
        if (Style.AddsPhonyTargets)
          Rest += (Header + ":\n").str();
      }
  return Rule + Rest;
}

} // namespace

Error joinDependencyFiles(ArrayRef<StringRef> Parts, StringRef Output,
                          DependencyStyle Style) {
  SmallVector<std::string> Texts;
  for (StringRef Path : Parts)
    if (auto File = MemoryBuffer::getFile(Path);
        File && (*File)->getBufferSize() != 0)
      Texts.push_back((*File)->getBuffer().str());
  if (Texts.size() != Parts.size())
    return Error::success();
  if (std::error_code Code = writeInPlace(Output, mergeRules(Texts, Style)))
    return createFileError(Output, Code);
  return Error::success();
}

DependencyMerger::DependencyMerger(Compilation &C)
    : C(C), Style{C.getArgs().hasArg(OPT_MP), C.getArgs().hasArg(OPT_MV)} {
  MapVector<StringRef, SmallVector<Command *>> JobsBySource;
  for (Command &Job : C.getJobs())
    if (is_contained(Job.getArguments(), StringRef("-MT")) &&
        StringRef(Job.getArguments().front()) == "-cc1") {
      auto &Jobs = JobsBySource[Job.getInputInfos().front().getBaseInput()];
      Jobs.insert(isDevice(&Job) ? Jobs.end() : Jobs.begin(), &Job);
    }

  for (ArrayRef<Command *> Jobs : make_second_range(JobsBySource)) {
    if (none_of(Jobs, isDevice))
      continue;
    Source &S = Sources.emplace_back();
    S.Output = findOutput(C, *Jobs.front());
    for (Command *Job : Jobs)
      S.Parts.push_back(redirect(C, *Job));
  }
}

Error DependencyMerger::write() const {
  for (const Source &S : Sources)
    if (Error Failure = joinDependencyFiles(S.Parts, S.Output, Style)) {
      // An object without its dependencies would never be rebuilt.
      C.CleanupFileMap(C.getResultFiles(), /*JA=*/nullptr);
      return Failure;
    }
  return Error::success();
}

} // namespace f16
