//===- Parse.cpp - From arguments to a Command ----------------------------===//

#include "Reader.h"
#include "clang-f16/Basic/ResponseFiles.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/Path.h"

using namespace clang::options;
using namespace llvm;

namespace f16::nvcc {
namespace {

/// More than any build has, and an end to a file that names itself.
constexpr unsigned MaxOptionsFiles = 64;

/// The flag that \p Arg spells, or null, and the value that is part of \p Arg.
std::pair<const Flag *, std::optional<StringRef>> match(StringRef Arg) {
  const bool IsLong = Arg.consume_front("--");
  if (!IsLong && !Arg.consume_front("-"))
    return {};
  auto [Name, Value] = Arg.split('=');
  for (const Flag &F : flags())
    if (Name == (IsLong ? F.Long : F.Short))
      return {&F, Arg.contains('=') ? std::optional(Value) : std::nullopt};
  // A one-letter flag may be joined to its value, as in -O3. With other letters
  // than these it is Clang's, such as -mavx2.
  if (!IsLong && Arg.size() > 1 &&
      (StringRef("DUILlOox").contains(Arg[0]) ||
       (Arg[0] == 't' && isDigit(Arg[1]))))
    for (const Flag &F : flags())
      if (F.Short == Arg.take_front())
        return {&F, Arg.drop_front()};
  return {};
}

/// Splits \p Text at each comma that is neither quoted nor escaped.
Arguments splitList(StringRef Text) {
  Arguments Items(1);
  bool Quoted = false;
  for (size_t I = 0; I < Text.size(); ++I) {
    Quoted ^= Text[I] == '"';
    if (Text.substr(I).starts_with("\\,"))
      Items.back() += Text[++I];
    else if (Text[I] == ',' && !Quoted)
      Items.emplace_back();
    else
      Items.back() += Text[I];
  }
  return Items;
}

/// One of Clang's arguments, with its values.
struct ClangArgument {
  opt::Option Option;
  Arguments Words, Values;

  bool is(ArrayRef<ID> Any) const {
    return any_of(Any, [&](ID Group) { return Option.matches(Group); });
  }
};

/// Reads the one that \p Args begins with.
Expected<ClangArgument> readClangArgument(ArrayRef<std::string> Args) {
  // No flag has more values. An empty argument would be skipped.
  auto Ahead = map_to_vector(Args.take_front(4),
                             [](const std::string &A) { return A.c_str(); });
  const opt::InputArgList List(Ahead.begin(), Ahead.end());
  unsigned Taken = 0;
  const std::unique_ptr<opt::Arg> A = clang::getDriverOptTable().ParseOneArg(
      List, Taken, opt::Visibility(ClangOption));
  if (!A)
    return createStringError("the flag '" + Args.front() + "' has no value");
  return ClangArgument{A->getOption(),
                       Args.take_front(Taken).vec(),
                       {A->getValues().begin(), A->getValues().end()}};
}

/// Whether the device needs a flag that was meant for the host's compiler: it
/// changes what the source means, or is one that only Clang has.
bool concernsDevice(const ClangArgument &A) {
  const StringRef Text = A.Words.front();
  return Text.contains("f16") || Text.starts_with("-Wno-") ||
         A.is({OPT_Preprocessor_Group,
               OPT_I_Group,
               OPT_clang_i_Group,
               OPT_Wp_COMMA,
               OPT_m_Group,
               OPT_offload_Group,
               OPT_R_Group,
               OPT_Xclang,
               OPT_mllvm,
               OPT_Xarch_device,
               OPT_Xarch__,
               OPT_std_EQ,
               OPT_stdlib_EQ,
               OPT__sysroot_EQ,
               OPT_target,
               OPT_gcc_toolchain,
               OPT_gcc_install_dir_EQ,
               OPT_fsanitize_recover_EQ,
               OPT_fno_sanitize_recover_EQ,
               OPT_fsanitize_trap_EQ,
               OPT_fno_sanitize_trap_EQ,
               OPT_fsanitize_ignorelist_EQ,
               OPT_pthread,
               OPT_fopenmp,
               OPT_fopenmp_EQ,
               OPT_fsigned_char,
               OPT_funsigned_char,
               OPT_fshort_enums,
               OPT_fshort_wchar,
               OPT_fpack_struct,
               OPT_fpack_struct_EQ,
               OPT_fexceptions,
               OPT_fno_exceptions,
               OPT_frtti,
               OPT_fno_rtti,
               OPT_fms_extensions,
               OPT_fchar8__t,
               OPT_fno_char8__t,
               OPT_fpermissive,
               OPT_fno_strict_aliasing,
               OPT_fconstexpr_depth_EQ,
               OPT_fconstexpr_steps_EQ,
               OPT_ftemplate_depth_EQ,
               OPT_w,
               OPT_fcolor_diagnostics,
               OPT_fno_color_diagnostics,
               OPT_fdiagnostics_color_EQ,
               OPT_ffile_prefix_map_EQ});
}

void addForHost(const ClangArgument &A, Arguments &Source, Arguments &Host) {
  append_range(concernsDevice(A) ? Source : Host, A.Words);
  // The host's flags come last, and an earlier -Wall must not undo this one.
  if (concernsDevice(A) && A.is(OPT_W_Group))
    append_range(Host, A.Words);
}

Input::KindType kindOf(StringRef Path, StringRef Language) {
  const StringRef Extension = sys::path::extension(Path);
  if (is_contained({".o", ".obj", ".a", ".so", ".lo"}, Extension))
    return Input::Object;
  return StringSwitch<Input::KindType>(Language.empty() || Language == "none"
                                           ? Extension.substr(1)
                                           : Language)
      .Cases({"cu", "cuda"}, Input::Cuda)
      .Case("c", Input::C)
      .Cases({"c++", "cc", "cpp", "cxx", "C"}, Input::CXX)
      .Default(Input::Object);
}

class Parser {
public:
  Parser(ArrayRef<std::string> Args, StringRef Directory)
      : Directory(Directory), IsInClangsWords(any_of(Args, [](StringRef Arg) {
          return Arg.starts_with("--cuda-gpu-arch") ||
                 Arg.starts_with("--offload-arch");
        })) {}

