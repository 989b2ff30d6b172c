//===- Machine.cpp - What a CUDA build asks of this machine ---------------===//

#include "Machine.h"
#include "Jobs.h"
#include "clang-f16/Basic/Installation.h"
#include "clang/Basic/OffloadArch.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/WithColor.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include <set>

using namespace llvm;

namespace f16::nvcc {
namespace {

void addGPUs(Command &C, ArrayRef<unsigned> Numbers, bool KeepsPTX) {
  for (unsigned Number : Numbers)
    if (none_of(C.Targets,
                [&](auto &T) { return T.Virtual == Architecture{Number}; }))
      C.Targets.push_back({{Number}, {{Number}}, KeepsPTX});
}

std::vector<unsigned> installedGPUs(const Toolkit &Kit) {
  const std::string Answer =
      outputOf({toolPath(Kit, "__nvcc_device_query")}).value_or("");
  std::vector<unsigned> Numbers;
  for (StringRef Word : split(Answer, ','))
    if (unsigned Number = 0; !Word.trim().getAsInteger(10, Number))
      Numbers.push_back(Number);
  return Numbers;
}

/// Each GPU, or the first of each generation, and the PTX of the last such.
void addAll(Command &C, const Toolkit &Kit) {
  const std::vector<unsigned> All = knownArchitectures(Kit);
  std::vector<unsigned> Major;
  for (unsigned Number : All)
    if (Major.empty() || Major.back() / 10 != Number / 10)
      Major.push_back(Number);
  if (Major.empty())
    return;
  addGPUs(C, Major.back(), /*KeepsPTX=*/true);
  addGPUs(C, C.TargetSet == "all" ? All : Major, /*KeepsPTX=*/false);
}

} // namespace

std::string toolPath(const Toolkit &Kit, StringRef Name) {
  std::string Own = (Kit.Root + "/bin/" + Name).str();
  if (sys::fs::can_execute(Own))
    return Own;
  const ErrorOr<std::string> Found = sys::findProgramByName(Name);
  return Found ? *Found : Name.str();
}

Arguments libraryFlags(const Toolkit &Kit, const Command &C) {
  std::string Folder = Kit.Root + "/lib64";
  if (!C.TargetDirectory.empty())
    Folder = Kit.Root + "/targets/" + C.TargetDirectory + "/lib";
  else if (!sys::fs::exists(Folder))
    Folder = Kit.Root + "/lib";
  return {"-L" + Folder + "/stubs", "-L" + Folder};
}

std::string clangPath() {
  const std::string Self = executablePath();
  return (sys::path::parent_path(sys::path::parent_path(Self)) +
          "/bin/clang-f16++")
      .str();
}

std::vector<unsigned> knownArchitectures(const Toolkit &Kit) {
  const std::string Help =
      outputOf({toolPath(Kit, "ptxas"), "--help"}).value_or("");
  std::set<unsigned> Numbers;
  for (StringRef Rest : drop_begin(split(Help, "'compute_")))
    if (unsigned Number = 0; !Rest.consumeInteger(10, Number))
      Numbers.insert(Number);
  return {Numbers.begin(), Numbers.end()};
}

Error resolveTargets(Command &C, const Toolkit &Kit) {
  if (C.TargetSet == "native") {
    const std::vector<unsigned> Numbers = installedGPUs(Kit);
    if (Numbers.empty() && !is_contained(C.Source, "-w"))
      WithColor::warning(errs(), "clang-f16-nvcc")
          << "'-arch=native' finds no GPU, so the default is used\n";
    addGPUs(C, Numbers, /*KeepsPTX=*/false);
  } else if (!C.TargetSet.empty()) {
    addAll(C, Kit);
  }
  if (C.Targets.empty())
    addGPUs(C, Kit.Major >= 13 ? 75 : 52, /*KeepsPTX=*/true);
  for (const Target &T : C.Targets) {
    // Without ptxas to refuse it, PTX for an old GPU would pass.
    const bool IsDropped = Kit.Major >= 13 && T.Virtual.Number < 75;
    if (IsDropped || !clang::IsNVIDIAOffloadArch(clang::StringToOffloadArch(
                         "sm_" + utostr(T.Virtual.Number))))
      return createStringError("unsupported GPU architecture 'compute_" +
                               T.Virtual.name() + "'");
  }
  return Error::success();
}

Error adoptHostCompiler(Command &C) {
  if (C.HostCompiler.empty())
    return Error::success();
  const ErrorOr<std::string> Program =
      sys::fs::is_directory(C.HostCompiler)
          ? sys::findProgramByName("g++", {C.HostCompiler})
          : sys::findProgramByName(C.HostCompiler);
  const auto Machine =
      Program ? outputOf({*Program, "-dumpmachine"}) : std::nullopt;
  const auto Library = Machine
                           ? outputOf({*Program, "-print-file-name=crtbegin.o"})
                           : std::nullopt;
  if (!Machine || !Library)
    return createStringError("'-ccbin " + C.HostCompiler +
                             "' names no compiler that runs");
  Arguments Flags;
  if (Triple(*Machine).getArch() !=
      Triple(sys::getDefaultTargetTriple()).getArch())
    Flags.push_back("--target=" + *Machine);
  if (sys::path::is_absolute(*Library))
    Flags.push_back(
        ("--gcc-install-dir=" + sys::path::parent_path(*Library)).str());
  C.Source.insert(C.Source.begin(), Flags.begin(), Flags.end());
  return Error::success();
}

} // namespace f16::nvcc
