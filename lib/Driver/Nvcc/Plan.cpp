//===- Plan.cpp - The jobs of an nvcc command -----------------------------===//

#include "Plan.h"
#include "../Dependencies.h"
#include "Machine.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace f16::nvcc {
namespace {

template <typename... Lists>
Arguments joined(Arguments First, const Lists &...Rest) {
  (append_range(First, Rest), ...);
  return First;
}

std::string image(const char *Kind, Architecture Name,
                  const std::string &File) {
  return ("--image3=kind=" + Twine(Kind) + ",sm=" + Name.name() + ",file=\"" +
          File + "\"")
      .str();
}

Job removal(const std::string &Path) {
  return {{}, {}, [=] { return errorCodeToError(sys::fs::remove(Path)); }};
}

/// One source, on its way through the jobs.
struct Unit {
  const Input &Source;
  std::string Stem, Output;
  Arguments Images = {};
  /// The dependency file of each side. The host's goes first.
  Arguments Dependencies = {};
};

class Planner {
public:
  Planner(const Command &C, const Toolkit &Kit, Intermediates &Files)
      : C(C), Kit(Kit), Files(Files) {}

  Expected<std::vector<Stage>> run() {
    if (Error Failure = check())
      return Failure;
    // The linker's arguments, with an object in place of each source.
    std::vector<Input> Linked = C.Inputs;
    for (auto [I, ForLinker] : zip(C.Inputs, Linked))
      if (I.isSource())
        ForLinker = {Input::Object, addSource(I)};
    std::vector<Stage> Stages = {DeviceJobs, HostJobs};
    if (C.Goal == Phase::Library)
      Stages.push_back({archive(Linked)});
    else if (C.Goal == Phase::DeviceLink)
      linkDevice(Linked, outputOr("a_dlink.o"), Stages);
    else if (C.Goal >= Phase::Run)
      link(Linked, Stages);
    if (Error Failure = Files.takeError())
      return Failure;
    return Stages;
  }

private:
  bool needsOneTarget() const {
    return is_contained({Phase::Preprocess, Phase::PTX, Phase::Cubin}, C.Goal);
  }

  Error check() const {
    const size_t Sources = count_if(C.Inputs, std::mem_fn(&Input::isSource));
    const size_t Objects =
        count_if(C.Inputs, [](auto &I) { return I.Kind == Input::Object; });
    if (Sources + Objects == 0)
      return createStringError("no input files");
    for (const Input &I : C.Inputs) {
      if (I.Kind == Input::Object && !C.DryRun && !sys::fs::exists(I.Text))
        return createStringError("no such file: '" + I.Text + "'");
      const bool IsForDevice = C.Goal >= Phase::PTX && C.Goal <= Phase::Fatbin;
      if ((I.Kind == Input::Object && C.Goal <= Phase::Compile) ||
          (I.isSource() && I.Kind != Input::Cuda && IsForDevice))
        return createStringError("'" + I.Text + "' is not " +
                                 (IsForDevice ? "a CUDA" : "a C, C++ or CUDA") +
                                 " source; name its language with -x");
    }
    if (Sources > 1 && C.Goal <= Phase::Compile && !C.Output.empty())
      return createStringError("'-o' names one output for several sources");
    if (Sources > 1 && !C.DependencyFile.empty())
      return createStringError("'-MF' names one file for several sources");
    if (needsOneTarget() &&
        count_if(C.Targets, [](auto &T) { return !T.IsFallback; }) > 1)
      return createStringError(
          "'-E', '-ptx' and '-cubin' take one architecture");
    if (C.Goal == Phase::Cubin && C.Targets.front().Real.size() != 1)
      return createStringError(
          "'-cubin' takes one real architecture, such as sm_80");
    return Error::success();
  }

  std::string outputOr(const Twine &Default) const {
    SmallString<128> Path(C.OutputDirectory);
    sys::path::append(Path, Default);
    return C.Output.empty() ? Path.str().str() : C.Output;
  }

  std::string outputOf(const std::string &Stem) {
    switch (C.Goal) {
    case Phase::Dependencies:
    case Phase::Preprocess:
      return C.Output.empty() ? "-" : C.Output;
    case Phase::PTX:
      return outputOr(Stem + ".ptx");
    case Phase::Cubin:
      return outputOr(Stem + ".cubin");
    case Phase::Fatbin:
      return outputOr(Stem + ".fatbin");
    case Phase::Compile:
      return outputOr(Stem + ".o");
    default:
      return Files.make(Stem + ".o");
    }
  }