  Error read(ArrayRef<std::string> Args) {
    while (!Args.empty()) {
      auto [F, Value] = match(Args.front());
      if (Error Failure = F && !isClangsWerror(Args) ? readFlag(*F, Value, Args)
                                                     : readForClang(Args))
        return Failure;
    }
    return Error::success();
  }

  Expected<Command> finish() {
    if (Error Failure = sortHostWords())
      return Failure;
    for (const ClangArgument &A : Direct)
      if (R.Forwards || A.is({OPT_O_Group, OPT_g_Group}))
        addForHost(A, R.Source, R.Host);
      else
        append_range(R.Source, A.Words);
    for (Input &I : R.Inputs)
      if (I.Kind == Input::Object)
        I.Kind = kindOf(I.Text, R.Language);
    finishTargets(R);
    for (Target &T : R.Targets)
      T.KeepsPTX &= !is_contained(WithoutPTX, "all") &&
                    !is_contained(WithoutPTX, "sm_" + T.Virtual.name());
    if (R.WantsDeviceLink && R.Goal >= Phase::Compile)
      R.Goal = Phase::DeviceLink;
    else if (R.WantsDeviceLink && R.Goal >= Phase::Dependencies)
      R.Refusals.emplace_back("'-dlink' makes only an object file");
    addArithmeticFlags();
    addDebuggingFlags();
    return std::move(static_cast<Command &>(R));
  }

private:
  /// Alone, it needs none of nvcc's kinds of warning after it.
  static bool isClangsWerror(ArrayRef<std::string> Args) {
    auto IsKind = [](StringRef Next) {
      return !Next.starts_with("-") && !Next.contains('.');
    };
    return Args.front() == "-Werror" && (Args.size() == 1 || !IsKind(Args[1]));
  }

  Error readFlag(const Flag &F, std::optional<StringRef> Value,
                 ArrayRef<std::string> &Args) {
    R.Spelling = Args.consume_front();
    if (F.Arity == Flag::None) {
      F.Apply(R, "");
      return Error::success();
    }
    if (!Value && Args.empty())
      return createStringError("nvcc's flag '" + R.Spelling + "' has no value");
    if (!Value) {
      Value = Args.consume_front();
      R.Spelling += " " + Value->str();
    }
    // A command that was written for Clang does not escape the commas of -D.
    const bool Splits =
        F.Arity == Flag::List && !(IsInClangsWords && F.Short.size() == 1);
    for (const std::string &Item :
         Splits ? splitList(*Value) : Arguments{Value->str()}) {
      if (Item.empty())
        continue;
      if (F.Apply)
        F.Apply(R, Item);
      else if (Error Failure = readFile(Item))
        return Failure;
    }
    return Error::success();
  }

  Error readFile(StringRef Path) {
    if (++FilesRead > MaxOptionsFiles)
      return createStringError("the command reads more than %u options files",
                               MaxOptionsFiles);
    auto Args = expandResponseFiles({("@" + Path).str()}, Directory);
    return Args ? read(*Args) : Args.takeError();
  }

  Error readForClang(ArrayRef<std::string> &Args) {
    if (!StringRef(Args.front()).starts_with("-") || Args.front() == "-") {
      if (const std::string &Path = Args.consume_front(); !Path.empty())
        R.Inputs.push_back({Input::Object, Path});
      return Error::success();
    }
    Expected<ClangArgument> A = readClangArgument(Args);
    if (!A)
      return A.takeError();
    Args = Args.drop_front(A->Words.size());
    R.Spelling = join(A->Words, " ");
    if (!isOurBusiness(*A))
      Direct.push_back(std::move(*A));
    return Error::success();
  }

