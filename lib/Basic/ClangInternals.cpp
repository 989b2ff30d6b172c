//===- ClangInternals.cpp - Clang's state that has no interface -----------===//

#include "clang-f16/Basic/ClangInternals.h"
#include "clang-f16/Basic/Assert.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/Pragma.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/SemaHLSL.h"

using namespace clang;

namespace f16::internals {
namespace {

/// A derived class may form pointers to its base's protected members.
struct TargetFields : TargetInfo {
  static constexpr auto Float16 = &TargetFields::HasFloat16;
  static constexpr auto BFloat16 = &TargetFields::HasBFloat16;
  static constexpr auto Width = &TargetFields::BFloat16Width;
  static constexpr auto Align = &TargetFields::BFloat16Align;
  static constexpr auto Format = &TargetFields::BFloat16Format;
};

/// An explicit instantiation may name a private member.
template <auto State, auto Handlers, auto Shards> struct Expose {
  friend DiagnosticMapping &mapping(DiagnosticsEngine &Diags, unsigned ID) {
    return (Diags.*State)()->getOrAddMapping(ID);
  }
  friend PragmaNamespace &rootHandler(Preprocessor &PP) {
    return *(PP.*Handlers);
  }
  friend Builtin::InfosShard &commonBuiltins(Builtin::Context &Builtins) {
    return (Builtins.*Shards).front();
  }
};
DiagnosticMapping &mapping(DiagnosticsEngine &Diags, unsigned ID);
PragmaNamespace &rootHandler(Preprocessor &PP);
Builtin::InfosShard &commonBuiltins(Builtin::Context &Builtins);
template struct Expose<&DiagnosticsEngine::GetCurDiagState,
                       &Preprocessor::PragmaHandlers,
                       &Builtin::Context::BuiltinShards>;

template <auto Constants> struct ExposeHLSL {
  friend void clearConstants(SemaHLSL &HLSL) { (HLSL.*Constants).clear(); }
};
void clearConstants(SemaHLSL &HLSL);
template struct ExposeHLSL<&SemaHLSL::DefaultCBufferDecls>;

/// The start of an object of CodeGen's class ABIInfo.
struct ABIInfo {
  using Function = void (*)(ABIInfo &, CodeGen::CGFunctionInfo &);
  /// After two destructors and allowBFloatArgsAndRet.
  static constexpr unsigned ComputeInfo = 3;
  static constexpr unsigned NumFunctions = 17;
  const Function *Table;
};

/// A table of virtual functions, after what our entry in it needs.
struct EditedTable {
  ABIInfo::Function Stock;
  SignatureEditor Edit;
  const ASTContext *Ctx;
  const void *OffsetAndTypeInfo[2];
  ABIInfo::Function Functions[ABIInfo::NumFunctions];
};

void computeAndEdit(ABIInfo &Info, CodeGen::CGFunctionInfo &Signature) {
  const auto *Table = reinterpret_cast<const EditedTable *>(
      reinterpret_cast<const char *>(Info.Table) -
      offsetof(EditedTable, Functions));
  Table->Stock(Info, Signature);
  Table->Edit(Signature, *Table->Ctx);
}

} // namespace

/// CodeGenModule::getABIInfo, whose header is not installed.
void *getABIInfo(CodeGen::CodeGenModule &CGM) __asm__(
    "_ZN5clang7CodeGen13CodeGenModule10getABIInfoEv");

void editSignatures(CodeGen::CodeGenModule &CGM, const ASTContext &Ctx,
                    SignatureEditor Edit) {
  auto &Info = *static_cast<ABIInfo *>(getABIInfo(CGM));
  F16_ASSERT(Info.Table[ABIInfo::ComputeInfo] != computeAndEdit,
             "a module has one editor of signatures");
  // Never freed: the code generator outlives the context, and calls the
  // destructor through this table.
  auto *Table =
      new EditedTable{Info.Table[ABIInfo::ComputeInfo], Edit, &Ctx, {}, {}};
  std::memcpy(static_cast<void *>(Table->OffsetAndTypeInfo),
              static_cast<const void *>(Info.Table - 2),
              sizeof(Table->OffsetAndTypeInfo));
  std::copy_n(Info.Table, ABIInfo::NumFunctions, Table->Functions);
  Table->Functions[ABIInfo::ComputeInfo] = computeAndEdit;
  Info.Table = Table->Functions;
}

void addFloat16(const TargetInfo &Target) {
  const_cast<TargetInfo &>(Target).*TargetFields::Float16 = true;
}

void addBFloat16(const TargetInfo &Target) {
  auto &Mutable = const_cast<TargetInfo &>(Target);
  Mutable.*TargetFields::BFloat16 = true;
  Mutable.*TargetFields::Width = 16;
  Mutable.*TargetFields::Align = Target.getHalfAlign();
  Mutable.*TargetFields::Format = &llvm::APFloat::BFloat();
}

void addMinimumPrecision(const TargetInfo &Target) {
  auto &Types = const_cast<TargetInfo &>(Target);
  Types.HalfWidth = Types.HalfAlign = 16;
  Types.HalfFormat = &llvm::APFloat::IEEEhalf();
  Types.LongDoubleWidth = Types.LongDoubleAlign = 32;
  Types.LongDoubleFormat = &llvm::APFloat::IEEEsingle();
}

DiagnosticMapping &commandLineMapping(DiagnosticsEngine &Diags, unsigned ID) {
  return mapping(Diags, ID);
}

PragmaNamespace &pragmaHandlers(Preprocessor &PP) { return rootHandler(PP); }

void editBuiltins(
    Preprocessor &PP, StringRef Suffix,
    llvm::function_ref<void(unsigned, std::string &, std::string &)> Edit) {
  Builtin::InfosShard &Shard = commonBuiltins(PP.getBuiltinInfo());
  const llvm::StringTable &Stock = *Shard.Strings;
  llvm::BumpPtrAllocator &Arena = PP.getPreprocessorAllocator();

  // A StringTable can only be made from an array. Clang 22 fills a third of it.
  using Storage = char[128 * 1024];
  Storage &Text = *Arena.Allocate<Storage>();
  size_t Used = 0;
  auto Append = [&](const char *Bytes, size_t Size) {
    if (Used + Size >= sizeof(Text))
      llvm::reportFatalInternalError("the table of builtins has outgrown us");
    std::copy_n(Bytes, Size, Text + Used);
    return std::exchange(Used, Used + Size);
  };
  Append(Stock.getCString(0), Stock.size());

  MutableArrayRef<Builtin::Info> Infos = Shard.Infos.copy(Arena);
  for (auto [ID, Info] : llvm::enumerate(Infos)) {
    if (!Stock[Info.Offsets.Name].ends_with(Suffix))
      continue;
    std::string Type(Stock[Info.Offsets.Type]);
    std::string Attributes(Stock[Info.Offsets.Attributes]);
    Edit(ID, Type, Attributes);
    Info.Offsets.Type = Append(Type.c_str(), Type.size() + 1);
    Info.Offsets.Attributes = Append(Attributes.c_str(), Attributes.size() + 1);
  }
  Text[sizeof(Text) - 1] = '\0';
  Shard.Strings = new (Arena) llvm::StringTable(Text);
  Shard.Infos = Infos;
}

void forgetGlobalConstants(SemaHLSL &HLSL) { clearConstants(HLSL); }

} // namespace f16::internals