  /// Returns its output.
  std::string addSource(const Input &Source) {
    const std::string Stem = sys::path::stem(Source.Text).str();
    Unit U{Source, Stem, outputOf(Stem)};
    const bool IsCuda = Source.Kind == Input::Cuda;
    for (const Target &T : C.Targets)
      if (IsCuda && !(T.IsFallback && needsOneTarget()))
        DeviceJobs.push_back(compileForDevice(U, T));

    Chain &Jobs = HostJobs.emplace_back();
    std::string Fatbin;
    if (IsCuda && C.Goal >= Phase::Fatbin) {
      Fatbin =
          C.Goal == Phase::Fatbin ? U.Output : Files.make(Stem + ".fatbin");
      Jobs.push_back(pack(U, Fatbin));
    }
    if (!IsCuda || C.Goal == Phase::Dependencies || C.Goal >= Phase::Compile)
      Jobs.push_back(compileForHost(U, Fatbin));
    if (!U.Dependencies.empty())
      Jobs.push_back(mergeDependencies(U));
    return U.Output;
  }

  /// The flags that both sides of \p U share, with its path.
  Arguments clang(const Unit &U, const Arguments &ForSide) const {
    Arguments Args =
        joined({clangPath()}, compatibilityFlags(), environmentFlags(C, Kit),
               C.Source, ForSide, headerFlags(Kit));
    if (U.Source.Kind == Input::C)
      erase_if(Args, [](StringRef A) {
        return A.starts_with("-std=") && A.contains("++");
      });
    // CMake asks by this macro. Anywhere else it would make libraries use what
    // only nvcc's front end has.
    if (U.Stem == "CMakeCUDACompilerId")
      Args.emplace_back("-D__NVCC__");
    if (U.Source.Kind == Input::Cuda) {
      // It tells the static variables of one file from another's.
      const std::string Identity =
          U.Source.Text + C.Output + join(C.Source, " ");
      append_values(Args, "--no-offload-new-driver",
                    "-cuid=" + utohexstr(xxh3_64bits(Identity)));
      if (C.Relocatable)
        Args.emplace_back("-fgpu-rdc");
    }
    append_values(Args, "-x", languageName(U.Source), U.Source.Text);
    return Args;
  }

  /// The flags that make a job write \p Output, and its dependencies.
  Arguments writing(Unit &U, const char *Action, const std::string &Output,
                    bool IsHost) {
    Arguments Args;
    if (C.Goal != Phase::Dependencies)
      Args = {C.Goal == Phase::Preprocess ? "-E" : Action, "-o", Output};
    if (C.DependencyMode.empty())
      return Args;
    const std::string Part = Files.make(U.Stem + ".d");
    U.Dependencies.insert(
        IsHost ? U.Dependencies.begin() : U.Dependencies.end(), Part);
    append_values(Args, C.DependencyMode, "-MF", Part);
    if (C.AddsPhonyTargets)
      Args.emplace_back("-MP");
    if (C.DependencyTarget.empty())
      append_values(Args, "-MQ", namedOutput(U));
    else
      append_values(Args, "-MT", C.DependencyTarget);
    return Args;
  }

  /// What a rule of \p U is about.
  std::string namedOutput(const Unit &U) const {
    if (C.Goal > Phase::Preprocess && C.Goal <= Phase::Compile)
      return U.Output;
    SmallString<128> Path(C.OutputDirectory);
    sys::path::append(Path, U.Stem + ".o");
    return Path.str().str();
  }

  Job mergeDependencies(const Unit &U) const {
    SmallString<128> Path(namedOutput(U));
    sys::path::replace_extension(Path, "d");
    if (!C.DependencyFile.empty())
      Path = C.DependencyFile;
    else if (C.Goal == Phase::Dependencies)
      Path = U.Output;
    return {{}, {}, [Path, Parts = U.Dependencies, Object = U.Output, &C = C] {
              Error Failure = joinDependencyFiles(
                  to_vector_of<StringRef>(Parts), Path,
                  {C.AddsPhonyTargets, /*UsesQuotes=*/false});
              // An object without its dependencies would never be rebuilt.
              if (Failure && sys::fs::is_regular_file(Object))
                consumeError(errorCodeToError(sys::fs::remove(Object)));
              return Failure;
            }};
  }

