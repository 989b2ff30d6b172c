//===- ClangFlags.cpp - Making Clang read a file as nvcc does -------------===//

#include "clang-f16/Nvcc/ClangFlags.h"
#include "clang/Basic/OffloadArch.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include <set>

using namespace llvm;

namespace f16::nvcc {
namespace {

/// The number that follows \p Marker in the file \p Path, or zero.
unsigned numberAfter(const Twine &Path, StringRef Marker) {
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  StringRef Rest = File ? (*File)->getBuffer().split(Marker).second : "";
  unsigned Number = 0;
  return Rest.consumeInteger(10, Number) ? 0 : Number;
}

bool clangKnows(const std::string &Name) {
  return clang::IsNVIDIAOffloadArch(clang::StringToOffloadArch(Name));
}

std::string clangName(const Target &T) {
  const std::string Full = "sm_" + T.Virtual.name();
  return clangKnows(Full) ? Full : "sm_" + utostr(T.Virtual.Number);
}

} // namespace

Toolkit Toolkit::at(StringRef Root) {
  const unsigned Version =
      numberAfter(Root + "/include/cuda.h", "#define CUDA_VERSION ");
  Toolkit Kit{Root.str(), Version / 1000, Version % 1000 / 10};
  // No header has the last part. Each tool has it in its banner.
  Kit.Build =
      numberAfter(Root + "/bin/fatbinary",
                  ", V" + utostr(Kit.Major) + "." + utostr(Kit.Minor) + ".");
  return Kit;
}

Arguments environmentFlags(const Command &C,
                           const std::optional<Toolkit> &Kit) {
  Arguments Flags;
  std::set<unsigned> Numbers;
  for (const Target &T : C.Targets)
    Numbers.insert(T.Virtual.Number * 10);
  // Clang would list only the architectures of one job.
  if (!Numbers.empty())
    append_values(
        Flags, "-U__CUDA_ARCH_LIST__",
        "-D__CUDA_ARCH_LIST__=" +
            join(map_range(Numbers, [](unsigned N) { return utostr(N); }),
                 ","));
  if (C.Relocatable)
    Flags.emplace_back("-D__CUDACC_RDC__");
  if (C.DebugsDevice)
    Flags.emplace_back("-D__CUDACC_DEBUG__");
  if (!Kit)
    return Flags;
  append_values(Flags, "--cuda-path=" + Kit->Root,
                "-D__CUDACC_VER_MAJOR__=" + utostr(Kit->Major),
                "-D__CUDACC_VER_MINOR__=" + utostr(Kit->Minor),
                "-D__CUDACC_VER_BUILD__=" + utostr(Kit->Build),
                "-D__CUDA_API_VER_MAJOR__=" + utostr(Kit->Major),
                "-D__CUDA_API_VER_MINOR__=" + utostr(Kit->Minor));
  return Flags;
}

std::string architectureFlag(const Target &T) {
  return "--offload-arch=" + clangName(T);
}

Arguments featureMacros(const Target &T) {
  const std::string Value = utostr(T.Virtual.Number * 10);
  Arguments Macros;
  if (T.Virtual.Suffix)
    Macros.push_back("-D__CUDA_ARCH_FAMILY_SPECIFIC__=" + Value);
  if (T.Virtual.Suffix == 'a')
    Macros.push_back("-D__CUDA_ARCH_SPECIFIC__=" + Value);
  return Macros;
}

Arguments headerFlags(const Toolkit &Kit) {
  return {"-isystem" + Kit.Root + "/include",
          "-isystem" + Kit.Root + "/include/cccl"};
}

const char *languageName(const Input &Source) {
  return Source.Kind == Input::Cuda ? "cuda"
         : Source.Kind == Input::C  ? "c"
                                    : "c++";
}

Arguments wholeCommand(const Command &C, const std::optional<Toolkit> &Kit) {
  Arguments Flags = environmentFlags(C, Kit);
  append_range(Flags, C.Source);
  append_range(Flags, C.Host);
  if (Kit)
    append_range(Flags, headerFlags(*Kit));
  if (C.Relocatable)
    Flags.emplace_back("-fgpu-rdc");
  if (any_of(C.Inputs, [](const Input &I) { return I.Kind == Input::Cuda; })) {
    for (const std::string &Flag : C.Device)
      append_values(Flags, "-Xarch_device", Flag);
    for (const Target &T : C.Targets) {
      if (T.IsFallback || !clangKnows(clangName(T)))
        continue;
      Flags.push_back(architectureFlag(T));
      for (const std::string &Macro : featureMacros(T))
        append_values(Flags, "-Xarch_" + clangName(T), Macro);
    }
  }
  for (const Input &I : C.Inputs)
    if (I.isSource())
      append_values(Flags, "-x", languageName(I), I.Text);
  return Flags;
}

} // namespace f16::nvcc
