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

/// Whether \p Args may ask for anything but a shader's binary or listing.
bool needsAllOfClang(ArrayRef<const char *> Args) {
  if (Args.size() > 1 && is_contained<StringRef>({"check", "lsp"}, Args[1]))
    return true;
  return any_of(Args.drop_front(), [](StringRef Arg) {
    StringRef Name = Arg.ltrim("-/");
    return Name.starts_with("cc1") || Name.starts_with("Xclang") ||
           is_contained({"emit-llvm", "fsyntax-only", "M", "P"}, Name) ||
           (Name.consume_front("driver-mode=") && Name != "dxc");
  });
}

} // namespace

int dxcMain(ArrayRef<const char *> Argv) {
  SmallVector<const char *> Args(Argv.drop_front());
  auto Take = [&](std::initializer_list<StringRef> Spellings) {
    size_t Before = Args.size();
    erase_if(Args, [&](StringRef A) { return is_contained(Spellings, A); });
    return Args.size() != Before;
  };
  if (Take({"-help", "--help", "/help", "-?", "/?"})) {
    outs() << "USAGE: clang-f16-dxc -T <profile> [flags] <input>\n\n"
              "FLAGS (each may begin with - or /):\n";
    printDxcFlags(outs());
    outs() << "  -ff16-portable                  Round f32tof16 in SPIR-V as "
              "Direct3D does\n";
    return 0;
  }
  if (Take({"--version"})) {
    outs() << "clang-f16 version " << version() << '\n';
    return 0;
  }
  bool OnlyPrint = Take({"-###"});

  Expected<std::vector<std::string>> CC1 = dxcFrontendArguments(Args);
  if (!CC1)
    return failAsDxc(toString(CC1.takeError()));
  SmallVector<const char *> Job = {Argv[0], "-cc1", "-disable-free"};
  if (errs().has_colors())
    Job.push_back("-fcolor-diagnostics");
  for (const std::string &Arg : *CC1)
    Job.push_back(Arg.c_str());
  if (!OnlyPrint)
    return cc1Main(Job);
  for (const char *Arg : Job)
    sys::printArg(errs() << ' ', Arg, /*Quote=*/true);
  errs() << '\n';
  return 0;
}

int shadersOnlyMain(ArrayRef<const char *> Argv) {
  if (std::error_code Code = sys::Process::FixupStandardFileDescriptors())
    return failAsDxc(Code.message());
  BumpPtrAllocator Allocator;
  SmallVector<const char *> Args(Argv);
  if (Error Failure = clang::driver::expandResponseFiles(
          Args, /*ClangCLMode=*/false, Allocator))
    return failAsDxc(toString(std::move(Failure)));
  if (!needsAllOfClang(Args))
    return dxcMain(Args);

  SmallString<128> Whole(executablePath());
  sys::path::remove_filename(Whole);
  sys::path::append(Whole, "clang-f16");
  // The name chooses the mode.
  Args.assign(Argv.begin(), Argv.end());
  Args.front() = "clang-f16-dxc";
  Args.push_back(nullptr);
  execv(Whole.c_str(), const_cast<char **>(Args.data()));
  return failAsDxc(Whole + ": " + errnoAsErrorCode().message());
}

} // namespace f16
