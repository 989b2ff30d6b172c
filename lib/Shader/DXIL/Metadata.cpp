//===- Metadata.cpp - The named metadata that describes a program ---------===//

#include "Program.h"
#include "StageNumbers.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using llvm::dxil::ExtPropTags;

namespace f16::shader::dxil {
namespace {

/// The tags in an entry point's list of properties.
enum PropertyTag : unsigned {
  ShaderFlagsTag = 0,
  GeometryStateTag = 1,
  DomainStateTag = 2,
  HullStateTag = 3,
  NumThreadsTag = 4,
  ShaderKindTag = 8,
  WaveSizeTag = 11,
  RootSignatureTag = 12,
  WaveSizeRangeTag = 23,
};

/// The tags in the list of a signature's element.
enum ElementTag : unsigned { StreamTag = 0, UsedLanesTag = 3 };

using List = SmallVector<Metadata *, 12>;

class MetadataEmitter {
public:
  explicit MetadataEmitter(Program &P) : P(P), C(P.M.getContext()), B(C) {}
  void run();

private:
  Metadata *number(unsigned N) {
    return ConstantAsMetadata::get(B.getInt32(N));
  }
  Metadata *byte(uint8_t N) { return ConstantAsMetadata::get(B.getInt8(N)); }
  Metadata *flag(bool Set) { return ConstantAsMetadata::get(B.getInt1(Set)); }
  MDNode *numbers(ArrayRef<unsigned> Values) {
    List Operands;
    for (unsigned N : Values)
      Operands.push_back(number(N));
    return tuple(Operands);
  }
  /// DXIL writes null for an empty list.
  MDNode *tuple(ArrayRef<Metadata *> Operands) {
    return Operands.empty() ? nullptr : MDNode::get(C, Operands);
  }
  void add(StringRef Name, MDNode *Node) {
    P.M.getOrInsertNamedMetadata(Name)->addOperand(Node);
  }

  MDNode *describeElements(const Binding &Bound);
  MDNode *describeResource(const Binding &Bound);
  MDNode *describeResources();
  MDNode *describeSignature(const Signature &S);
  MDNode *describeSignatures(const EntryFunction &Entry);
  void addDependencies(const EntryFunction &Entry);
  List describeFlags(uint64_t Flags);
  void addStageState(const EntryFunction &Entry, List &Properties);
  void addProperties(const EntryFunction &Entry, List &Properties);
  void addEntryPoint(const EntryFunction *Entry, MDNode *Resources,
                     const List &Properties);

