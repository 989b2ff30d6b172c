//===- Predefined.cpp - Macros and builtin functions ----------------------===//

#include "clang-f16/Basic/ClangInternals.h"
#include "clang-f16/Sema/Language.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace f16 {

void defineTypeMacros(Preprocessor &PP, const Options &Opts) {
  constexpr llvm::StringLiteral BFloat16Macros =
      "#define __BFLT16_DECIMAL_DIG__ 4\n"
      "#define __BFLT16_DENORM_MIN__ 9.18354961579912115601e-41BF16\n"
      "#define __BFLT16_DIG__ 2\n"
      "#define __BFLT16_EPSILON__ 7.8125e-3BF16\n"
      "#define __BFLT16_HAS_DENORM__ 1\n"
      "#define __BFLT16_HAS_INFINITY__ 1\n"
      "#define __BFLT16_HAS_QUIET_NAN__ 1\n"
      "#define __BFLT16_MANT_DIG__ 8\n"
      "#define __BFLT16_MAX_10_EXP__ 38\n"
      "#define __BFLT16_MAX_EXP__ 128\n"
      "#define __BFLT16_MAX__ 3.38953138925153547590e+38BF16\n"
      "#define __BFLT16_MIN_10_EXP__ (-37)\n"
      "#define __BFLT16_MIN_EXP__ (-125)\n"
      "#define __BFLT16_MIN__ 1.17549435082228750797e-38BF16\n"
      "#define __BFLT16_NORM_MAX__ 3.38953138925153547590e+38BF16\n";
  // Ahead of -D, -U and -include. Any earlier would change the line markers in
  // -E output.
  constexpr llvm::StringLiteral Marker = "# 1 \"<command line>\" 1\n";

  auto EitherSideHas = [&](bool (TargetInfo::*Has)() const) {
    const TargetInfo *Aux = PP.getAuxTargetInfo();
    return (PP.getTargetInfo().*Has)() ||
           (PP.getLangOpts().CUDA && Aux && (Aux->*Has)());
  };
  const bool IsStandard = Opts.StdFloat && PP.getLangOpts().CPlusPlus23;
  std::string Macros;
  if (EitherSideHas(&TargetInfo::hasFloat16Type)) {
    // <float.h> expects this one, which Clang forgets.
    Macros += "#define __FLT16_TRUE_MIN__ 5.9604644775390625e-8F16\n";
    Macros += IsStandard ? "#define __STDCPP_FLOAT16_T__ 1\n" : "";
  }
  if (EitherSideHas(&TargetInfo::hasBFloat16Type)) {
    Macros += BFloat16Macros;
    Macros += IsStandard ? "#define __STDCPP_BFLOAT16_T__ 1\n" : "";
  }

  std::string Text = PP.getPredefines();
  size_t Position = Text.find(Marker);
  if (Position != std::string::npos && PP.getPreprocessorOpts().UsePredefines)
    PP.setPredefines(Text.insert(Position + Marker.size(), Macros));
}

void mendBuiltins(Preprocessor &PP, const Options &Opts) {
  // Clang declares these on __fp16. That promotes the arithmetic around a call
  // to float, and on some targets it is an integer, which no intrinsic takes.
  bool UseFloat16 =
      Opts.Portable || (PP.getTargetInfo().useFP16ConversionIntrinsics() &&
                        !PP.getLangOpts().NativeHalfType);
  internals::editBuiltins(
      PP, "f16", [&](unsigned ID, std::string &Type, std::string &Attributes) {
        bool IsSinCos = ID == Builtin::BI__builtin_sincosf16;
        if (UseFloat16 || IsSinCos)
          llvm::replace(Type, 'h', 'x');
        if (!Opts.Lowering)
          return;
        // Only a "const" builtin becomes an intrinsic under -fmath-errno. The
        // others call expf16 and the like, which no C library has.
        llvm::replace(Attributes, 'e', 'c');
        if (IsSinCos)
          Attributes += 'c';
      });
}

} // namespace f16