  Chain compileForDevice(Unit &U, const Target &T) {
    const std::string Name = U.Stem + ".compute_" + T.Virtual.name();
    const std::string PTX =
        C.Goal <= Phase::PTX ? U.Output : Files.make(Name + ".ptx");
    Arguments Flags =
        joined({"--cuda-device-only", "-ff16-for-nvcc", architectureFlag(T)},
               featureMacros(T), C.Device);
    if (T.Virtual.Suffix == 'f')
      Flags.emplace_back("-ff16-gpu-family");
    Chain Jobs = {
        {joined(clang(U, Flags), writing(U, "-S", PTX, /*IsHost=*/false))}};
    if (C.Goal <= Phase::PTX)
      return Jobs;
    Arguments Ptxas = joined({toolPath(Kit, "ptxas"), "-m64"}, C.Ptxas);
    if (C.Relocatable)
      Ptxas.emplace_back("--compile-only");
    for (Architecture Real : T.Real) {
      const bool IsLast = C.Goal == Phase::Cubin;
      const std::string Cubin =
          IsLast ? U.Output
                 : Files.make(Name + ".sm_" + Real.name() + ".cubin");
      Jobs.push_back({joined(Ptxas, Arguments{"-arch=sm_" + Real.name(), PTX,
                                              "-o", Cubin}),
                      IsLast ? Cubin : ""});
      U.Images.push_back(image("elf", Real, Cubin));
    }
    if (T.KeepsPTX)
      U.Images.push_back(image("ptx", T.Virtual, PTX));
    return Jobs;
  }

  Job pack(const Unit &U, const std::string &Fatbin) const {
    Arguments Args =
        joined({toolPath(Kit, "fatbinary"), "-64", "--create=" + Fatbin},
               C.Fatbinary, U.Images);
    // For the driver, when it compiles the PTX.
    Arguments Later = C.Ptxas;
    if (C.Relocatable) {
      Args.emplace_back("--device-c");
      Later.emplace_back("--compile-only");
    }
    if (!Later.empty())
      Args.push_back("--cmdline=" + join(Later, " "));
    return {Args, C.Goal == Phase::Fatbin ? Fatbin : ""};
  }

  Job compileForHost(Unit &U, const std::string &Fatbin) {
    Arguments Flags = C.Host;
    if (U.Source.Kind == Input::Cuda)
      append_values(Flags, "--cuda-host-only",
                    architectureFlag(C.Targets.front()));
    if (!Fatbin.empty())
      append_values(Flags, "-Xclang", "-fcuda-include-gpubinary", "-Xclang",
                    Fatbin);
    return {
        joined(clang(U, Flags), writing(U, "-c", U.Output, /*IsHost=*/true))};
  }

  static Arguments texts(ArrayRef<Input> Linked, Input::KindType Last) {
    Arguments Args;
    for (const Input &I : Linked)
      if (I.Kind <= Last)
        Args.push_back(I.Text);
    return Args;
  }

  Chain archive(ArrayRef<Input> Linked) const {
    const std::string Library = outputOr("a.a");
    // It would otherwise keep the members of the old one.
    return {removal(Library),
            {joined({C.Archiver, "crs"}, C.Archive, Arguments{Library},
                    texts(Linked, Input::Object)),
             Library}};
  }

  Arguments deviceRuntime() const {
    return C.DeviceRuntime == "none" ? Arguments() : Arguments{"-lcudadevrt"};
  }