  Program &P;
  LLVMContext &C;
  IRBuilder<> B;
};

} // namespace

MDNode *MetadataEmitter::describeElements(const Binding &Bound) {
  SmallVector<unsigned, 4> Pairs;
  if (Bound.isTyped())
    Pairs = {unsigned(ExtPropTags::ElementType),
             unsigned(Bound.componentType())};
  else if (Bound.is(ResourceKind::TBuffer))
    Pairs = {unsigned(ExtPropTags::ElementType),
             unsigned(llvm::dxil::ElementType::U32)};
  else if (Bound.is(ResourceKind::StructuredBuffer))
    Pairs = {unsigned(ExtPropTags::StructuredBufferStride),
             Bound.Source->Type.Size};
  if (Bound.HasAtomic64)
    Pairs.append({unsigned(ExtPropTags::Atomic64Use), 1});
  return numbers(Pairs);
}

MDNode *MetadataEmitter::describeResource(const Binding &Bound) {
  const Resource &R = *Bound.Source;
  List Fields{number(Bound.ID),         ConstantAsMetadata::get(Bound.Symbol),
              MDString::get(C, R.Name), number(Bound.space()),
              number(Bound.first()),    number(Bound.count())};
  switch (R.Class) {
  case ResourceClass::SRV:
    Fields.append({number(unsigned(R.Kind)), number(R.Samples)});
    break;
  case ResourceClass::UAV:
    Fields.append({number(unsigned(R.Kind)), flag(R.GloballyCoherent),
                   flag(R.HasCounter), flag(R.RasterizerOrdered)});
    break;
  case ResourceClass::CBuffer:
    Fields.push_back(number(R.Type.Size));
    break;
  case ResourceClass::Sampler:
    Fields.push_back(number(R.ComparisonSampler));
    break;
  }
  Fields.push_back(describeElements(Bound));
  return tuple(Fields);
}

MDNode *MetadataEmitter::describeResources() {
  if (P.Bindings.empty())
    return nullptr;
  std::array<List, 4> ByClass;
  for (const Binding &Bound : P.Bindings)
    ByClass[unsigned(Bound.Source->Class)].push_back(describeResource(Bound));
  List Classes;
  for (const List &Resources : ByClass)
    Classes.push_back(tuple(Resources));
  return tuple(Classes);
}

MDNode *MetadataEmitter::describeSignature(const Signature &S) {
  List Elements;
  for (const Element &E : S.Elements) {
    SmallVector<unsigned, 4> Pairs;
    if (E.Source->Stream)
      Pairs.append({StreamTag, E.Source->Stream});
    if (E.Used)
      Pairs.append({UsedLanesTag, E.Used});
    Element::Place At = E.At.value_or(Element::Place{~0U, ~0U});
    Elements.push_back(tuple(
        {number(Elements.size()), MDString::get(C, E.name()),
         byte(unsigned(E.Type)), byte(getInfo(E.Value).Kind),
         numbers(E.indices()), byte(unsigned(E.Mode)), number(E.Rows),
         byte(E.Lanes), number(At.Row), byte(At.Column), numbers(Pairs)}));
  }
  return tuple(Elements);
}

MDNode *MetadataEmitter::describeSignatures(const EntryFunction &Entry) {
  List All{describeSignature(Entry.Inputs), describeSignature(Entry.Outputs),
           describeSignature(Entry.PatchConstants)};
  return size_t(count(All, nullptr)) == All.size() ? nullptr : tuple(All);
}

/// Each table follows the number of scalars in the signature that it adds.
void MetadataEmitter::addDependencies(const EntryFunction &Entry) {
  unsigned Inputs = Entry.Inputs.countScalars();
  std::vector<uint32_t> Words{Inputs};
  auto AddTable = [&](const DependencyTable &Table) {
    Words.push_back(Table.Scalars.size());
    if (Entry.UsesViewID)
      append_range(Words, Table.getViewMask());
    append_range(Words, Table.getMasks(&Influences::Inputs, Inputs));
  };
  for_each(Entry.OutputTables, AddTable);
  if (Entry.is(Stage::Hull))
    AddTable(Entry.PatchTable);
  if (Entry.is(Stage::Domain)) {
    unsigned Constants = Entry.PatchConstants.countScalars();
    Words.push_back(Constants);
    append_range(Words, Entry.OutputTables.front().getMasks(
                            &Influences::PatchConstants, Constants));
  }
  if (size_t(count(Words, 0U)) != Words.size())
    add("dx.viewIdState",
        tuple(ConstantAsMetadata::get(ConstantDataArray::get(C, Words))));
}

List MetadataEmitter::describeFlags(uint64_t Flags) {
  if (!Flags)
    return {};
  return {number(ShaderFlagsTag), ConstantAsMetadata::get(B.getInt64(Flags))};
}

void MetadataEmitter::addStageState(const EntryFunction &Entry,
                                    List &Properties) {
  const EntryPoint &S = Entry.Source;
  auto Add = [&](PropertyTag Tag, MDNode *State) {
    Properties.append({number(Tag), State});
  };
  switch (S.Kind) {
  case Stage::Hull:
    return Add(
        HullStateTag,
        tuple({ConstantAsMetadata::get(Entry.Patch), number(S.InputVertices),
               number(S.OutputVertices), number(getNumber(S.PatchDomain)),
               number(getNumber(S.Spacing)), number(getNumber(S.Tessellated)),
               ConstantAsMetadata::get(
                   ConstantFP::get(B.getFloatTy(), S.MaxTessFactor))}));
  case Stage::Domain:
    return Add(DomainStateTag,
               numbers({getNumber(S.PatchDomain), S.InputVertices}));
  case Stage::Geometry:
    return Add(GeometryStateTag,
               numbers({getNumber(S.InputPrimitive), S.MaxVertices,
                        getStreamMask(S), getStreamTopology(S), S.Instances}));
  case Stage::Compute:
    return Add(NumThreadsTag, numbers(Entry.Threads));
  case Stage::Vertex:
  case Stage::Pixel:
    return;
  }
}

void MetadataEmitter::addProperties(const EntryFunction &Entry,
                                    List &Properties) {
  addStageState(Entry, Properties);
  if (Entry.WaveSize[0] && P.Opts.ModelMinor >= 8)
    Properties.append({number(WaveSizeRangeTag), numbers(Entry.WaveSize)});
  else if (Entry.WaveSize[0])
    Properties.append({number(WaveSizeTag), numbers(Entry.WaveSize[0])});
  // A shader's root signature is a part of the container instead.
  if (P.Opts.Library && !Entry.RootSignature.empty())
    Properties.append(
        {number(RootSignatureTag),
         tuple(ConstantAsMetadata::get(ConstantDataArray::getString(
             C, Entry.RootSignature, /*AddNull=*/false)))});
}

void MetadataEmitter::addEntryPoint(const EntryFunction *Entry,
                                    MDNode *Resources, const List &Properties) {
  Function *F = Entry ? Entry->Body : nullptr;
  add("dx.entryPoints", tuple({F ? ConstantAsMetadata::get(F) : nullptr,
                               MDString::get(C, F ? F->getName() : ""),
                               Entry ? describeSignatures(*Entry) : nullptr,
                               Resources, tuple(Properties)}));
}

void MetadataEmitter::run() {
  while (!P.M.named_metadata_empty())
    P.M.eraseNamedMetadata(&*P.M.named_metadata_begin());
  add("llvm.ident", tuple(MDString::get(C, "clang-f16")));
  add("dx.version", numbers({1, P.Opts.ModelMinor}));
  add("dx.valver", numbers({1, ValidatorMinor}));
  add("dx.shaderModel", tuple({MDString::get(C, P.getKindName()), number(6),
                               number(P.Opts.ModelMinor)}));
  MDNode *Resources = describeResources();
  if (Resources)
    add("dx.resources", Resources);

  if (!P.Opts.Library) {
    const EntryFunction &Entry = P.Entries.front();
    List Properties =
        describeFlags(P.TotalRequirements.Flags | getOwnFlags(Entry));
    addProperties(Entry, Properties);
    addDependencies(Entry);
    return addEntryPoint(&Entry, Resources, Properties);
  }
  // A library's first entry point has no function and stands for the whole.
  addEntryPoint(nullptr, Resources, describeFlags(P.TotalRequirements.Flags));
  for (const EntryFunction &Entry : P.Entries) {
    List Properties = describeFlags(getOwnFlags(Entry));
    Properties.append({number(ShaderKindTag),
                       number(unsigned(getShaderKind(Entry.Source.Kind)))});
    addProperties(Entry, Properties);
    addEntryPoint(&Entry, nullptr, Properties);
  }
}

void emitMetadata(Program &P) { MetadataEmitter(P).run(); }

} // namespace f16::shader::dxil
