//===- Toolkit.cpp - Extending CUDA's and HIP's headers -------------------===//

#include "clang-f16/Sema/Toolkit.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace f16 {
namespace {

struct ToolkitHeader {
  llvm::StringLiteral PathEnd, Macro;
  bool IsHIP;
};

constexpr ToolkitHeader ToolkitHeaders[] = {
    {"/__clang_cuda_runtime_wrapper.h", "__F16_READ_CUDA_RUNTIME", false},
    {"/cuda_fp16.h", "__F16_READ_CUDA_FP16", false},
    {"/cuda_bf16.h", "__F16_READ_CUDA_BF16", false},
    {"/crt/mma.h", "__F16_READ_MMA", false},
    {"/cub/util_type.cuh", "__F16_READ_CUB", false},
    {"/amd_warp_functions.h", "__F16_READ_HIP_WARP", true},
    {"/amd_hip_fp16.h", "__F16_READ_HIP_FP16", true},
    {"/hip/hip_bfloat16.h", "__F16_READ_HIP_BFLOAT16", true},
    {"/amd_hip_bf16.h", "__F16_READ_HIP_BF16", true},
};

class HeaderFollower final : public PPCallbacks {
public:
  explicit HeaderFollower(Preprocessor &PP) : PP(PP) {}

  void LexedFileChanged(FileID Now, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID Before,
                        SourceLocation Loc) override {
    if (Reason == LexedFileChangeReason::EnterFile)
      return enter(Now);
    if (!Open.empty() && Open.back().first == Before)
      follow(*Open.pop_back_val().second, Loc);
  }

private:
  void enter(FileID File) {
    OptionalFileEntryRef Entry =
        PP.getSourceManager().getFileEntryRefForID(File);
    for (const ToolkitHeader &Header : ToolkitHeaders)
      if (Entry && Header.IsHIP == PP.getLangOpts().HIP &&
          Entry->getName().ends_with(Header.PathEnd) &&
          !is_contained(llvm::make_second_range(Open), &Header) &&
          !PP.isMacroDefined(Header.Macro))
        Open.emplace_back(File, &Header);
  }

  // Stock Clang, with our plugin, may not have our headers.
  void follow(const ToolkitHeader &Header, SourceLocation Loc) {
    auto Text = llvm::MemoryBuffer::getMemBufferCopy(
        ("#define " + Header.Macro +
         "\n#if __has_include(<__f16/gpu/toolkit.h>)"
         "\n#include <__f16/gpu/toolkit.h>\n#endif\n")
            .str(),
        "<built-in>");
    PP.EnterSourceFile(PP.getSourceManager().createFileID(
                           std::move(Text), SrcMgr::C_System, 0, 0, Loc),
                       nullptr, Loc);
  }

  Preprocessor &PP;
  SmallVector<std::pair<FileID, const ToolkitHeader *>, 4> Open;
};

class MemberMover final : public ASTConsumer {
  void HandleTagDeclDefinition(TagDecl *Tag) override {
    auto *From = dyn_cast<CXXRecordDecl>(Tag);
    if (!From || !From->getIdentifier() || From->isInvalidDecl() ||
        !From->getName().starts_with("__f16_more_members") ||
        From->getNumBases() != 1)
      return;
    CXXRecordDecl *To = From->bases_begin()->getType()->getAsCXXRecordDecl();
    for (Decl *Member : to_vector(From->decls()))
      if (To && Member->getAsFunction() && !Member->isImplicit())
        move(cast<NamedDecl>(*Member), *To);
  }

  static void move(NamedDecl &Member, CXXRecordDecl &To) {
    ASTContext &Ctx = To.getASTContext();
    Member.getDeclContext()->removeDecl(&Member);
    FunctionDecl *Function = Member.getAsFunction();
    // A template and its function each have a name and a place.
    for (NamedDecl *Part : {&Member, static_cast<NamedDecl *>(Function)}) {
      Part->setDeclContext(&To);
      Part->setLexicalDeclContext(&To);
      if (isa<CXXConstructorDecl>(Function))
        Part->setDeclName(Ctx.DeclarationNames.getCXXConstructorName(
            Ctx.getCanonicalTagType(&To)));
    }
    To.addDecl(&Member);
  }
};

} // namespace

void followToolkitHeaders(Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<HeaderFollower>(PP));
}

std::unique_ptr<ASTConsumer> createMemberMover() {
  return std::make_unique<MemberMover>();
}

} // namespace f16
