//===- Settings.cpp - What .clang-f16 and the flags ask for ---------------===//

#include "Settings.h"
#include "../Commands/Filter.h"
#include "clang-f16/Basic/Options.h"
#include "clang-f16/Basic/WarningFlags.h"
#include "clang/Options/Options.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;
using namespace clang::options;
using namespace llvm;

namespace f16 {
namespace {

/// Points out the one of our warnings that \p Flag may be a slip for.
std::string suggestWarning(StringRef Flag) {
  constexpr unsigned MaxSlips = 2;
  StringRef Name = Flag.substr(Flag.find("f16"));
  for (const DiagInfo &Info : allDiagnostics())
    if (!Info.Name.empty() && Name.edit_distance(Info.Name) <= MaxSlips)
      return ("; did you mean '" + Flag.drop_back(Name.size()) + Info.Name +
              "'?")
          .str();
  return "";
}

Error checkWarning(StringRef Flag) {
  if (!Flag.starts_with("-W"))
    return createStringError("'" + Flag + "' does not start with -W");
  DiagnosticOptions Opts;
  Opts.Warnings = {Flag.drop_front(2).str()};
  takeWarningFlags(Opts.Warnings);
  DiagnosticConsumer Complaints;
  DiagnosticsEngine Diags(DiagnosticIDs::create(), Opts, &Complaints,
                          /*ShouldOwnClient=*/false);
  ProcessWarningOptions(Diags, Opts, *vfs::getRealFileSystem());
  if (Complaints.getNumWarnings() + Complaints.getNumErrors() != 0)
    return createStringError("unknown warning '" + Flag + "'" +
                             suggestWarning(Flag));
  return Error::success();
}

Error checkFlags(ArrayRef<std::string> Flags) {
  std::string Unfinished;
  opt::InputArgList Args = parseFlags(Flags, &Unfinished);
  if (!Unfinished.empty())
    return createStringError("'" + Unfinished + "' lacks its value");
  for (const opt::Arg *A : Args) {
    const opt::Option &Option = A->getOption();
    const std::string &Flag = Flags[A->getIndex()];
    if ((Option.matches(OPT_UNKNOWN) || Option.matches(OPT_INPUT)) &&
        !Options().parse(Flag))
      return createStringError("'" + Flag + "' is not a flag of Clang's");
    // "-I dir" as one word would name the folder " dir".
    if (StringRef(Flag).substr(A->getSpelling().size()).starts_with(" "))
      return createStringError("'" + Flag + "' must be two arguments");
    if (Option.matches(OPT_W_Joined))
      if (Error Failure = checkWarning(std::string("-W") + A->getValue()))
        return Failure;
  }
  return Error::success();
}

} // namespace

Error Settings::addBefore(ArrayRef<std::string> Flags) {
  append_range(Extra.Before, Flags);
  return checkFlags(Flags);
}

Error Settings::addAfter(ArrayRef<std::string> Flags) {
  append_range(Extra.After, Flags);
  return checkFlags(Flags);
}

Error Settings::addWarnings(ArrayRef<std::string> Flags) {
  append_range(Extra.After, Flags);
  for (const std::string &Flag : Flags)
    if (Error Failure = checkWarning(Flag))
      return Failure;
  return Error::success();
}

Settings Settings::followedBy(const Settings &Later) const {
  Settings Both = *this;
  if (Later.Database)
    Both.Database = Later.Database;
  if (Later.Baseline)
    Both.Baseline = Later.Baseline;
  if (Later.OnlyF16)
    Both.OnlyF16 = Later.OnlyF16;
  append_range(Both.Extra.Before, Later.Extra.Before);
  append_range(Both.Extra.After, Later.Extra.After);
  return Both;
}

} // namespace f16
