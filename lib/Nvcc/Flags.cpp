//===- Flags.cpp - What each flag of nvcc does ----------------------------===//
//
// A test compares the table with `nvcc --help`.
//
//===----------------------------------------------------------------------===//

#include "Reader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace f16::nvcc {
namespace {

using Action = Flag::Action;
using R = Reader;

/// Adds \p Spelling to a list, joined to the value if there is one.
Action add(Arguments R::*List, const char *Spelling) {
  return [=](R &To, StringRef Value) {
    (To.*List).push_back((Spelling + Value).str());
  };
}

Action addWords(Arguments R::*List) {
  return [=](R &To, StringRef Value) {
    append_range(To.*List, splitWords(Value));
  };
}

Action addInput(Input::KindType Kind, const char *Spelling) {
  return [=](R &To, StringRef Value) {
    To.Inputs.push_back({Kind, (Spelling + Value).str()});
  };
}

Action set(bool R::*Field, bool Value = true) {
  return [=](R &To, StringRef) { To.*Field = Value; };
}

/// Keeps the value, which must be among \p Allowed if there are any.
Action store(std::string R::*Field,
             const std::vector<StringRef> &Allowed = {}) {
  return [=](R &To, StringRef Value) {
    if (Allowed.empty() || is_contained(Allowed, Value))
      To.*Field = Value;
    else
      To.refuse("needs one of: " + join(Allowed, ", "));
  };
}

Action storeTruth(std::string R::*Field) {
  return store(Field, {"true", "false"});
}

Action stopAt(Phase Goal) {
  return [=](R &To, StringRef) { To.Goal = std::min(To.Goal, Goal); };
}

Action listsDependencies(const char *Mode) {
  return [=](R &To, StringRef) { To.DependencyMode = Mode; };
}

Action both(const Action &First, const Action &Second) {
  return [=](R &To, StringRef Value) { First(To, Value), Second(To, Value); };
}

/// Does \p Then, with no value, if the value is \p Wanted.
Action when(const char *Wanted, const Action &Then) {
  return [=](R &To, StringRef Value) {
    if (Value == Wanted)
      Then(To, "");
  };
}

Action refuse(const char *Why) {
  return [=](R &To, StringRef) { To.refuse(Why); };
}

void ignore(R &, StringRef) {}

void addLinkerWords(R &To, StringRef Value) {
  for (const std::string &Word : splitWords(Value))
    append_values(To.Inputs, Input{Input::LinkerFlag, "-Xlinker"},
                  Input{Input::LinkerFlag, Word});
}

void setThreads(R &To, StringRef Value) {
  if (Value.getAsInteger(10, To.Threads))
    To.refuse("needs a number");
}

void setRelocatable(R &To, StringRef Value) {
  if (!is_contained({"true", "false"}, Value))
    To.refuse("needs one of: true, false");
  To.Relocatable = Value == "true";
}

void setMachine(R &To, StringRef Value) {
  if (Value != "64")
    To.refuse("needs 64");
}

void setDefaultStream(R &To, StringRef Value) {
  if (Value == "per-thread")
    append_values(To.Source, "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1",
                  "-fgpu-default-stream=per-thread");
  else if (!is_contained({"legacy", "null"}, Value))
    To.refuse("needs one of: legacy, null, per-thread");
}

/// Calls across sides are always errors in Clang.
void makeError(R &To, StringRef Kind) {
  if (Kind == "all-warnings") {
    To.Source.emplace_back("-Werror");
    To.Ptxas.emplace_back("--warning-as-error");
  } else if (is_contained({"default-stream-launch", "missing-launch-bounds",
                           "ext-lambda-captures-this"},
                          Kind)) {
    To.refuse("asks for a warning that Clang lacks");
  } else if (Kind != "cross-execution-space-call") {
    To.Source.push_back(("-Werror=" + Kind).str());
  }
}

/// Most builds use this only to quieten nvcc's front end.
void addFrontEndFlags(R &To, StringRef Value) {
  if (Value.starts_with("-") && !Value.contains("diag_") &&
      !Value.contains("display_error_number") && Value != "-w")
    To.refuse("is for nvcc's own front end");
}

std::vector<Flag> makeFlags() {
  constexpr auto None = Flag::None, One = Flag::One, List = Flag::List;
  const Action NotHere = refuse("is not supported");
  const Action NeedsNVVM = refuse("needs NVIDIA's own compiler, NVVM");
  const Action NoWarning = refuse("asks for a warning that Clang lacks");
  const Action Lambdas = add(&R::Source, "-D__F16_EXTENDED_LAMBDA__");
  // clang-format off
  return {
      // Phases.
      {"help", "h", None, stopAt(Phase::Help)},
      {"version", "V", None, stopAt(Phase::Version)},
      {"list-gpu-arch", "arch-ls", None, stopAt(Phase::ListVirtual)},
      {"list-gpu-code", "code-ls", None, stopAt(Phase::ListReal)},
      {"generate-dependencies", "M", None, both(stopAt(Phase::Dependencies), listsDependencies("-M"))},
      {"generate-nonsystem-dependencies", "MM", None, both(stopAt(Phase::Dependencies), listsDependencies("-MM"))},
      {"preprocess", "E", None, stopAt(Phase::Preprocess)},
      {"ptx", "ptx", None, stopAt(Phase::PTX)},
      {"cubin", "cubin", None, stopAt(Phase::Cubin)},
      {"fatbin", "fatbin", None, stopAt(Phase::Fatbin)},
      {"compile", "c", None, stopAt(Phase::Compile)},
      {"device-c", "dc", None, both(stopAt(Phase::Compile), set(&R::Relocatable))},
      {"device-w", "dw", None, both(stopAt(Phase::Compile), set(&R::Relocatable, false))},
      {"device-link", "dlink", None, set(&R::WantsDeviceLink)},
      {"lib", "lib", None, stopAt(Phase::Library)},
      {"run", "run", None, stopAt(Phase::Run)},
      {"link", "link", None, stopAt(Phase::Link)},

      // Files.
      {"output-file", "o", One, store(&R::Output)},
      {"output-directory", "odir", One, store(&R::OutputDirectory)},
      {"x", "x", One, store(&R::Language, {"cu", "cuda", "c", "c++", "none"})},
      {"options-file", "optf", List, nullptr},
      {"generate-dependencies-with-compile", "MD", None, listsDependencies("-MD")},
      {"generate-nonsystem-dependencies-with-compile", "MMD", None, listsDependencies("-MMD")},
      {"dependency-output", "MF", One, store(&R::DependencyFile)},
      {"dependency-target-name", "MT", One, store(&R::DependencyTarget)},
      {"generate-dependency-targets", "MP", None, set(&R::AddsPhonyTargets)},
      {"keep", "keep", None, set(&R::KeepsFiles)},
      {"save-temps", "save-temps", None, set(&R::KeepsFiles)},
      {"keep-dir", "keep-dir", One, store(&R::KeepDirectory)},

      // What the source means.
      {"pre-include", "include", List, add(&R::Source, "-include")},
      {"define-macro", "D", List, add(&R::Source, "-D")},
      {"undefine-macro", "U", List, add(&R::Source, "-U")},
      {"include-path", "I", List, add(&R::Source, "-I")},
      {"system-include", "isystem", List, add(&R::Source, "-isystem")},
      {"std", "std", One, add(&R::Source, "-std=")},
      {"no-exceptions", "noeh", None, add(&R::Source, "-fno-exceptions")},
      {"ftemplate-depth", "ftemplate-depth", One, add(&R::Source, "-ftemplate-depth=")},
      {"expt-relaxed-constexpr", "expt-relaxed-constexpr", None, add(&R::Source, "-D__CUDACC_RELAXED_CONSTEXPR__")},
      {"extended-lambda", "extended-lambda", None, Lambdas},
      {"expt-extended-lambda", "expt-extended-lambda", None, Lambdas},
      {"default-stream", "default-stream", One, setDefaultStream},
      {"machine", "m", One, setMachine},
      {"m64", "m64", None, ignore},

      // The host.
      {"compiler-options", "Xcompiler", List, addWords(&R::HostWords)},
      {"forward-unknown-to-host-compiler", "forward-unknown-to-host-compiler", None, set(&R::Forwards)},
      {"forward-unknown-opts", "forward-unknown-opts", None, set(&R::Forwards)},
      {"compiler-bindir", "ccbin", One, store(&R::HostCompiler)},
      {"optimize", "O", One, add(&R::Host, "-O")},
      {"debug", "g", None, add(&R::Host, "-g")},
      {"profile", "pg", None, add(&R::Host, "-pg")},

      // The device.
      {"gpu-architecture", "arch", One, store(&R::Arch)},
      {"gpu-code", "code", List, add(&R::Codes, "")},
      {"generate-code", "gencode", One, addGeneratedCode},
      {"relocatable-device-code", "rdc", One, setRelocatable},
      {"device-debug", "G", None, set(&R::DebugsDevice)},
      {"dopt", "dopt", One, when("on", set(&R::OptimisesDebugging))},
      {"generate-line-info", "lineinfo", None, set(&R::HasLineInfo)},
      {"use_fast_math", "use_fast_math", None, set(&R::FastMath)},
      {"ftz", "ftz", One, storeTruth(&R::Flushes)},
      {"prec-div", "prec-div", One, storeTruth(&R::ExactDivision)},
      {"prec-sqrt", "prec-sqrt", One, storeTruth(&R::ExactRoot)},
      {"fmad", "fmad", One, storeTruth(&R::Fuses)},
      {"ptxas-options", "Xptxas", List, addWords(&R::Ptxas)},
      {"maxrregcount", "maxrregcount", One, add(&R::Ptxas, "--maxrregcount=")},
      {"entries", "e", List, add(&R::Ptxas, "--entry=")},
      {"resource-usage", "res-usage", None, both(add(&R::Ptxas, "-v"), add(&R::Nvlink, "-v"))},
      {"extensible-whole-program", "ewp", None, add(&R::Ptxas, "--extensible-whole-program")},
      {"device-stack-protector", "device-stack-protector", One, add(&R::Ptxas, "--device-stack-protector=")},
      {"fatbin-options", "Xfatbin", List, addWords(&R::Fatbinary)},
      {"compress-mode", "compress-mode", One, add(&R::Fatbinary, "--compress-mode=")},
      {"no-compress", "no-compress", None, add(&R::Fatbinary, "--compress=false")},

      // Linking.
      {"library", "l", List, addInput(Input::Library, "-l")},
      {"library-path", "L", List, addInput(Input::Library, "-L")},
      {"shared", "shared", None, addInput(Input::LinkerFlag, "-shared")},
      {"linker-options", "Xlinker", List, addLinkerWords},
      {"nvlink-options", "Xnvlink", List, addWords(&R::Nvlink)},
      {"archive-options", "Xarchive", List, addWords(&R::Archive)},
      {"archiver-binary", "arbin", One, store(&R::Archiver)},
      {"cudart", "cudart", One, store(&R::Runtime, {"static", "shared", "none"})},
      {"cudadevrt", "cudadevrt", One, store(&R::DeviceRuntime, {"static", "none"})},
      {"no-device-link", "nodlink", None, set(&R::SkipsDeviceLink)},
      {"target-directory", "target-dir", One, store(&R::TargetDirectory)},
      {"run-args", "run-args", List, addWords(&R::Program)},

      // Messages.
      {"verbose", "v", None, set(&R::Verbose)},
      {"dryrun", "dryrun", None, set(&R::DryRun)},
      {"threads", "t", One, setThreads},
      {"disable-warnings", "w", None, both(add(&R::Source, "-w"), add(&R::Ptxas, "-w"))},
      {"Werror", "Werror", List, makeError},
      {"Wreorder", "Wreorder", None, add(&R::Source, "-Wreorder")},
      {"Wno-deprecated-declarations", "Wno-deprecated-declarations", None, add(&R::Source, "-Wno-deprecated-declarations")},
      {"ftemplate-backtrace-limit", "ftemplate-backtrace-limit", One, add(&R::Source, "-ftemplate-backtrace-limit=")},
      {"cudafe-options", "Xcudafe", List, addFrontEndFlags},

      // These are about nvcc's own messages and speed, or only allow something.
      {"diag-suppress", "diag-suppress", List, ignore},
      {"diag-warn", "diag-warn", List, ignore},
      {"display-error-number", "err-no", None, ignore},
      {"no-display-error-number", "no-err-no", None, ignore},
      {"brief-diagnostics", "brief-diag", One, ignore},
      {"Wno-deprecated-gpu-targets", "Wno-deprecated-gpu-targets", None, ignore},
      {"allow-unsupported-compiler", "allow-unsupported-compiler", None, ignore},
      {"forward-unknown-to-host-linker", "forward-unknown-to-host-linker", None, ignore},
      {"objdir-as-tempdir", "objtemp", None, ignore},
      {"split-compile", "split-compile", One, ignore},
      {"split-compile-extended", "split-compile-extended", One, ignore},
      {"jobserver", "jobserver", None, ignore},
      {"Ofast-compile", "Ofc", One, ignore},
      {"extra-device-vectorization", "extra-device-vectorization", None, ignore},
      {"jump-table-density", "jtd", One, ignore},
      {"restrict", "restrict", None, ignore},
      {"frandom-seed", "frandom-seed", One, ignore},
      {"no-host-device-initializer-list", "nohdinitlist", None, ignore},
      {"no-host-device-move-forward", "nohdmoveforward", None, ignore},
      {"static-global-template-stub", "static-global-template-stub", One, ignore},
      {"device-entity-has-hidden-visibility", "device-entity-has-hidden-visibility", One, ignore},
      // Clang keeps them anyway.
      {"keep-device-functions", "keep-device-functions", None, ignore},

      // Refused.
      {"cuda", "cuda", None, NotHere},
      {"optix-ir", "optix-ir", None, NeedsNVVM},
      {"ltoir", "ltoir", None, NeedsNVVM},
      {"dlink-time-opt", "dlto", None, NeedsNVVM},
      {"lto", "lto", None, NeedsNVVM},
      {"gen-opt-lto", "gen-opt-lto", None, NeedsNVVM},
      {"cicc-options", "Xcicc", List, NeedsNVVM},
      {"nvvm-options", "Xnvvm", List, NeedsNVVM},
      {"optimization-info", "opt-info", List, NeedsNVVM},
      {"source-in-ptx", "src-in-ptx", None, NeedsNVVM},
      {"relocatable-ptx", "reloc-ptx", None, NeedsNVVM},
      {"sanitize", "sanitize", One, NeedsNVVM},
      {"fdevice-syntax-only", "fdevice-syntax-only", None, NotHere},
      {"fdevice-time-trace", "fdevice-time-trace", One, NotHere},
      {"Wdefault-stream-launch", "Wdefault-stream-launch", None, NoWarning},
      {"Wmissing-launch-bounds", "Wmissing-launch-bounds", None, NoWarning},
      {"Wext-lambda-captures-this", "Wext-lambda-captures-this", None, NoWarning},
      {"diag-error", "diag-error", List, NoWarning},
      {"libdevice-directory", "ldir", One, NotHere},
      {"dont-use-profile", "noprof", None, NotHere},
      {"clean-targets", "clean", None, NotHere},
      {"time", "time", One, NotHere},
      {"compile-as-tools-patch", "astoolspatch", None, NotHere},
      {"host-linker-script", "hls", One, NotHere},
      {"augment-host-linker-script", "aug-hls", None, NotHere},
      {"relocatable-link", "r", None, NotHere},
      {"no-align-double", "no-align-double", None, NotHere},
      {"qpp-config", "qpp-config", One, NotHere},
      {"use-local-env", "use-local-env", None, NotHere},
      {"force-cl-env-setup", "force-cl-env-setup", None, NotHere},
      {"input-drive-prefix", "idp", One, NotHere},
      {"dependency-drive-prefix", "ddp", One, NotHere},
      {"drive-prefix", "dp", One, NotHere},
  };
  // clang-format on
}

} // namespace

Arguments splitWords(StringRef Text) {
  BumpPtrAllocator Allocator;
  StringSaver Saver(Allocator);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Text, Saver, Words);
  return {Words.begin(), Words.end()};
}

ArrayRef<Flag> flags() {
  static const std::vector<Flag> All = makeFlags();
  return All;
}

} // namespace f16::nvcc
