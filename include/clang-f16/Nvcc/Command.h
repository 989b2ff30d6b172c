//===- Command.h - nvcc's command line, read once ---------------*- C++ -*-===//
//
//   arguments --parse--> Command --+--> the jobs of clang-f16-nvcc
//                                  +--> one Clang command, for check
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_NVCC_COMMAND_H
#define CLANG_F16_NVCC_COMMAND_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace f16::nvcc {

using Arguments = std::vector<std::string>;

/// The 90a of sm_90a or compute_90a.
struct Architecture {
  unsigned Number = 0;
  /// 'a' for the features of this GPU alone, 'f' for those of its family.
  char Suffix = 0;

  std::string name() const;
  bool operator==(const Architecture &Other) const {
    return Number == Other.Number && Suffix == Other.Suffix;
  }
};

/// One reading of the source for a GPU, and what is made of its PTX.
struct Target {
  Architecture Virtual;
  std::vector<Architecture> Real = {};
  bool KeepsPTX = false;
  /// It is only the portable PTX that comes with an -arch such as sm_90a.
  bool IsFallback = false;
};

/// Where the command stops. Of two that it names, the earlier holds.
enum class Phase {
  Help,
  Version,
  ListVirtual,
  ListReal,
  Dependencies,
  Preprocess,
  PTX,
  Cubin,
  Fatbin,
  Compile,
  DeviceLink,
  Library,
  Run,
  Link,
};

/// These keep their order for the linker.
struct Input {
  enum KindType { Cuda, C, CXX, Object, Library, LinkerFlag };
  KindType Kind;
  std::string Text; ///< A path, or a flag such as -lm.

  bool isSource() const { return Kind <= CXX; }
};

struct Command {
  Phase Goal = Phase::Link;
  std::vector<Input> Inputs;
  std::string Output, OutputDirectory;

  std::vector<Target> Targets;
  /// "native", "all" or "all-major", which only the machine can answer.
  std::string TargetSet;

  /// Clang's flags for both sides, and for one.
  Arguments Source, Host, Device;
  /// The flags for each other tool.
  Arguments Ptxas, Nvlink, Fatbinary, Archive, Program;

  /// "-MD" or "-MMD", or for Phase::Dependencies "-M" or "-MM".
  std::string DependencyMode;
  std::string DependencyFile, DependencyTarget;
  bool AddsPhonyTargets = false;

  std::string CudaPath, TargetDirectory, HostCompiler, Archiver = "ar";
  std::string Runtime = "static", DeviceRuntime = "static";
  bool Relocatable = false, SkipsDeviceLink = false, DebugsDevice = false;
  bool Verbose = false, DryRun = false, KeepsFiles = false;
  std::string KeepDirectory = ".";
  unsigned Threads = 1; ///< Zero for one on each processor.

  /// It has a flag such as -S or --cuda-device-only, and so asks for one of
  /// Clang's phases.
  bool IsForClang = false;
  /// A message for each flag that a build could not honour. They do not change
  /// what the source means.
  std::vector<std::string> Refusals;
};

/// Reads the arguments after the program's name. What is not one of nvcc's
/// flags is Clang's. Options files are relative to \p Directory.
llvm::Expected<Command> parse(llvm::ArrayRef<std::string> Args,
                              llvm::StringRef Directory);

/// Splits \p Text as the shell would to which nvcc hands a tool's flags.
Arguments splitWords(llvm::StringRef Text);

} // namespace f16::nvcc

#endif
