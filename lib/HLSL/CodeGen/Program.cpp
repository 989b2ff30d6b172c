//===- Program.cpp - Listing a shader's resources -------------------------===//
//
// Those without a register are bound in the order of the list, so the order is
// DXC's: that of declaration, but for a cbuffer, which comes where it closes,
// and in DXIL for the resources inside constants, which come last.
//
//===----------------------------------------------------------------------===//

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
using llvm::dxil::ResourceClass;
using llvm::dxil::ResourceKind;

namespace f16::hlsl {
namespace {

/// \p D with its name and place, and no binding.
Resource name(const NamedDecl &D) {
  Resource R;
  R.Name = D.getNameAsString();
  PresumedLoc Where =
      D.getASTContext().getSourceManager().getPresumedLoc(D.getLocation());
  if (Where.isValid())
    R.Where = {Where.getFilename(), Where.getLine(), Where.getColumn()};
  return R;
}

/// \p D with the binding that it asks for.
Resource declare(const NamedDecl &D, bool Vulkan) {
  Resource R = name(D);
  if (const auto *Binding = D.getAttr<HLSLResourceBindingAttr>()) {
    if (Binding->hasRegisterSlot())
      R.Register = Binding->getSlotNumber();
    R.Class = getRegisterClass(*Binding).value_or(R.Class);
    R.Space = Binding->getSpaceNumber();
  }
  R.Binding = getMarkNumber(D, "vk::binding");
  R.Set = getMarkNumber(D, "vk::binding", 1);
  R.CounterBinding = getMarkNumber(D, "vk::counter_binding");
  R.ImageFormat = getMarkText(D, "vk::image_format");
  R.PushConstant = Vulkan && findMark(D, "vk::push_constant");
  return R;
}

Resource makeBlock(Resource R) {
  R.Class = ResourceClass::CBuffer;
  R.Kind = ResourceKind::CBuffer;
  R.Type.Kind = DataType::Struct;
  R.Type.TypeName = R.Name;
  return R;
}

class Collector {
public:
  Collector(ASTContext &Ctx, CodeGenerator &Generator, bool Vulkan)
      : Ctx(Ctx), Generator(Generator), Types(Ctx, Vulkan), Vulkan(Vulkan) {}

  Program run() {
    visit(*Ctx.getTranslationUnitDecl());
    if (Vulkan) {
      spreadArrays();
      orderCounters();
    }
    for (const VarDecl *Var :
         llvm::concat<const VarDecl *>(HeldInGlobals, HeldInBlocks))
      addHolderForDirect3D(*Var);
    Result.Native16Bit = Ctx.getLangOpts().NativeHalfType;
    return std::move(Result);
  }

private:
  std::vector<Resource> &resources() { return Result.Shared.Resources; }

  unsigned add(Resource R) {
    resources().push_back(std::move(R));
    return resources().size() - 1;
  }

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

  void visitBuffer(const HLSLBufferDecl &Buffer) {
    bool RowMajor = findMark(Buffer, "row_major");
    if (RowMajor || findMark(Buffer, "column_major"))
      Types.addMatrixOrder(Buffer.getLocation(), RowMajor);
    else if (Buffer.getName() != EndOfBuffer)
      OpenBlocks.push_back(makeBlock(declare(Buffer, Vulkan)));
    else if (!OpenBlocks.empty())
      closeBlock();
  }

  void closeBlock() {
    add(OpenBlocks.pop_back_val());
    llvm::append_range(HeldInBlocks, llvm::reverse(LoneInBlock));
    LoneInBlock.clear();
  }

  void visitVariable(const VarDecl &Var) {
    if (Var.isTemplated() || !Var.isFirstDecl())
      return;
    if (findMark(Var, "groupshared"))
      return Result.GroupShared.push_back(getSymbol(&Var));
    if (!isUniform(Var))
      return Statics.push_back(&Var);

    QualType T = Var.getType();
    bool InBlock = !OpenBlocks.empty();
    if (auto Type = getResourceType(getInnermostElement(T))) {
      if (InBlock && !Vulkan && Type->Kind != ResourceKind::CBuffer &&
          !T->isIncompleteArrayType())
        (T->isArrayType() ? HeldInBlocks : LoneInBlock).push_back(&Var);
      else
        addResource(Var);
      return;
    }
    if (!Vulkan) {
      if (holdsResource(T))
        (InBlock ? HeldInBlocks : HeldInGlobals).push_back(&Var);
      return addConstant(getOpenBlock(), Var);
    }
    if (findMark(Var, "vk::push_constant"))
      return addConstant(resources()[add(makeBlock(declare(Var, Vulkan)))],
                         Var);
    // DXC takes an empty struct for one of resources.
    bool IsHolder = holdsResource(T) || (!InBlock && !holdsNumber(T));
    if (IsHolder)
      addHolderForVulkan(Var);
    if (!IsHolder || holdsNumber(T))
      addConstant(getOpenBlock(), Var);
  }

