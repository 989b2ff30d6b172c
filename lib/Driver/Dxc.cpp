//===- Dxc.cpp - The clang-f16-dxc program --------------------------------===//

#include "clang-f16/HLSL/Dxc.h"
#include "clang-f16/Basic/Installation.h"
#include "clang-f16/Driver/Driver.h"
#include "clang/Driver/Driver.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/WithColor.h"
#include <unistd.h>

using namespace llvm;

namespace f16 {
namespace {

int failAsDxc(const Twine &Message) {
  WithColor::error(errs(), "clang-f16-dxc") << Message << '\n';
  return 1;
}

int run(const char *Program, const DxcCommand &Command) {
  if (Command.Kind == DxcCommand::PrintHelp) {
    printDxcHelp(outs());
    return 0;
  }
  if (Command.Kind == DxcCommand::PrintVersion) {
    outs() << "clang-f16 version " << version() << '\n';
    return 0;
  }
  if (!Command.Warning.empty())
    WithColor::warning(errs(), "clang-f16-dxc") << Command.Warning << '\n';
  SmallVector<const char *> Job = {Program, "-cc1", "-disable-free"};
  if (errs().has_colors())
    Job.push_back("-fcolor-diagnostics");
  for (const std::string &Arg : Command.CC1)
    Job.push_back(Arg.c_str());
  if (Command.Kind == DxcCommand::Run)
    return cc1Main(Job);
  for (const char *Arg : Job)
    sys::printArg(errs() << ' ', Arg, /*Quote=*/true);
  errs() << '\n';
  return 0;
}

/// Whether \p Args, which follow the program's name, are DXC's and not those of
/// another of clang-f16's tools or modes.
bool isForDxc(ArrayRef<const char *> Args) {
  StringRef Tool = Args.empty() ? "" : Args.front();
  return !Tool.starts_with("-cc1") && Tool != "check" && Tool != "lsp" &&
         is_contained({"", "dxc"}, clang::driver::getDriverMode("", Args));
}

int handToWholeProgram(ArrayRef<const char *> Argv) {
  SmallString<128> Whole(executablePath());
  sys::path::remove_filename(Whole);
  sys::path::append(Whole, "clang-f16");
  // The name chooses the mode.
  SmallVector<const char *> Args(Argv);
  Args.front() = "clang-f16-dxc";
  Args.push_back(nullptr);
  execv(Whole.c_str(), const_cast<char **>(Args.data()));
  return failAsDxc(Whole + ": " + errnoAsErrorCode().message());
}

} // namespace

int dxcMain(ArrayRef<const char *> Argv) {
  Expected<DxcCommand> Command = readDxcCommand(Argv.drop_front());
  return Command ? run(Argv.front(), *Command)
                 : failAsDxc(toString(Command.takeError()));
}

int shadersOnlyMain(ArrayRef<const char *> Argv) {
  if (std::error_code Code = sys::Process::FixupStandardFileDescriptors())
    return failAsDxc(Code.message());
  BumpPtrAllocator Allocator;
  SmallVector<const char *> Args(Argv);
  if (Error Failure = clang::driver::expandResponseFiles(
          Args, /*ClangCLMode=*/false, Allocator))
    return failAsDxc(toString(std::move(Failure)));
  if (!isForDxc(ArrayRef(Args).drop_front()))
    return handToWholeProgram(Argv);
  Expected<DxcCommand> Command = readDxcCommand(ArrayRef(Args).drop_front());
  if (!Command)
    return failAsDxc(toString(Command.takeError()));
  return Command->UsesAllOfClang ? handToWholeProgram(Argv)
                                 : run(Argv.front(), *Command);
}

} // namespace f16
