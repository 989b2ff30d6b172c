//===- Annotate.cpp - From declarations to the sanitizer's annotations ----===//

#include "Sanitizer.h"
#include "clang/AST/Attr.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SpecialCaseList.h"

using namespace clang;
using namespace f16::sanitizer;

namespace f16 {
namespace {

class IgnoreLists {
public:
  // Clang has read the same files, and would have stopped at a bad one.
  explicit IgnoreLists(CompilerInstance &CI)
      : Lists(llvm::SpecialCaseList::createOrDie(
            CI.getLangOpts().NoSanitizeFiles, CI.getVirtualFileSystem())),
        Sources(CI.getSourceManager()) {}

  CheckSet disabledFor(StringRef Name, const Decl &D) const {
    const FileID Main = Sources.getMainFileID();
    return match("fun", Name) | match("src", fileOf(D.getLocation())) |
           match("mainfile", fileOf(Sources.getLocForStartOfFile(Main)));
  }

private:
  StringRef fileOf(SourceLocation Loc) const {
    const PresumedLoc Place = Sources.getPresumedLoc(Loc);
    return Place.isValid() ? Place.getFilename() : "";
  }

  /// As for Clang's sanitizers, the last entry that matches holds.
  CheckSet match(StringRef Prefix, StringRef Query) const {
    CheckSet Disabled = 0;
    for (Check C : Checks) {
      auto Last = [&](StringRef Category) {
        return std::max(
            Lists->inSectionBlame("f16", Prefix, Query, Category),
            Lists->inSectionBlame(CheckNames[C], Prefix, Query, Category));
      };
      if (Last("") > Last("sanitize"))
        Disabled |= only(C);
    }
    return Disabled;
  }

  std::unique_ptr<llvm::SpecialCaseList> Lists;
  const SourceManager &Sources;
};

CheckSet disabledByAttributes(const Decl &D) {
  if (D.hasAttr<DisableSanitizerInstrumentationAttr>() ||
      D.hasAttr<NakedAttr>())
    return AllChecks;
  CheckSet Disabled = 0;
  for (const auto *Attribute : D.specific_attrs<NoSanitizeAttr>())
    for (StringRef Name : Attribute->sanitizers())
      Disabled |= Name == "all" ? AllChecks : checksNamed(Name, AllChecks);
  return Disabled;
}

/// The declaration of \p F. For a part that Clang has outlined, such as an
/// OpenMP region, it is that of the function around it.
const Decl *findOwner(const llvm::Function &F, CodeGenerator &Generator) {
  const llvm::Function *Part = &F;
  for (unsigned Depth = 0; Depth < 8; ++Depth) {
    if (const Decl *D = Generator.GetDeclForMangledName(Part->getName()))
      return D;
    auto Users = Part->users();
    auto Found = llvm::find_if(Users, llvm::IsaPred<llvm::Instruction>);
    if (Found == Users.end())
      break;
    Part = cast<llvm::Instruction>(*Found)->getFunction();
  }
  return nullptr;
}

} // namespace

void annotateForSanitizer(CompilerInstance &CI, CodeGenerator &Generator) {
  const IgnoreLists Ignored(CI);
  for (llvm::Function &F : *Generator.GetModule()) {
    const auto *Own = dyn_cast_or_null<FunctionDecl>(
        Generator.GetDeclForMangledName(F.getName()));
    if (auto Op = Own ? describeOperation(*Own) : std::nullopt) {
      setOperation(F, *Op);
      setDisabled(F, AllChecks);
      continue;
    }
    if (F.isDeclaration())
      continue;
    // It comes from a GPU's library of bitcode.
    if (!Own && !F.getSubprogram()) {
      setLibraryCode(F);
      setDisabled(F, AllChecks);
      continue;
    }
    const Decl *Owner = findOwner(F, Generator);
    if (!Owner)
      continue;
    if (const auto *Function = dyn_cast<FunctionDecl>(Owner)) {
      const FunctionDecl *Defined = Function->getDefinition();
      Owner = Defined ? Defined : Function;
      if (!F.getSubprogram() || isLibraryFunction(*cast<FunctionDecl>(Owner)))
        setLibraryCode(F);
    }
    setDisabled(F, disabledByAttributes(*Owner) |
                       Ignored.disabledFor(F.getName(), *Owner));
  }
}

} // namespace f16
