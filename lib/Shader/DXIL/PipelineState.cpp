//===- PipelineState.cpp - The parts that Direct3D links stages by --------===//
//
// The validator compares a signature's part byte for byte with its own. The
// writers in libLLVM share the ends of names and sort in another order, so only
// its structs are used.
//
//===----------------------------------------------------------------------===//

#include "Program.h"
#include "StageNumbers.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using llvm::dxil::ElementType;
namespace PSV = dxbc::PSV;

namespace f16::shader::dxil {
namespace {

/// Names, each stored once and ended by a zero.
class Strings {
public:
  uint32_t add(StringRef Text) {
    auto [Place, IsNew] = Offsets.try_emplace(Text, Bytes.size());
    if (IsNew)
      Bytes += Text.str() + '\0';
    return Place->second;
  }
  std::string take() {
    Bytes.resize(alignTo(Bytes.size(), sizeof(uint32_t)));
    return std::move(Bytes);
  }

private:
  std::string Bytes;
  StringMap<uint32_t> Offsets;
};

} // namespace

template <typename T> static void append(std::string &To, const T &Object) {
  To.append(reinterpret_cast<const char *>(&Object), sizeof(T));
}

template <typename T>
static void appendAll(std::string &To, const std::vector<T> &Objects) {
  for (const T &Object : Objects)
    append(To, Object);
}

/// Padding and the rest of a union must be zero too.
template <typename T> static void clear(T &Object) {
  std::memset(static_cast<void *>(&Object), 0, sizeof(T));
}

static dxbc::SigComponentType getComponentType(ElementType Type) {
  using C = dxbc::SigComponentType;
  switch (Type) {
  case ElementType::I1:
  case ElementType::U32:
    return C::UInt32;
  case ElementType::I32:
    return C::SInt32;
  case ElementType::F32:
    return C::Float32;
  case ElementType::U16:
    return C::UInt16;
  case ElementType::I16:
    return C::SInt16;
  case ElementType::F16:
    return C::Float16;
  default:
    return C::Unknown;
  }
}

static dxbc::SigMinPrecision getPrecision(const Element &E) {
  using M = dxbc::SigMinPrecision;
  if (E.IsNarrow)
    return M::Default;
  return E.Type == ElementType::F16   ? M::Float16
         : E.Type == ElementType::I16 ? M::SInt16
         : E.Type == ElementType::U16 ? M::UInt16
                                      : M::Default;
}

static dxbc::D3DSystemValue getSystemValue(const Element &E, unsigned Row,
                                           EntryPoint::Domain Shape) {
  using V = dxbc::D3DSystemValue;
  if (E.Is != Role::TessFactor)
    return V(getInfo(E.Value).Direct3D);
  bool IsEdge = E.Value == SystemValue::TessFactor;
  switch (Shape) {
  case EntryPoint::Domain::Isoline:
    return Row ? V::FinalLineDetailTessfactor : V::FinalLineDensityTessfactor;
  case EntryPoint::Domain::Triangle:
    return IsEdge ? V::FinalTriEdgeTessfactor : V::FinalTriInsideTessfactor;
  case EntryPoint::Domain::Quad:
    return IsEdge ? V::FinalQuadEdgeTessfactor : V::FinalQuadInsideTessfactor;
  }
  llvm_unreachable("every domain has its factors");
}

std::string writeSignature(const EntryFunction &Entry, const Signature &S) {
  using Record = dxbc::ProgramSignatureElement;
  std::vector<Record> Records;
  Strings Names;
  for (const Element &E : S.Elements) {
    unsigned Column = E.At ? E.At->Column : 0, Used = E.Used << Column;
    for (auto [Row, Index] : enumerate(E.indices())) {
      Record &R = Records.emplace_back();
      R.Stream = E.Source->Stream;
      R.NameOffset = Names.add(E.name());
      R.Index = Index;
      R.SystemValue = getSystemValue(E, Row, Entry.Source.PatchDomain);
      R.CompType = getComponentType(E.Type);
      R.Register = E.At ? E.At->Row + Row : ~0U;
      R.Mask = E.allLanes() << Column;
      R.ExclusiveMask = isOutput(E.Source->At) ? ~Used & 0xf : Used;
      R.MinPrecision = getPrecision(E);
    }
  }
  // Not a stable sort, since the validator's is not: ties must fall its way.
  std::sort(Records.begin(), Records.end(),
            [](const Record &A, const Record &B) {
              return std::tie(A.Stream, A.Register, A.NameOffset) <
                     std::tie(B.Stream, B.Register, B.NameOffset);
            });
  dxbc::ProgramSignatureHeader Header{uint32_t(Records.size()), sizeof(Header)};
  for (Record &R : Records)
    R.NameOffset += sizeof(Header) + Records.size() * sizeof(Record);
  std::string Bytes;
  append(Bytes, Header);
  appendAll(Bytes, Records);
  return Bytes + Names.take();
}

static PSV::ResourceType getResourceType(const Binding &Bound) {
  using Kind = PSV::ResourceType;
  if (Bound.is(ResourceKind::Sampler))
    return Kind::Sampler;
  if (Bound.is(ResourceKind::CBuffer))
    return Kind::CBV;
  if (Bound.isTyped() || Bound.is(ResourceKind::TBuffer))
    return Bound.isUAV() ? Kind::UAVTyped : Kind::SRVTyped;
  if (Bound.is(ResourceKind::RawBuffer))
    return Bound.isUAV() ? Kind::UAVRaw : Kind::SRVRaw;
  if (Bound.Source->HasCounter)
    return Kind::UAVStructuredWithCounter;
  return Bound.isUAV() ? Kind::UAVStructured : Kind::SRVStructured;
}

static void appendResources(std::string &To, const Program &P) {
  PSV::v2::ResourceBindInfo Info;
  append(To, uint32_t(P.Bindings.size()));
  if (!P.Bindings.empty())
    append(To, uint32_t(sizeof(Info)));
  for (const Binding &Bound : P.Bindings) {
    Info.Type = getResourceType(Bound);
    Info.Space = Bound.Source->Space;
    Info.LowerBound = Bound.first();
    Info.UpperBound = Bound.last();
    Info.Kind = PSV::ResourceKind(Bound.Source->Kind);
    Info.Flags.Flags = Bound.HasAtomic64;
    append(To, Info);
  }
}

static void describeStage(const EntryFunction &Entry,
                          PSV::v3::RuntimeInfo &Info) {
  const EntryPoint &S = Entry.Source;
  dxbc::PipelinePSVInfo &Own = Info.StageInfo;
  bool HasPosition = Entry.Outputs.has(SystemValue::Position);
  Info.GeomData.SigPatchConstOrPrimVectors =
      Entry.PatchConstants.countRegisters();
  switch (S.Kind) {
  case Stage::Vertex:
    Own.VS.OutputPositionPresent = HasPosition;
    return;
  case Stage::Hull:
    Own.HS = {S.InputVertices, S.OutputVertices, getNumber(S.PatchDomain),
              getNumber(S.Tessellated)};
    return;
  case Stage::Domain:
    Own.DS.InputControlPointCount = S.InputVertices;
    Own.DS.OutputPositionPresent = HasPosition;
    Own.DS.TessellatorDomain = getNumber(S.PatchDomain);
    return;
  case Stage::Geometry:
    Own.GS.InputPrimitive = getNumber(S.InputPrimitive);
    Own.GS.OutputTopology = getStreamTopology(S);
    Own.GS.OutputStreamMask = getStreamMask(S);
    Own.GS.OutputPositionPresent = HasPosition;
    Info.GeomData.MaxVertexCount = S.MaxVertices;
    return;
  case Stage::Pixel:
    Own.PS.DepthOutput =
        any_of(Entry.Outputs.Elements, std::mem_fn(&Element::isDepth));
    Own.PS.SampleFrequency =
        any_of(Entry.Inputs.Elements, std::mem_fn(&Element::isPerSample));
    return;
  case Stage::Compute:
    Info.NumThreadsX = Entry.Threads[0];
    Info.NumThreadsY = Entry.Threads[1];
    Info.NumThreadsZ = Entry.Threads[2];
    return;
  }
}

static void describeElement(const Element &E, Strings &Names,
                            std::vector<uint32_t> &Indices,
                            PSV::v0::SignatureElement &Record) {
  clear(Record);
  Record.NameOffset = Names.add(E.Is == Role::Arbitrary ? E.name() : "");
  ArrayRef<unsigned> Own = E.indices();
  Record.IndicesOffset =
      std::search(Indices.begin(), Indices.end(), Own.begin(), Own.end()) -
      Indices.begin();
  if (Record.IndicesOffset == Indices.size())
    append_range(Indices, Own);
  Record.Rows = E.Rows;
  Record.Cols = E.Lanes;
  if (E.At) {
    Record.Allocated = true;
    Record.StartRow = E.At->Row;
    Record.StartCol = E.At->Column;
  }
  Record.Kind = PSV::SemanticKind(getInfo(E.Value).Kind);
  Record.Type = PSV::ComponentType(getComponentType(E.Type));
  Record.Mode = E.Mode;
  Record.Stream = E.Source->Stream;
}

/// These tables cover whole registers.
static void appendDependencies(std::string &To, const EntryFunction &Entry) {
  SmallVector<const DependencyTable *> Tables(
      make_pointer_range(Entry.OutputTables));
  Tables.push_back(&Entry.PatchTable);
  if (Entry.UsesViewID)
    for (const DependencyTable *Table : Tables)
      appendAll(To, Table->getViewMask());
  for (const DependencyTable *Table : Tables)
    appendAll(To, Table->getMasks(&Influences::Inputs,
                                  Columns * Entry.Inputs.countRegisters()));
  if (Entry.is(Stage::Domain))
    appendAll(To, Tables.front()->getMasks(
                      &Influences::PatchConstants,
                      Columns * Entry.PatchConstants.countRegisters()));
}

std::string writePipelineState(const Program &P) {
  const EntryFunction &Entry = P.Entries.front();
  Strings Names;
  Names.add("");
  std::vector<uint32_t> Indices;
  std::vector<PSV::v0::SignatureElement> Records;
  for (const Signature *S :
       {&Entry.Inputs, &Entry.Outputs, &Entry.PatchConstants})
    for (const Element &E : S->Elements)
      describeElement(E, Names, Indices, Records.emplace_back());

  PSV::v3::RuntimeInfo Info;
  clear(Info);
  describeStage(Entry, Info);
  Info.MinimumWaveLaneCount = Entry.WaveSize[0];
  Info.MaximumWaveLaneCount = Entry.WaveSize[0] ? Entry.mostLanes() : ~0U;
  Info.ShaderStage = unsigned(P.getKind());
  Info.UsesViewID = Entry.UsesViewID;
  Info.SigInputElements = Entry.Inputs.Elements.size();
  Info.SigOutputElements = Entry.Outputs.Elements.size();
  Info.SigPatchOrPrimElements = Entry.PatchConstants.Elements.size();
  Info.SigInputVectors = Entry.Inputs.countRegisters();
  for (unsigned Stream : seq(MaxStreams))
    Info.SigOutputVectors[Stream] = Entry.Outputs.countRegisters(Stream);
  Info.EntryNameOffset = Names.add(Entry.Body->getName());

  std::string Bytes, Text = Names.take();
  append(Bytes, uint32_t(sizeof(Info)));
  append(Bytes, Info);
  appendResources(Bytes, P);
  append(Bytes, uint32_t(Text.size()));
  Bytes += Text;
  append(Bytes, uint32_t(Indices.size()));
  appendAll(Bytes, Indices);
  if (!Records.empty())
    append(Bytes, uint32_t(sizeof(Records.front())));
  appendAll(Bytes, Records);
  appendDependencies(Bytes, Entry);
  return Bytes;
}

} // namespace f16::shader::dxil
