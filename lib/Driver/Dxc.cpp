//===- Dxc.cpp - The clang-f16-dxc program --------------------------------===//

#include "clang-f16/Frontend/Dxc.h"
#include "clang-f16/Basic/Installation.h"
#include "clang-f16/Driver/Driver.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace f16 {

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
  if (!CC1) {
    WithColor::error(errs(), "clang-f16-dxc")
        << toString(CC1.takeError()) << '\n';
    return 1;
  }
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

} // namespace f16
