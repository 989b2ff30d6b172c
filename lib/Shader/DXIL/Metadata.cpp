//===- Metadata.cpp - The named metadata that describes a program ---------===//

#include "Program.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using llvm::dxil::ExtPropTags;

namespace f16::shader::dxil {
namespace {

/// The tags in an entry point's list of properties.
enum PropertyTag : unsigned {
  ShaderFlagsTag = 0,
  NumThreadsTag = 4,
  ShaderKindTag = 8,
  WaveSizeTag = 11,
  RootSignatureTag = 12,
  WaveSizeRangeTag = 23,
};

using List = SmallVector<Metadata *, 12>;

class MetadataEmitter {
public:
  explicit MetadataEmitter(Program &P) : P(P), C(P.M.getContext()), B(C) {}
  void run();

private:
  Metadata *number(unsigned N) {
    return ConstantAsMetadata::get(B.getInt32(N));
  }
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
  void addProperties(const EntryPoint &Entry, List &Properties);
  void addEntryPoint(Function *F, MDNode *Resources, const List &Properties);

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
                   flag(R.HasCounter), /*RasterizerOrdered*/ flag(false)});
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

void MetadataEmitter::addProperties(const EntryPoint &Entry, List &Properties) {
  Properties.append({number(NumThreadsTag), numbers(Entry.Threads)});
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

void MetadataEmitter::addEntryPoint(Function *F, MDNode *Resources,
                                    const List &Properties) {
  add("dx.entryPoints",
      tuple({F ? ConstantAsMetadata::get(F) : nullptr,
             MDString::get(C, F ? F->getName() : ""), /*Signatures*/ nullptr,
             Resources, tuple(Properties)}));
}

void MetadataEmitter::run() {
  while (!P.M.named_metadata_empty())
    P.M.eraseNamedMetadata(&*P.M.named_metadata_begin());
  add("llvm.ident", tuple(MDString::get(C, "clang-f16")));
  add("dx.version", numbers({1, P.Opts.ModelMinor}));
  add("dx.valver", numbers({1, ValidatorMinor}));
  add("dx.shaderModel", tuple({MDString::get(C, P.Opts.Library ? "lib" : "cs"),
                               number(6), number(P.Opts.ModelMinor)}));
  MDNode *Resources = describeResources();
  if (Resources)
    add("dx.resources", Resources);

  List Properties;
  if (P.TotalRequirements.Flags)
    Properties = {number(ShaderFlagsTag), ConstantAsMetadata::get(B.getInt64(
                                              P.TotalRequirements.Flags))};
  if (!P.Opts.Library) {
    addProperties(P.Entries.front(), Properties);
    return addEntryPoint(P.Entries.front().Body, Resources, Properties);
  }
  // A library's first entry point has no function and stands for the whole.
  addEntryPoint(nullptr, Resources, Properties);
  for (const EntryPoint &Entry : P.Entries) {
    Properties = {number(ShaderKindTag), number(unsigned(Stage::Compute))};
    addProperties(Entry, Properties);
    addEntryPoint(Entry.Body, nullptr, Properties);
  }
}

void emitMetadata(Program &P) { MetadataEmitter(P).run(); }

} // namespace f16::shader::dxil
