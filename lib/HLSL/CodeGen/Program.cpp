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
#include "clang/CodeGen/CodeGenABITypes.h"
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
  R.Where = getLocation(D);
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
  R.InputAttachment = getMarkNumber(D, "vk::input_attachment_index");
  R.CombinedSampler = findMark(D, "vk::combinedImageSampler");
  R.PushConstant = Vulkan && findMark(D, "vk::push_constant");
  return R;
}

Resource makeBlock(Resource R, bool IsCBuffer = true) {
  R.Class = IsCBuffer ? ResourceClass::CBuffer : ResourceClass::SRV;
  R.Kind = IsCBuffer ? ResourceKind::CBuffer : ResourceKind::TBuffer;
  R.Type.Kind = DataType::Struct;
  R.Type.TypeName = R.Name;
  return R;
}

class Collector {
public:
  Collector(ASTContext &Ctx, CodeGenerator &Generator, bool Vulkan)
      : Ctx(Ctx), Generator(Generator), Types(Ctx, Vulkan), Vulkan(Vulkan) {}

  Program run(const Stages &EntryPoints, ArrayRef<FunctionDecl *> Stubs) {
    Result.EntryPoints = &EntryPoints;
    Result.Shared.Entries = EntryPoints.Entries;
    Result.Shared.Varyings = EntryPoints.Varyings;
    for (auto [Stage, Stub] : llvm::zip_equal(EntryPoints.Functions, Stubs)) {
      std::vector<llvm::Type *> InMemory;
      for (const Passed &Value :
           llvm::concat<const Passed>(ArrayRef(Stage.Result), Stage.Parameters))
        InMemory.push_back(
            Value.Type->isVoidType()
                ? nullptr
                : CodeGen::convertTypeForMemory(Generator.CGM(), Value.Type));
      Result.Stubs.push_back(
          {getSymbol(Stub), getSymbol(Stage.Function), InMemory});
      Roots.push_back(Stage.Function);
    }
    visit(*Ctx.getTranslationUnitDecl());
    if (Vulkan) {
      spreadArrays();
      orderCounters();
    }
    for (const VarDecl *Var :
         llvm::concat<const VarDecl *>(HeldInGlobals, HeldInBlocks))
      addHolderForDirect3D(*Var);
    for (const FunctionDecl *Read : HeapReads)
      addHeap(*Read);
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
    if (isMatrixOrder(Buffer))
      return;
    if (Buffer.getName() != EndOfBuffer)
      OpenBlocks.push_back(
          makeBlock(declare(Buffer, Vulkan), Buffer.isCBuffer()));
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

    if (Vulkan && findMark(Var, "vk::constant_id"))
      return addSpecialization(Var);

    QualType T = Var.getType();
    bool InBlock = !OpenBlocks.empty();
    if (auto Type = getResourceType(getInnermostElement(T))) {
      if (InBlock && !Vulkan && !Type->isBlock() && !T->isIncompleteArrayType())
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
    R.TypeName = Type.Name;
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
    R.RasterizerOrdered = Type.Name.starts_with("RasterizerOrdered");
    R.ComparisonSampler = Type.Name == "SamplerComparisonState";
    R.HasCounter =
        Type.Name.starts_with("Append") || Type.Name.starts_with("Consume");
  }

  void addResource(const VarDecl &Var) {
    Resource R = declare(Var, Vulkan);
    setType(R, Var.getType(), Var.getLocation());
    Indices[&Var] = resources().size();
    ResourceType Type = *getResourceType(getInnermostElement(Var.getType()));
    if (Type.Name.starts_with("Subpass") && !Vulkan)
      refuse(Var, "a " + Type.Name + " needs -spirv");
    if (Type.isBlock())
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
    if (Exported && !Function.isInlined())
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

  /// Notes the instances of hlsl.h's templates that have no body.
  void visitTemplate(const FunctionTemplateDecl &Template) {
    StringRef Name = Template.getIdentifier() ? Template.getName() : "";
    bool Writes = Name.consume_front("__f16_write_");
    if (!Writes && !Name.consume_front("__f16_read_"))
      return;
    for (const FunctionDecl *Copy : Template.specializations()) {
      QualType T = Copy->getParamDecl(0)->getType().getNonReferenceType();
      if (Name == "raw")
        Result.RawCopies.push_back(
            {getSymbol(Copy), Writes, Types.describe(T, Copy->getLocation())});
      else if (Name == "vertex")
        Result.VertexCopies.push_back(
            {getSymbol(Copy), Writes, Ctx.getCanonicalType(T)});
      else if (Name == "heap")
        HeapReads.push_back(Copy);
    }
  }

  /// A heap, as the type that \p Read takes from it.
  void addHeap(const FunctionDecl &Read) {
    const TemplateArgumentList &Arguments =
        *Read.getTemplateSpecializationArgs();
    QualType T = Arguments[0].getAsType();
    uint64_t Flags = Arguments[1].getAsIntegral().getZExtValue();
    Resource R;
    if (getResourceType(T)) {
      setType(R, T, Read.getLocation());
    } else {
      R = makeBlock(R);
      R.Type = Types.describe(T, Read.getLocation());
    }
    R.Name = R.Class == ResourceClass::Sampler ? "SamplerDescriptorHeap"
                                               : "ResourceDescriptorHeap";
    R.FromHeap = true;
    R.ArraySize = 0;
    R.GloballyCoherent = Flags & HeapCoherent;
    using E = llvm::dxil::ElementType;
    E &Element = R.Type.Element;
    if (Flags & HeapUNorm)
      Element = Element == E::F16 ? E::UNormF16 : E::UNormF32;
    if (Flags & HeapSNorm)
      Element = Element == E::F16 ? E::SNormF16 : E::SNormF32;
    Result.HeapReads.emplace_back(getSymbol(&Read), add(std::move(R)));
  }

  void addSpecialization(const VarDecl &Var) {
    Expr::EvalResult Default;
    (*findMark(Var, "default")->args_begin())->EvaluateAsRValue(Default, Ctx);
    llvm::APInt Bits = Default.Val.isFloat()
                           ? Default.Val.getFloat().bitcastToAPInt()
                           : Default.Val.getInt();
    Result.Shared.Specializations.push_back(
        {Var.getNameAsString(), *getMarkNumber(Var, "vk::constant_id"),
         Types.describe(Var).Element, Bits.getZExtValue()});
    Result.Specializations.push_back(getSymbol(&Var));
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
  SmallVector<const FunctionDecl *> Roots, HeapReads;
  SmallVector<const VarDecl *> Statics;
};

} // namespace

shader::Location getLocation(const Decl &D) {
  PresumedLoc Where =
      D.getASTContext().getSourceManager().getPresumedLoc(D.getLocation());
  if (Where.isInvalid())
    return {};
  return {Where.getFilename(), Where.getLine(), Where.getColumn()};
}

Program describeProgram(ASTContext &Ctx, CodeGenerator &Generator, bool Vulkan,
                        const Stages &EntryPoints,
                        ArrayRef<FunctionDecl *> Stubs) {
  return Collector(Ctx, Generator, Vulkan).run(EntryPoints, Stubs);
}

} // namespace f16::hlsl
