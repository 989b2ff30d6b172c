//===- Stages.cpp - The parameters of each stage --------------------------===//

#include "Stages.h"
#include "Sema/Types.h"
#include "Varyings.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;
using namespace f16::shader;
using Primitive = f16::shader::EntryPoint::Primitive;

namespace f16::hlsl {
namespace {

struct StagePorts {
  llvm::Triple::EnvironmentType Environment;
  Stage Kind;
  Port In;
  std::optional<Port> Out;
};
constexpr StagePorts AllStages[] = {
    {llvm::Triple::Vertex, Stage::Vertex, Port::VertexIn, Port::VertexOut},
    {llvm::Triple::Hull, Stage::Hull, Port::HullIn, Port::HullPointOut},
    {llvm::Triple::Domain, Stage::Domain, Port::DomainIn, Port::DomainOut},
    {llvm::Triple::Geometry, Stage::Geometry, Port::GeometryIn, std::nullopt},
    {llvm::Triple::Pixel, Stage::Pixel, Port::PixelIn, Port::PixelOut},
    {llvm::Triple::Compute, Stage::Compute, Port::ComputeIn, std::nullopt}};

struct PrimitiveName {
  StringRef Modifier, Stream;
  Primitive Kind;
  unsigned Vertices;
};
constexpr PrimitiveName Primitives[] = {
    {"point", "PointStream", Primitive::Point, 1},
    {"line", "LineStream", Primitive::Line, 2},
    {"triangle", "TriangleStream", Primitive::Triangle, 3},
    {"lineadj", "", Primitive::LineAdjacency, 4},
    {"triangleadj", "", Primitive::TriangleAdjacency, 6}};

/// Describes one function of an entry point.
class ParameterReader {
public:
  ParameterReader(Stages &All, Signature To, FunctionDecl &Function,
                  const StagePorts &Ports, bool IsPatchFunction)
      : All(All), To(To), Entry(To.Entry), Ctx(Function.getASTContext()),
        Function(Function), IsPatchFunction(IsPatchFunction),
        In(IsPatchFunction ? Port::PatchIn : Ports.In),
        Out(IsPatchFunction ? Port::PatchOut : Ports.Out) {}

  StageFunction run() {
    StageFunction Result{&Function, IsPatchFunction, {}, {}};
    Result.Result.Type = Function.getReturnType();
    if (!Result.Result.Type->isVoidType())
      Result.Result.Outputs = addOutputs(Function, Result.Result.Type);
    for (const ParmVarDecl *Parameter : Function.parameters())
      Result.Parameters.push_back(read(*Parameter));
    if (Entry.Kind == Stage::Geometry && !Entry.InputVertices)
      refuse(Function, "a geometry shader needs a parameter that is 'point', "
                       "'line', 'triangle', 'lineadj' or 'triangleadj'");
    return Result;
  }

private:
  unsigned sizeOf(QualType T) const {
    return T->isIncompleteType() ? 0 : Ctx.getTypeSizeInChars(T).getQuantity();
  }

  std::vector<Transfer> addOutputs(const DeclaratorDecl &D, QualType T) {
    if (Out)
      return addVaryings(To, D, T, *Out, 0, /*MayShare=*/false);
    refuse(D, Entry.Kind == Stage::Geometry
                  ? "a geometry shader's only outputs are its streams"
                  : "a compute shader has no outputs");
    return {};
  }

  Passed read(const ParmVarDecl &Parameter) {
    QualType T = Parameter.getType().getNonReferenceType();
    Passed Result;
    Result.Type = T;
    const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
        T->getAsCXXRecordDecl());
    StringRef Name = Class && isFromHeader(*Class) ? Class->getName() : "";
    if (Name == "InputPatch" || Name == "OutputPatch")
      return readPatch(Parameter, *Class, Result);
    for (const PrimitiveName &Kind : Primitives) {
      if (!Name.empty() && Name == Kind.Stream)
        return readStream(Parameter, *Class, Kind.Kind, Result);
      if (findMark(Parameter, Kind.Modifier))
        return readVertices(Parameter, T, Kind, Result);
    }
    const auto *Direction = Parameter.getAttr<HLSLParamModifierAttr>();
    if (!Direction || Direction->isAnyIn())
      Result.Inputs = addVaryings(To, Parameter, T, In, 0, /*MayShare=*/false);
    if (Direction && Direction->isAnyOut())
      Result.Outputs = addOutputs(Parameter, T);
    return Result;
  }

  Passed reportMisplaced(const ParmVarDecl &Parameter, StringRef What) {
    refuse(Parameter, "this function of a " + getName(Entry.Kind) +
                          " shader cannot take '" + What + "'");
    return {};
  }

  Passed openChannel(Passed Result, Passed::KindType Kind, Channel New) {
    Result.Kind = Kind;
    Result.Channel = All.Channels.size();
    All.Channels.push_back(std::move(New));
    return Result;
  }

  Passed readPatch(const ParmVarDecl &Parameter,
                   const ClassTemplateSpecializationDecl &Class,
                   Passed Result) {
    bool IsInput = Class.getName() == "InputPatch";
    if (IsInput ? Entry.Kind != Stage::Hull
                : Entry.Kind != Stage::Domain && !IsPatchFunction)
      return reportMisplaced(Parameter, Class.getName());
    Port At = IsInput           ? Port::HullPointIn
              : IsPatchFunction ? Port::HullPointOut
                                : Port::DomainPointIn;
    unsigned Count = Class.getTemplateArgs()[1].getAsIntegral().getZExtValue();
    unsigned &Known =
        At == Port::HullPointOut ? Entry.OutputVertices : Entry.InputVertices;
    if (Known && Known != Count)
      refuse(Parameter, "this patch must have " + Twine(Known) +
                            " control points, as elsewhere in the shader");
    Known = Count;
    QualType Vertex = Class.getTemplateArgs()[0].getAsType();
    return openChannel(std::move(Result), Passed::Patch,
                       {Ctx.getCanonicalType(Vertex),
                        addVaryings(To, Parameter, Vertex, At, 0,
                                    /*MayShare=*/IsPatchFunction),
                        std::nullopt});
  }