  Resource &getOpenBlock() {
    if (!OpenBlocks.empty())
      return OpenBlocks.back();
    if (!Globals) {
      Resource R;
      R.Name = Resource::GlobalsName;
      Globals = add(makeBlock(std::move(R)));
    }
    return resources()[*Globals];
  }

  void addConstant(Resource &Block, const VarDecl &Var) {
    DataType &Member = Block.Type.Members.emplace_back(Types.describe(Var));
    Member.Variable = getSymbol(&Var);
    if (!OpenBlocks.empty())
      return;
    Member.Name = getGlobalName(Var);
    // DXC's DXIL takes the last register for the row, even a struct's `t`.
    for (const auto *Binding : Var.specific_attrs<HLSLResourceBindingAttr>())
      if (Binding->hasRegisterSlot() && !(Vulkan && getRegisterClass(*Binding)))
        Member.ExplicitOffset = Binding->getSlotNumber() * 16;
  }

  /// DXIL's reflection names a member of $Globals with its namespaces.
  std::string getGlobalName(const VarDecl &Var) const {
    return Vulkan || llvm::is_contained(HeldInBlocks, &Var)
               ? Var.getNameAsString()
               : Var.getQualifiedNameAsString();
  }

  /// Gives \p R the type \p T, which is a resource or an array of them.
  void setType(Resource &R, QualType T, SourceLocation Loc) const {
    QualType Element = getInnermostElement(T);
    ResourceType Type = *getResourceType(Element);
    R.Class = Type.Class;
    R.Kind = Type.Kind;
    R.Samples = Type.Samples;
    if (!Type.Contents.isNull()) {
      R.Type = Types.describe(Type.Contents, Loc);
      if (R.ImageFormat.empty())
        R.ImageFormat = getImageFormat(Type.Contents);
    }
    // In DXC only -Zpr orders a matrix that is itself a buffer's element.
    if (R.Type.Kind == DataType::Matrix)
      R.Type.RowMajor = Ctx.getLangOpts().getDefaultMatrixMemoryLayout() ==
                        LangOptions::MatrixMemoryLayout::MatrixRowMajor;
    if (const auto *Array = Ctx.getAsConstantArrayType(T))
      R.ArraySize = Ctx.getConstantArrayElementCount(Array);
    else if (T->isArrayType())
      R.ArraySize = 0;
    R.GloballyCoherent =
        !lookThroughAlias(Element, "__globallycoherent").isNull();
    R.ComparisonSampler = Type.Name == "SamplerComparisonState";
    R.HasCounter =
        Type.Name.starts_with("Append") || Type.Name.starts_with("Consume");
  }

  void addResource(const VarDecl &Var) {
    Resource R = declare(Var, Vulkan);
    setType(R, Var.getType(), Var.getLocation());
    Indices[&Var] = resources().size();
    if (R.Kind == ResourceKind::CBuffer)
      Result.ConstantBuffers.emplace_back(getSymbol(&Var), resources().size());
    else
      R.Variable = getSymbol(&Var);
    add(std::move(R));
  }

  /// Adds the resources in what lies \p Offset bytes into \p Var, the last
  /// holder. Only Vulkan keeps an array of resources together.
  void addHeld(const VarDecl &Var, QualType T, unsigned Offset,
               const Twine &Name) {
    auto SizeOf = [&](QualType Type) {
      return unsigned(Ctx.getTypeSizeInChars(Type).getQuantity());
    };
    Program::Holder &Holder = Result.Holders.back();
    if (!holdsResource(T)) {
      if (holdsNumber(T))
        Holder.Constants.push_back({Offset, SizeOf(T)});
    } else if (QualType Element = Vulkan ? getInnermostElement(T) : T;
               getResourceType(Element)) {
      Resource R = name(Var);
      R.Name = Name.str();
      setType(R, T, Var.getLocation());
      for (unsigned I : llvm::seq(R.ArraySize.value_or(1)))
        Holder.Handles.push_back(
            {Offset + I * SizeOf(Element), unsigned(resources().size()), I});
      add(std::move(R));
    } else if (const ConstantArrayType *Array = Ctx.getAsConstantArrayType(T)) {
      QualType Each = Array->getElementType();
      for (unsigned I : llvm::seq(Array->getZExtSize()))
        addHeld(Var, Each, Offset + I * SizeOf(Each),
                Name + (Vulkan ? "[" : ".") + Twine(I) + (Vulkan ? "]" : ""));
    } else {
      for (const Subobject &Sub : getSubobjects(*T->getAsCXXRecordDecl()))
        addHeld(Var, Sub.Type, Offset + Sub.Offset, Name + "." + Sub.Name);
    }
  }

