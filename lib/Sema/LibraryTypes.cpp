//===- LibraryTypes.cpp - Other libraries' 16-bit floats ------------------===//

#include "clang-f16/Sema/LibraryTypes.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/Sema.h"

using namespace clang;
using llvm::APFloat;

namespace f16 {
namespace {

constexpr APFloat::Semantics Half = APFloat::S_IEEEhalf;
constexpr APFloat::Semantics BFloat = APFloat::S_BFloat;

struct Entry {
  llvm::StringLiteral Name;
  APFloat::Semantics Format;
  unsigned Lanes = 1;
};

/// A name's first part is the outermost namespace, which may have a version
/// after an underscore. Namespaces within it do not count.
constexpr Entry Types[] = {
    {"__half", Half},
    {"__half2", Half, 2},
    {"__nv_bfloat16", BFloat},
    {"__nv_bfloat162", BFloat, 2},
    {"__hip_bfloat16", BFloat},
    {"__hip_bfloat162", BFloat, 2},
    {"hip_bfloat16", BFloat},
    {"Eigen::half", Half},
    {"Eigen::bfloat16", BFloat},
    {"Eigen::Packet8h", Half, 8},
    {"Eigen::Packet16h", Half, 16},
    {"Eigen::Packet8bf", BFloat, 8},
    {"Eigen::Packet16bf", BFloat, 16},
    {"c10::Half", Half},
    {"c10::BFloat16", BFloat},
    {"cutlass::half_t", Half},
    {"cutlass::bfloat16_t", BFloat},
    {"half_float::half", Half},
    {"Imath::half", Half},
    {"onnxruntime::MLFloat16", Half},
    {"onnxruntime::BFloat16", BFloat},
    {"ov::float16", Half},
    {"ov::bfloat16", BFloat},
    {"ggml_bf16_t", BFloat},
    // Typedefs of integers.
    {"ggml_fp16_t", Half},
    {"ggml_half", Half},
    {"npy_half", Half},
    {"cl_half", Half},
};

/// In any namespace, since libraries copy these from each other.
constexpr Entry Converters[] = {
    {"ggml_fp32_to_fp16", Half},
    {"ggml_fp16_to_fp32", Half},
    {"ggml_compute_fp32_to_fp16", Half},
    {"ggml_compute_fp16_to_fp32", Half},
    {"ggml_lookup_fp16_to_fp32", Half},
    {"neon_compute_fp32_to_fp16", Half},
    {"power_compute_fp32_to_fp16", Half},
    {"riscv_compute_fp32_to_fp16", Half},
    {"ggml_fp32_to_bf16", BFloat},
    {"ggml_bf16_to_fp32", BFloat},
    {"ggml_compute_fp32_to_bf16", BFloat},
    {"ggml_compute_bf16_to_fp32", BFloat},
    {"fp16_ieee_from_fp32_value", Half},
    {"fp16_ieee_to_fp32_value", Half},
    {"imath_float_to_half", Half},
    {"imath_half_to_float", Half},
    {"npy_float_to_half", Half},
    {"npy_double_to_half", Half},
    {"npy_half_to_float", Half},
    {"npy_half_to_double", Half},
};

// The attributes are kept as a swift_attr, which precompiled headers and
// templates carry along, and which changes no generated code.
constexpr char HalfMark[] = "f16_half", BFloatMark[] = "f16_bfloat";

const llvm::fltSemantics *getMarkedFormat(const Decl &D) {
  for (const auto *Mark : D.specific_attrs<SwiftAttrAttr>()) {
    if (Mark->getAttribute() == HalfMark)
      return &APFloat::IEEEhalf();
    if (Mark->getAttribute() == BFloatMark)
      return &APFloat::BFloat();
  }
  return nullptr;
}

StringRef getOutermostNamespace(const Decl &D) {
  StringRef Name;
  for (const DeclContext *In = D.getDeclContext(); In; In = In->getParent())
    if (const auto *Named = dyn_cast<NamedDecl>(In);
        Named && Named->getIdentifier())
      Name = Named->getName();
  return Name;
}

bool isVersionOf(StringRef Namespace, StringRef Library) {
  return Namespace.consume_front(Library) &&
         (Namespace.empty() || Namespace.starts_with("_"));
}

bool matches(const Entry &E, const NamedDecl &D) {
  StringRef Space = E.Name;
  if (!Space.consume_back(D.getName()) ||
      (!Space.empty() && !Space.consume_back("::")))
    return false;
  StringRef Outermost = getOutermostNamespace(D);
  return Space.empty() ? Outermost.empty() : isVersionOf(Outermost, Space);
}

/// The entry for \p D, which declares \p Type.
std::optional<LibraryType> lookUp(const NamedDecl &D, QualType Type) {
  const bool IsClass = Type->isRecordType();
  if (!D.getIdentifier() || (!IsClass && !Type->isIntegerType()))
    return std::nullopt;
  if (const llvm::fltSemantics *Format = getMarkedFormat(D)) {
    const RecordDecl *Record = Type->getAsRecordDecl();
    if (Type->isDependentType() || Type->isIncompleteType() ||
        (Record && Record->isInvalidDecl()))
      return LibraryType{D.getName(), Format, 1, IsClass};
    unsigned Bits = D.getASTContext().getTypeSize(Type);
    return LibraryType{D.getName(), Format, std::max(Bits / 16, 1U), IsClass};
  }
  for (const Entry &E : Types)
    if (matches(E, D))
      return LibraryType{E.Name, &APFloat::EnumToSemantics(E.Format), E.Lanes,
                         IsClass};
  return std::nullopt;
}

/// Whether \p Function takes a number and gives bits, or else the reverse.
std::optional<bool> narrows(const FunctionDecl &Function) {
  if (Function.param_empty())
    return std::nullopt;
  QualType From = Function.getParamDecl(0)->getType().getNonReferenceType();
  QualType To = Function.getReturnType();
  auto IsBits = [](QualType T) {
    return T->isIntegerType() || T->isRecordType();
  };
  if (From->isRealFloatingType() && IsBits(To))
    return true;
  if (IsBits(From) && To->isRealFloatingType())
    return false;
  return std::nullopt;
}

template <bool IsHalf> struct FormatAttribute final : ParsedAttrInfo {
  FormatAttribute() {
    static constexpr Spelling Names[] = {
        {ParsedAttr::AS_GNU, IsHalf ? HalfMark : BFloatMark},
        {ParsedAttr::AS_CXX11, IsHalf ? "f16::half" : "f16::bfloat"},
        {ParsedAttr::AS_C23, IsHalf ? "f16::half" : "f16::bfloat"}};
    Spellings = Names;
  }

  bool diagAppertainsToDecl(Sema &S, const ParsedAttr &Attr,
                            const Decl *D) const override {
    bool Fits = isa<RecordDecl>(D);
    if (const auto *Typedef = dyn_cast<TypedefNameDecl>(D)) {
      QualType Type = Typedef->getUnderlyingType();
      Fits = Type->isIntegerType() || Type->isRecordType();
    } else if (const auto *Function = dyn_cast<FunctionDecl>(D)) {
      Fits = Function->isTemplated() || narrows(*Function).has_value();
    }
    if (!Fits)
      S.Diag(Attr.getLoc(), diag::err_attribute_wrong_decl_type_str)
          << Attr << Attr.isRegularKeywordAttribute()
          << "classes, typedefs of integers, and functions that convert "
             "between a floating type and one of those";
    return Fits;
  }

  AttrHandling handleDeclAttribute(Sema &S, Decl *D,
                                   const ParsedAttr &Attr) const override {
    D->addAttr(SwiftAttrAttr::Create(S.Context, IsHalf ? HalfMark : BFloatMark,
                                     Attr.getRange()));
    return AttributeApplied;
  }
};

} // namespace

std::optional<LibraryType> getLibraryType(QualType Type) {
  if (Type.isNull())
    return std::nullopt;
  if (const RecordDecl *Record = Type->getAsRecordDecl()) {
    // As in `typedef struct { uint16_t bits; } ggml_bf16_t`.
    const NamedDecl *Name = Record->getTypedefNameForAnonDecl();
    if (auto Found = lookUp(Name ? *Name : *Record, Type))
      return Found;
  }
  while (const auto *Typedef = Type->getAs<TypedefType>()) {
    if (auto Found = lookUp(*Typedef->getDecl(), Type))
      return Found;
    Type = Typedef->desugar();
  }
  return std::nullopt;
}

std::optional<Converter> getConverter(const FunctionDecl &Function) {
  std::optional<bool> Narrows = narrows(Function);
  if (!Narrows)
    return std::nullopt;
  if (const llvm::fltSemantics *Format = getMarkedFormat(Function))
    return Converter{Format, *Narrows};
  if (Function.getIdentifier())
    for (const Entry &E : Converters)
      if (E.Name == Function.getName())
        return Converter{&APFloat::EnumToSemantics(E.Format), *Narrows};
  return std::nullopt;
}

bool isInKnownLibrary(const FunctionDecl &Function) {
  const StringRef Outermost = getOutermostNamespace(Function);
  return llvm::any_of(Types, [&](const Entry &E) {
    auto [Space, Name] = E.Name.split("::");
    return !Name.empty() && isVersionOf(Outermost, Space);
  });
}

void registerLibraryTypeAttributes() {
  // Not at start-up: opt loads this code too, and has no Clang.
  static ParsedAttrInfoRegistry::Add<FormatAttribute<true>> ForHalf(HalfMark,
                                                                    "");
  static ParsedAttrInfoRegistry::Add<FormatAttribute<false>> ForBFloat(
      BFloatMark, "");
}

} // namespace f16