  Passed readStream(const ParmVarDecl &Parameter,
                    const ClassTemplateSpecializationDecl &Class,
                    Primitive Kind, Passed Result) {
    if (Entry.Kind != Stage::Geometry)
      return reportMisplaced(Parameter, Class.getName());
    unsigned Stream = Entry.Streams.size();
    Entry.Streams.push_back(Kind);
    if (Stream == 4 || (Stream && (Kind != Primitive::Point ||
                                   Entry.Streams[0] != Primitive::Point)))
      refuse(Parameter,
             "a geometry shader has one stream, or up to four of points");
    QualType Vertex = Class.getTemplateArgs()[0].getAsType();
    return openChannel(std::move(Result), Passed::Stream,
                       {Ctx.getCanonicalType(Vertex),
                        addVaryings(To, Parameter, Vertex, Port::GeometryOut,
                                    Stream, /*MayShare=*/false),
                        Stream});
  }

  Passed readVertices(const ParmVarDecl &Parameter, QualType T,
                      const PrimitiveName &Kind, Passed Result) {
    if (Entry.Kind != Stage::Geometry)
      return reportMisplaced(Parameter, Kind.Modifier);
    const ConstantArrayType *Array = Ctx.getAsConstantArrayType(T);
    if (!Array || Array->getZExtSize() != Kind.Vertices ||
        (Entry.InputVertices && Entry.InputPrimitive != Kind.Kind)) {
      refuse(Parameter, "a '" + Kind.Modifier + "' is an array of " +
                            Twine(Kind.Vertices) +
                            ", and a shader takes one kind of primitive");
      Entry.InputVertices = Kind.Vertices;
      return {};
    }
    Entry.InputPrimitive = Kind.Kind;
    Entry.InputVertices = Kind.Vertices;
    Result.Kind = Passed::Vertices;
    Result.Count = Kind.Vertices;
    Result.VertexSize = sizeOf(Array->getElementType());
    Result.Inputs = addVaryings(To, Parameter, Array->getElementType(),
                                Port::GeometryVertexIn, 0, /*MayShare=*/false);
    return Result;
  }

  Stages &All;
  Signature To;
  EntryPoint &Entry;
  ASTContext &Ctx;
  FunctionDecl &Function;
  bool IsPatchFunction;
  Port In;
  std::optional<Port> Out;
};

void describeEntry(Stages &All, FunctionDecl &Function,
                   const TypeDescriber &Types, bool Vulkan) {
  llvm::Triple::EnvironmentType Environment =
      Function.getAttr<HLSLShaderAttr>()->getType();
  const StagePorts *Ports = llvm::find_if(AllStages, [&](const StagePorts &P) {
    return P.Environment == Environment;
  });
  if (Ports == std::end(AllStages))
    return refuse(Function, llvm::Triple::getEnvironmentTypeName(Environment) +
                                " shaders are not supported");
  EntryPoint &Entry = All.Entries.emplace_back();
  Entry.Name = Function.getName();
  Entry.Where = getLocation(Function);
  Entry.Kind = Ports->Kind;
  FunctionDecl *Patch = readStageAttributes(Function, Entry);
  Signature To{Types, Vulkan, Entry, All.Varyings};
  All.Functions.push_back(
      ParameterReader(All, To, Function, *Ports, false).run());
  if (!Patch || Patch->isInvalidDecl())
    return;
  // Two entry points may share the function, but not its varyings.
  Entry.PatchFunction = Entry.Name + "." + Patch->getNameAsString();
  All.Functions.push_back(ParameterReader(All, To, *Patch, *Ports, true).run());
}

void findEntries(const DeclContext &Scope,
                 SmallVectorImpl<FunctionDecl *> &Found) {
  for (Decl *D : Scope.decls()) {
    if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl>(D))
      findEntries(*cast<DeclContext>(D), Found);
    else if (auto *Function = dyn_cast<FunctionDecl>(D);
             Function && Function->hasAttr<HLSLShaderAttr>() &&
             Function->doesThisDeclarationHaveABody() &&
             !Function->isInvalidDecl())
      Found.push_back(Function);
  }
}

} // namespace

Stages describeStages(ASTContext &Ctx, bool Vulkan) {
  SmallVector<FunctionDecl *> Found;
  findEntries(*Ctx.getTranslationUnitDecl(), Found);
  const TargetInfo &Target = Ctx.getTargetInfo();
  bool Library = !Target.getTriple().isShaderStageEnvironment() ||
                 Target.getTriple().getEnvironment() == llvm::Triple::Library;
  TypeDescriber Types(Ctx, Vulkan);
  Stages All;
  for (FunctionDecl *Function : Found) {
    if (!Library && Function->getName() != Target.getTargetOpts().HLSLEntry)
      continue;
    if (llvm::any_of(All.Entries, [&](const EntryPoint &Entry) {
          return Entry.Name == Function->getName();
        }))
      refuse(*Function, "there is more than one entry point '" +
                            Function->getName() + "'");
    else
      describeEntry(All, *Function, Types, Vulkan);
  }
  return All;
}

} // namespace f16::hlsl
