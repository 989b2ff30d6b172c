//===- Program.cpp - Listing a shader's resources -------------------------===//

#include "Program.h"
#include "Sema/Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/CodeGen/ModuleBuilder.h"

using namespace clang;
using f16::shader::DataType;
using f16::shader::Resource;

namespace f16::hlsl {
namespace {

class Collector {
public:
  Collector(ASTContext &Ctx, CodeGenerator &Generator, bool Vulkan)
      : Ctx(Ctx), Generator(Generator), Types(Ctx, Vulkan), Vulkan(Vulkan) {}

  void visit(const DeclContext &Scope) {
    for (const Decl *D : Scope.decls()) {
      if (const auto *Var = dyn_cast<VarDecl>(D))
        visitVariable(*Var);
      else if (const auto *Buffer = dyn_cast<HLSLBufferDecl>(D))
        visitBuffer(*Buffer);
      else if (const auto *Template = dyn_cast<FunctionTemplateDecl>(D))
        visitTemplate(*Template);
      else if (const auto *Function = dyn_cast<FunctionDecl>(D))
        visitFunction(*Function);
      else if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl>(D))
        visit(*cast<DeclContext>(D));
    }
  }

  Program Result;

private:
  std::vector<Resource> &resources() { return Result.Shared.Resources; }

  Resource &declare(const NamedDecl &D) {
    Resource &R = resources().emplace_back();
    R.Name = D.getNameAsString();
    PresumedLoc Where = Ctx.getSourceManager().getPresumedLoc(D.getLocation());
    if (Where.isValid())
      R.Where = {Where.getFilename(), Where.getLine(), Where.getColumn()};
    if (const auto *Binding = D.getAttr<HLSLResourceBindingAttr>()) {
      if (Binding->hasRegisterSlot())
        R.Register = Binding->getSlotNumber();
      R.Space = Binding->getSpaceNumber();
    }
    R.Binding = getMarkNumber(D, "vk::binding");
    R.Set = getMarkNumber(D, "vk::binding", 1);
    R.CounterBinding = getMarkNumber(D, "vk::counter_binding");
    R.ImageFormat = getMarkText(D, "vk::image_format");
    R.PushConstant = Vulkan && findMark(D, "vk::push_constant");
    return R;
  }

  static void makeBlock(Resource &R) {
    R.Class = llvm::dxil::ResourceClass::CBuffer;
    R.Kind = llvm::dxil::ResourceKind::CBuffer;
    R.Type.Kind = DataType::Struct;
    R.Type.TypeName = R.Name;
  }

  void visitBuffer(const HLSLBufferDecl &Buffer) {
    bool RowMajor = findMark(Buffer, "row_major");
    if (RowMajor || findMark(Buffer, "column_major"))
      return Types.addMatrixOrder(Buffer.getLocation(), RowMajor);
    if (Buffer.getName() == EndOfBuffer)
      return OpenBlock.reset();
    OpenBlock = resources().size();
    makeBlock(declare(Buffer));
  }

  void visitVariable(const VarDecl &Var) {
    if (Var.isTemplated() || !Var.isFirstDecl())
      return;
    if (findMark(Var, "groupshared"))
      return Result.GroupShared.push_back(getSymbol(&Var));
    if (!isUniform(Var))
      return;
    QualType Element = getInnermostElement(Var.getType());
    if (std::optional<ResourceType> Type = getResourceType(Element))
      return addResource(Var, *Type);
    if (Vulkan && findMark(Var, "vk::push_constant")) {
      Resource &R = declare(Var);
      makeBlock(R);
      return addConstant(R, Var);
    }
    if (!OpenBlock && !Globals) {
      Globals = resources().size();
      Resource &R = resources().emplace_back();
      R.Name = "$Globals";
      makeBlock(R);
    }
    addConstant(resources()[OpenBlock ? *OpenBlock : *Globals], Var);
  }

  void addConstant(Resource &Block, const VarDecl &Var) {
    DataType &Member = Block.Type.Members.emplace_back(Types.describe(Var));
    Member.Variable = getSymbol(&Var);
    const auto *Binding = Var.getAttr<HLSLResourceBindingAttr>();
    if (Binding && Binding->hasRegisterSlot() && !OpenBlock &&
        Binding->getRegisterType() == HLSLResourceBindingAttr::RegisterType::C)
      Member.ExplicitOffset = Binding->getSlotNumber() * 16;
  }

  void addResource(const VarDecl &Var, const ResourceType &Type) {
    Resource &R = declare(Var);
    R.Class = Type.Class;
    R.Kind = Type.Kind;
    if (!Type.Contents.isNull())
      R.Type = Types.describe(Type.Contents, Var.getLocation());
    // In DXC only -Zpr orders a matrix that is itself a buffer's element.
    if (R.Type.Kind == DataType::Matrix)
      R.Type.RowMajor = Ctx.getLangOpts().getDefaultMatrixMemoryLayout() ==
                        LangOptions::MatrixMemoryLayout::MatrixRowMajor;
    if (const auto *Array = Ctx.getAsConstantArrayType(Var.getType()))
      R.ArraySize = Ctx.getConstantArrayElementCount(Array);
    else if (Var.getType()->isArrayType())
      R.ArraySize = 0;
    R.GloballyCoherent = !lookThroughAlias(getInnermostElement(Var.getType()),
                                           "__globallycoherent")
                              .isNull();
    R.ComparisonSampler = Type.Name == "SamplerComparisonState";
    R.HasCounter =
        Type.Name.starts_with("Append") || Type.Name.starts_with("Consume");
    if (Type.Kind == llvm::dxil::ResourceKind::CBuffer)
      Result.ConstantBuffers.emplace_back(getSymbol(&Var),
                                          resources().size() - 1);
    else
      R.Variable = getSymbol(&Var);
  }

  void visitFunction(const FunctionDecl &Function) {
    if (Function.doesThisDeclarationHaveABody() &&
        Function.isInExportDeclContext())
      if (std::optional<std::string> Name = getExportName(Function))
        Result.Shared.ExportNames.emplace_back(getSymbol(&Function), *Name);
  }

  void visitTemplate(const FunctionTemplateDecl &Template) {
    const IdentifierInfo *Name = Template.getIdentifier();
    bool Writes = Name && Name->isStr("__f16_write_raw");
    if (!Writes && !(Name && Name->isStr("__f16_read_raw")))
      return;
    for (const FunctionDecl *Copy : Template.specializations())
      Result.RawCopies.push_back(
          {getSymbol(Copy), Writes,
           Types.describe(
               Copy->getParamDecl(0)->getType().getNonReferenceType(),
               Copy->getLocation())});
  }

  std::string getSymbol(GlobalDecl D) {
    return Generator.GetMangledName(D).str();
  }

  ASTContext &Ctx;
  CodeGenerator &Generator;
  TypeDescriber Types;
  bool Vulkan;
  /// Indices of resources: the cbuffer that members now go to, and $Globals.
  std::optional<size_t> OpenBlock, Globals;
};

} // namespace

Program describeProgram(ASTContext &Ctx, CodeGenerator &Generator,
                        bool Vulkan) {
  Collector Found(Ctx, Generator, Vulkan);
  Found.visit(*Ctx.getTranslationUnitDecl());
  Found.Result.Native16Bit = Ctx.getLangOpts().NativeHalfType;
  return std::move(Found.Result);
}

} // namespace f16::hlsl