  /// Applies those of Clang's flags that decide which jobs there are.
  bool isOurBusiness(const ClangArgument &A) {
    if (A.is(OPT_offload_arch_EQ)) {
      for (const std::string &Name : A.Values)
        addOffloadTarget(R, Name);
    } else if (A.is(OPT_no_cuda_include_ptx_EQ)) {
      append_range(WithoutPTX, A.Values);
    } else if (A.is(OPT_cuda_path_EQ)) {
      R.CudaPath = A.Values.front();
    } else if (A.is({OPT_fgpu_rdc, OPT_fno_gpu_rdc})) {
      R.Relocatable = A.is(OPT_fgpu_rdc);
    } else if (A.is({OPT_Xcuda_ptxas, OPT_Xcuda_fatbinary})) {
      append_range(A.is(OPT_Xcuda_ptxas) ? R.Ptxas : R.Fatbinary, A.Values);
    } else if (A.is(OPT_Wl_COMMA)) {
      R.Inputs.push_back({Input::LinkerFlag, A.Words.front()});
    } else {
      R.IsForClang |=
          A.is({OPT_Action_Group, OPT_emit_llvm, OPT_offload_device_only,
                OPT_offload_host_only, OPT__HASH_HASH_HASH}) ||
          A.Option.getName().starts_with("print-") ||
          A.Option.getName().starts_with("dump");
      return false;
    }
    return true;
  }

  /// They come first, so that nvcc's own -O and -std win.
  Error sortHostWords() {
    Arguments Source, Host;
    for (ArrayRef<std::string> Words = R.HostWords; !Words.empty();) {
      Expected<ClangArgument> A = readClangArgument(Words);
      if (!A)
        return A.takeError();
      Words = Words.drop_front(A->Words.size());
      addForHost(*A, Source, Host);
    }
    R.Source.insert(R.Source.begin(), Source.begin(), Source.end());
    R.Host.insert(R.Host.begin(), Host.begin(), Host.end());
    return Error::success();
  }

  void addArithmeticFlags() {
    auto Holds = [](StringRef Setting, bool Default) {
      return Setting.empty() ? Default : Setting == "true";
    };
    const bool ExactDivision = Holds(R.ExactDivision, !R.FastMath);
    const bool ExactRoot = Holds(R.ExactRoot, !R.FastMath);
    if (R.FastMath) {
      R.Device.emplace_back("-fgpu-approx-transcendentals");
      // That flag leaves these of libdevice's functions, and nvcc does not.
      for (StringRef Name :
           {"expf", "exp10f", "log10f", "powf", "tanf", "tanhf"})
        R.Device.push_back(("-D__nv_" + Name + "=__nv_fast_" + Name).str());
    }
    if (Holds(R.Flushes, R.FastMath))
      R.Device.emplace_back("-fgpu-flush-denormals-to-zero");
    // The first keeps the whole range of a divisor, and the second does not.
    if (!ExactDivision)
      R.Device.emplace_back(R.FastMath ? "-mllvm=-nvptx-prec-divf32=0"
                                       : "-mllvm=-nvptx-prec-divf32=1");
    // By itself Clang gives sqrtf the approximate instruction.
    R.Device.emplace_back(ExactRoot
                              ? "-mllvm=-nvvm-reflect-add=__CUDA_PREC_SQRT=1"
                              : "-mllvm=-nvptx-prec-sqrtf32=0");
    if (!Holds(R.Fuses, true)) {
      R.Device.emplace_back("-ffp-contract=off");
      R.Ptxas.emplace_back("--fmad=false");
    }
  }

  void addDebuggingFlags() {
    if (R.DebugsDevice && !R.OptimisesDebugging) {
      append_values(R.Device, "-O0", "-g");
      append_values(R.Ptxas, "-g", "--dont-merge-basicblocks",
                    "--return-at-end");
      R.Fatbinary.emplace_back("-g");
      return;
    }
    // nvcc also unrolls a long loop that has a break, which keeps the arrays
    // that it indexes in registers.
    append_values(R.Device, "-O3", "-mllvm=-unroll-max-upperbound=128");
    if (R.HasLineInfo || R.DebugsDevice) {
      R.Device.emplace_back("-gline-directives-only");
      R.Ptxas.emplace_back("--generate-line-info");
    }
  }

  Reader R;
  StringRef Directory;
  bool IsInClangsWords;
  std::vector<ClangArgument> Direct;
  Arguments WithoutPTX;
  unsigned FilesRead = 0;
};

} // namespace

Expected<Command> parse(ArrayRef<std::string> Args, StringRef Directory) {
  Parser P(Args, Directory);
  if (Error Failure = P.read(Args))
    return Failure;
  return P.finish();
}

} // namespace f16::nvcc
