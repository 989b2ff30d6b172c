//===- Filter.cpp - The flags that bear on what a source means ------------===//

#include "Filter.h"
#include "clang-f16/Basic/Options.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;
using namespace clang::options;
using namespace llvm;

namespace f16 {
namespace {

/// Flags that would write a file, print, run a program, load code, stop before
/// the source is read, or name an input.
constexpr ID Unwanted[] = {
    OPT_INPUT,
    OPT__DASH_DASH,
    OPT_x,
    OPT_o,
    OPT_Action_Group,
    OPT_M_Group,
    OPT_Link_Group,
    OPT_d_Group,
    OPT_g_Group,
    OPT_internal_debug_Group,
    OPT_driver_mode,
    OPT_emit_ast,
    OPT__analyze,
    OPT_emit_llvm,
    OPT_save_temps_EQ,
    OPT_save_stats_EQ,
    OPT_gen_cdb_fragment_path,
    OPT__serialize_diags,
    OPT_fplugin_EQ,
    OPT_fplugin_arg,
    OPT_fpass_plugin_EQ,
    OPT_mllvm,
    OPT_fmodules,
    OPT_fprofile_use,
    OPT_fprofile_use_EQ,
    OPT_fprofile_instr_use,
    OPT_fprofile_instr_use_EQ,
    OPT_fprofile_sample_use_EQ,
    OPT_flto_EQ,
    OPT_fdriver_only,
    OPT_v,
    OPT_H,
    OPT__HASH_HASH_HASH,
    OPT_help,
    OPT__help_hidden,
    OPT__version,
    OPT_autocomplete,
};

bool isWanted(const opt::Arg &A, bool Foreign) {
  const opt::Option &Option = A.getOption();
  if (any_of(Unwanted, [&](ID Group) { return Option.matches(Group); }) ||
      Option.getName().starts_with("print-") ||
      Option.getName().starts_with("dump"))
    return false;
  // Clang would run a program to ask for this machine's GPU.
  if (Option.matches(OPT_offload_arch_EQ) && A.containsValue("native"))
    return false;
  if (!Foreign)
    return true;
  // Clang's warnings differ from the other compiler's, and with -Werror they
  // would be errors that the build does not have.
  if (Option.matches(OPT_W_Joined))
    return is_contained({"error", "no-error"}, StringRef(A.getValue())) ||
           StringRef(A.getValue()).contains("f16");
  if (Option.matches(OPT_Wp_COMMA))
    return true;
  return !Option.matches(OPT_UNKNOWN) && !Option.hasFlag(Unsupported) &&
         !Option.matches(OPT_W_Group) && !Option.matches(OPT_pedantic_Group) &&
         !Option.matches(OPT_mtune_EQ);
}

/// Parts a list such as -fsanitize=address,f16.
void takeOurSanitizers(opt::ArgStringList &Flag,
                       std::vector<std::string> &Kept) {
  for (const char *Ours : extractOptions(Flag).flags())
    Kept.push_back((Twine("-Xclang=") + Ours).str());
}

} // namespace

SmallVector<const char *> cStrings(ArrayRef<std::string> Words) {
  return map_to_vector(Words, [](const std::string &W) { return W.c_str(); });
}

opt::InputArgList parseFlags(ArrayRef<std::string> Words,
                             std::string *Unfinished) {
  unsigned MissingIndex, MissingCount;
  opt::InputArgList Args =
      getDriverOptTable().ParseArgs(cStrings(Words), MissingIndex, MissingCount,
                                    opt::Visibility(ClangOption));
  if (MissingCount && Unfinished)
    *Unfinished = Words[MissingIndex];
  return Args;
}

std::vector<std::string> filterForDriver(const opt::ArgList &Args,
                                         bool Foreign) {
  std::vector<std::string> Kept;
  for (const opt::Arg *A : Args) {
    opt::ArgStringList Rendered;
    // As it was written: what an alias stands for may be clang-cl's flag.
    (A->getAlias() ? A->getAlias() : A)->render(Args, Rendered);
    // The driver does not know our flags, so they go round it.
    bool IsForOneSide = A->getSpelling().starts_with("-Xarch_");
    if ((Rendered.size() == 1 || IsForOneSide) &&
        Options().parse(Rendered.back()))
      Rendered.back() = Args.MakeArgString(
          IsForOneSide ? disguiseForOneSide(Rendered.back())
                       : std::string("-Xclang=") + Rendered.back());
    else if (!isWanted(*A, Foreign))
      continue;
    else if (A->getSpelling().contains("sanitize"))
      takeOurSanitizers(Rendered, Kept);
    append_range(Kept, Rendered);
  }
  return Kept;
}

std::vector<std::string> filterForDxc(const opt::ArgList &Args) {
  std::vector<std::string> Kept;
  for (const opt::Arg *A : Args) {
    const opt::Option &Option = A->getOption();
    if (Option.matches(OPT_D) || Option.matches(OPT_I))
      append_values(Kept, Option.getPrefixedName().str(), A->getValue());
    else if (Option.matches(OPT_w))
      Kept.emplace_back("-no-warnings");
    else if (std::string Flag = A->getAsString(Args);
             Option.matches(OPT_W_Group) || Options().parse(Flag))
      Kept.push_back(std::move(Flag));
  }
  return Kept;
}

} // namespace f16
