//===- Attributes.cpp - What an entry point's attributes say --------------===//

#include "Sema/Types.h"
#include "Stages.h"
#include "clang-f16/Basic/Diagnostics.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;
using f16::shader::EntryPoint;
using f16::shader::Stage;

namespace f16::hlsl {

void refuse(const Decl &D, const Twine &Message) {
  EngineReporter(D.getASTContext().getDiagnostics())
      .report(Diag::ShaderRefused, D.getLocation(), Message.str());
}

namespace {

class AttributeReader {
public:
  AttributeReader(const FunctionDecl &Function, EntryPoint &Entry)
      : Function(Function), Entry(Entry) {}

  FunctionDecl *run() {
    switch (Entry.Kind) {
    case Stage::Vertex:
      refuseIfGiven("clipplanes");
      break;
    case Stage::Hull:
      readHull();
      return findPatchFunction();
    case Stage::Domain:
      readDomain();
      break;
    case Stage::Geometry:
      Entry.MaxVertices = readNumber("maxvertexcount", 0, 1024);
      if (findMark(Function, "instance"))
        Entry.Instances = readNumber("instance", 1, 32);
      break;
    case Stage::Pixel:
      refuseIfGiven("WaveOpsIncludeHelperLanes");
      readPixel();
      break;
    case Stage::Compute:
      checkCompute();
      break;
    }
    return nullptr;
  }

private:
  void refuseIfGiven(StringRef Name) {
    if (findMark(Function, Name.lower()))
      refuse(Function, "the attribute '" + Name + "' is not supported");
  }

  void reportMissing(StringRef Name) {
    refuse(Function, "a " + getName(Entry.Kind) +
                         " shader needs the attribute '" + Name + "'");
  }

  bool require(StringRef Name) {
    if (!findMark(Function, Name))
      reportMissing(Name);
    return findMark(Function, Name);
  }

  unsigned readNumber(StringRef Name, unsigned Least, unsigned Most) {
    std::optional<unsigned> Value = getMarkNumber(Function, Name);
    if (require(Name) && (!Value || *Value < Least || *Value > Most))
      refuse(Function, "'" + Name + "' needs a number from " + Twine(Least) +
                           " to " + Twine(Most));
    return Value.value_or(Least);
  }

  template <class T>
  void readWord(StringRef Name, T &Value,
                std::initializer_list<std::pair<StringRef, T>> Words) {
    if (!require(Name))
      return;
    for (auto [Word, Meaning] : Words)
      if (getMarkText(Function, Name).equals_insensitive(Word)) {
        Value = Meaning;
        return;
      }
    refuse(Function, "'" + Name + "' needs one of: " +
                         llvm::join(llvm::make_first_range(Words), ", "));
  }

  void readDomain() {
    using D = EntryPoint::Domain;
    readWord(
        "domain", Entry.PatchDomain,
        {{"isoline", D::Isoline}, {"tri", D::Triangle}, {"quad", D::Quad}});
  }

  void readHull() {
    using P = EntryPoint::Partitioning;
    using T = EntryPoint::Topology;
    readDomain();
    readWord("partitioning", Entry.Spacing,
             {{"integer", P::Integer},
              {"pow2", P::Pow2},
              {"fractional_odd", P::FractionalOdd},
              {"fractional_even", P::FractionalEven}});
    readWord("outputtopology", Entry.Tessellated,
             {{"point", T::Point},
              {"line", T::Line},
              {"triangle_cw", T::TriangleCW},
              {"triangle_ccw", T::TriangleCCW}});
    Entry.OutputVertices = readNumber("outputcontrolpoints", 0, 32);

    const AnnotateAttr *Limit = findMark(Function, "maxtessfactor");
    if (!Limit)
      return;
    Expr::EvalResult Result;
    Entry.MaxTessFactor = 0;
    if (Limit->args_size() == 1 &&
        (*Limit->args_begin())
            ->EvaluateAsRValue(Result, Function.getASTContext())) {
      if (Result.Val.isInt())
        Entry.MaxTessFactor = Result.Val.getInt().getExtValue();
      else if (Result.Val.isFloat())
        Entry.MaxTessFactor = Result.Val.getFloat().convertToDouble();
    }
    if (!(Entry.MaxTessFactor >= 1 && Entry.MaxTessFactor <= 64))
      refuse(Function, "'maxtessfactor' needs a number from 1 to 64");
  }

  /// Of several with its name, the last that gives factors.
  FunctionDecl *findPatchFunction() {
    if (!require("patchconstantfunc"))
      return nullptr;
    ASTContext &Ctx = Function.getASTContext();
    StringRef Name = getMarkText(Function, "patchconstantfunc");
    const DeclContext *Scope = Ctx.getTranslationUnitDecl();
    SmallVector<StringRef, 2> Path;
    Name.split(Path, "::");
    for (StringRef Step : ArrayRef(Path).drop_back())
      if (Scope)
        Scope =
            Scope->lookup(&Ctx.Idents.get(Step)).find_first<NamespaceDecl>();
    FunctionDecl *Found = nullptr;
    for (const DeclContext *In : {Scope, Function.getDeclContext()})
      for (NamedDecl *D : In && !Found
                              ? In->lookup(&Ctx.Idents.get(Path.back()))
                              : DeclContextLookupResult())
        if (auto *Overload = dyn_cast<FunctionDecl>(D);
            Overload && Overload->getDefinition() &&
            (!Found || isBetter(*Overload->getDefinition(), *Found)))
          Found = Overload->getDefinition();
    if (!Found)
      refuse(Function,
             "the patch-constant function '" + Name + "' is not defined");
    return Found;
  }

  static bool isBetter(const FunctionDecl &A, const FunctionDecl &B) {
    auto Gives = [](const FunctionDecl &F) {
      return hasOutput(F, [](StringRef Semantic) {
        return shader::findSystemValue(Semantic) ==
               shader::SystemValue::TessFactor;
      });
    };
    if (Gives(A) != Gives(B))
      return Gives(A);
    return A.getASTContext().getSourceManager().isBeforeInTranslationUnit(
        B.getLocation(), A.getLocation());
  }

  void readPixel() {
    Entry.EarlyDepthStencil = findMark(Function, "earlydepthstencil");
    for (const auto *Mark : Function.specific_attrs<AnnotateAttr>())
      if (StringRef Name = Mark->getAnnotation();
          Name.consume_front("vk::") && !Mark->args_size())
        Entry.VulkanModes.push_back(Name.str());
  }

  void checkCompute() {
    if (!Function.hasAttr<HLSLNumThreadsAttr>())
      reportMissing("numthreads");
    const auto *Wave = Function.getAttr<HLSLWaveSizeAttr>();
    const llvm::Triple &Target =
        Function.getASTContext().getTargetInfo().getTriple();
    if (!Wave || !Target.isDXIL())
      return;
    unsigned Least = Wave->getSpelledArgsCount() > 1 ? 8 : 6;
    if (Target.getOSVersion() < VersionTuple(6, Least))
      refuse(Function, "this 'WaveSize' needs shader model 6." + Twine(Least));
  }

  const FunctionDecl &Function;
  EntryPoint &Entry;
};

} // namespace

FunctionDecl *readStageAttributes(const FunctionDecl &Function,
                                  EntryPoint &Entry) {
  return AttributeReader(Function, Entry).run();
}

} // namespace f16::hlsl