  /// Makes \p Object, which registers the relocatable code of \p Linked.
  void linkDevice(ArrayRef<Input> Linked, const std::string &Object,
                  std::vector<Stage> &Stages) {
    const std::string Stem = sys::path::stem(Object).str();
    const std::string Modules = Files.make(Stem + ".reg.c");
    const std::string Embedded = Files.make(Stem + ".fatbin.c");
    std::vector<Architecture> GPUs;
    for (const Target &T : C.Targets)
      for (Architecture Real : T.Real)
        if (!is_contained(GPUs, Real))
          GPUs.push_back(Real);
    if (GPUs.empty())
      GPUs = {C.Targets.front().Virtual};

    Arguments Pack = joined({toolPath(Kit, "fatbinary"), "-64", "-link",
                             "--embedded-fatbin=" + Embedded},
                            C.Fatbinary);
    Stage &Links = Stages.emplace_back();
    for (Architecture GPU : GPUs) {
      const std::string Cubin =
          Files.make(Stem + ".sm_" + GPU.name() + ".cubin");
      Arguments Args = joined({toolPath(Kit, "nvlink"), "-m64",
                               "--arch=sm_" + GPU.name(), "-o", Cubin},
                              C.Nvlink, texts(Linked, Input::Library),
                              libraryFlags(Kit, C), deviceRuntime());
      Chain &Jobs = Links.emplace_back();
      if (Links.size() == 1) {
        // It does not write over a file.
        Jobs.push_back(removal(Modules));
        Args.push_back("--register-link-binaries=" + Modules);
      }
      if (C.DebugsDevice)
        Args.emplace_back("-g");
      Jobs.push_back({Args});
      Pack.push_back(image("elf", GPU, Cubin));
    }
    const Arguments Stub = {"-w",
                            "-fPIC",
                            "-I.",
                            "-DFATBINFILE=\"" + Embedded + "\"",
                            "-DREGISTERLINKBINARYFILE=\"" + Modules + "\"",
                            "-D__NV_EXTRA_INITIALIZATION=",
                            "-D__NV_EXTRA_FINALIZATION=",
                            "-D__CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__",
                            "-x",
                            "c++",
                            "-c",
                            Kit.Root + "/bin/crt/link.stub",
                            "-o",
                            Object};
    Stages.push_back({{{Pack}, {joined(hostTool(), headerFlags(Kit), Stub)}}});
  }

  Arguments hostTool() const {
    return joined({clangPath(), "-Qunused-arguments"}, C.Source, C.Host);
  }

  void link(ArrayRef<Input> Linked, std::vector<Stage> &Stages) {
    const std::string Program = outputOr("a.out");
    Arguments Args = joined(hostTool(), Arguments{"-Wl,--start-group"});
    if (!C.SkipsDeviceLink) {
      Args.push_back(Files.make(sys::path::stem(Program) + "_dlink.o"));
      linkDevice(Linked, Args.back(), Stages);
    }
    Args = joined(Args, texts(Linked, Input::LinkerFlag), libraryFlags(Kit, C),
                  deviceRuntime());
    if (C.Runtime == "static")
      append_values(Args, "-lcudart_static", "-lrt", "-lpthread", "-ldl");
    else if (C.Runtime == "shared")
      Args.emplace_back("-lcudart");
    append_values(Args, "-Wl,--end-group", "-o", Program);
    Stages.push_back({{{Args}}});
    if (C.Goal == Phase::Run)
      Stages.push_back({{{joined(
          {sys::path::has_parent_path(Program) ? Program : "./" + Program},
          C.Program)}}});
  }

  const Command &C;
  const Toolkit &Kit;
  Intermediates &Files;
  Stage DeviceJobs, HostJobs;
};

} // namespace

Intermediates::~Intermediates() {
  if (!C.KeepsFiles && !C.DryRun)
    for (const std::string &Path : Paths)
      consumeError(errorCodeToError(sys::fs::remove(Path)));
}

std::string Intermediates::make(const Twine &Name) {
  // The tools take a comma or a quote in a name for part of their own syntax.
  std::string Plain = Name.str();
  std::replace_if(
      Plain.begin(), Plain.end(),
      [](char Letter) { return !isAlnum(Letter) && Letter != '.'; }, '_');
  auto [Stem, Suffix] = StringRef(Plain).split('.');
  SmallString<128> Path;
  if (C.KeepsFiles || C.DryRun) {
    sys::path::append(Path, C.KeepDirectory, Plain);
    if (is_contained(Paths, Path))
      Path = C.KeepDirectory + "/" + utostr(Paths.size()) + "-" + Plain;
  } else if (std::error_code Code = sys::fs::createTemporaryFile(
                 Stem.take_front(64), Suffix.take_back(64), Path)) {
    Failure = Code;
    return Plain;
  } else {
    sys::RemoveFileOnSignal(Path);
  }
  return Paths.emplace_back(Path);
}

Error Intermediates::takeError() const {
  return Failure ? createStringError("cannot make a temporary file: " +
                                     Failure.message())
                 : Error::success();
}

Arguments compatibilityFlags() {
  // The last two are errors in Clang, and at most warnings in nvcc.
  return {"-Qunused-arguments",
          "-Wno-unknown-warning-option",
          "-Wno-unknown-cuda-version",
          "-Wno-pass-failed",
          "-Wno-error=c++11-narrowing",
          "-Wno-missing-template-arg-list-after-template-kw"};
}

Expected<std::vector<Stage>> plan(const Command &C, const Toolkit &Kit,
                                  Intermediates &Files) {
  return Planner(C, Kit, Files).run();
}

} // namespace f16::nvcc