  /// Returns the resources in \p Var, which are the last so far.
  MutableArrayRef<Resource> addHolder(const VarDecl &Var) {
    size_t First = resources().size();
    Result.Holders.emplace_back().Variable = getSymbol(&Var);
    addHeld(Var, Var.getType(), 0, getGlobalName(Var));
    return MutableArrayRef(resources()).drop_front(First);
  }

  /// Each class of resources counts up from the register with its letter.
  void addHolderForDirect3D(const VarDecl &Var) {
    MutableArrayRef<Resource> Held = addHolder(Var);
    for (const auto *Binding : Var.specific_attrs<HLSLResourceBindingAttr>()) {
      unsigned Count = 0;
      for (Resource &R : Held) {
        if (getRegisterClass(*Binding) == R.Class)
          R.Register = Binding->getSlotNumber() + Count++;
        else if (Binding->hasRegisterSlot())
          continue;
        R.Space = Binding->getSpaceNumber();
      }
    }
  }

  /// The resources take consecutive bindings, whatever their class.
  void addHolderForVulkan(const VarDecl &Var) {
    unsigned Whole = add(declare(Var, Vulkan)), Count = 0;
    for (Resource &R : addHolder(Var)) {
      R.Within = {Whole, Count};
      Count += R.ArraySize.value_or(1);
    }
    resources()[Whole].BindingCount = Count;
  }

  /// Once DXC splits any struct, every array keeps a binding for each element.
  void spreadArrays() {
    if (!Result.Holders.empty())
      for (Resource &R : resources())
        if (R.ArraySize > 0U)
          R.BindingCount = *R.ArraySize;
  }

  void orderCounters() {
    std::vector<unsigned> &Counters = Result.Shared.Counters;
    for (const VarDecl *Buffer : findCounters(Ctx, Roots, Statics))
      Counters.push_back(Indices.at(Buffer));
    // The binding of a counter that there is not stays free.
    for (auto [Index, R] : llvm::enumerate(resources()))
      if (!R.HasCounter && !llvm::is_contained(Counters, Index))
        R.CounterBinding.reset();
  }

  void visitFunction(const FunctionDecl &Function) {
    if (!Function.doesThisDeclarationHaveABody())
      return;
    bool Exported = Function.isInExportDeclContext();
    if (Function.hasAttr<HLSLShaderAttr>() ||
        (Exported && !Function.isInlined()))
      Roots.push_back(&Function);
    if (!Exported)
      return;
    std::string Symbol = getSymbol(&Function);
    if (std::optional<std::string> Name = getExportName(Function))
      Result.Shared.ExportNames.emplace_back(Symbol, *Name);
    if (isMinimumSigned(Function.getReturnType()))
      Result.SignedValues.push_back({Symbol, std::nullopt});
    for (auto [Index, Parameter] : llvm::enumerate(Function.parameters()))
      if (isMinimumSigned(Parameter->getType().getNonReferenceType()))
        Result.SignedValues.push_back({Symbol, Index});
  }

  bool isMinimumSigned(QualType T) const {
    return !Ctx.getLangOpts().NativeHalfType &&
           getLaneType(T)->isBitIntType() &&
           getLaneType(T)->isSignedIntegerType();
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
  Program Result;

  SmallVector<Resource, 1> OpenBlocks;
  /// Indices of resources: $Globals, and those that are variables.
  std::optional<unsigned> Globals;
  llvm::DenseMap<const VarDecl *, unsigned> Indices;
  /// For DXIL, the constants that are or hold resources. DXC takes a cbuffer's
  /// lone resources after its structs and arrays, and from last to first.
  SmallVector<const VarDecl *> HeldInGlobals, HeldInBlocks, LoneInBlock;
  SmallVector<const FunctionDecl *> Roots;
  SmallVector<const VarDecl *> Statics;
};

} // namespace

Program describeProgram(ASTContext &Ctx, CodeGenerator &Generator,
                        bool Vulkan) {
  return Collector(Ctx, Generator, Vulkan).run();
}

} // namespace f16::hlsl
