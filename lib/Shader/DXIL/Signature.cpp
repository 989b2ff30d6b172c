//===- Signature.cpp - From varyings to signatures ------------------------===//

#include "Program.h"

using namespace llvm;
using llvm::dxil::ElementType;

namespace f16::shader::dxil {

std::string Element::name() const {
  return Value == SystemValue::None ? Source->Semantic
                                    : ("SV_" + getInfo(Value).Name).str();
}

bool Element::isDepth() const {
  return is_contained({SystemValue::Depth, SystemValue::DepthLessEqual,
                       SystemValue::DepthGreaterEqual},
                      Value);
}

bool Element::isPerSample() const {
  return Value == SystemValue::SampleIndex ||
         Mode == InterpolationMode::LinearSample ||
         Mode == InterpolationMode::LinearNoperspectiveSample;
}

const Element *Signature::find(SystemValue Value) const {
  auto Found =
      find_if(Elements, [&](const Element &E) { return E.Value == Value; });
  return Found == Elements.end() ? nullptr : &*Found;
}

unsigned Signature::countScalars(unsigned Stream) const {
  unsigned Count = 0;
  for (const Element &E : Elements)
    if (E.At && E.Source->Stream == Stream)
      Count = std::max(Count, E.scalar(E.Rows - 1, E.Lanes));
  return Count;
}

Signature &EntryFunction::getSignature(Port At) {
  if (At == Port::PatchOut || At == Port::DomainIn)
    return PatchConstants;
  return isOutput(At) ? Outputs : Inputs;
}

/// Whether the values at \p At are on their way to the rasteriser, and so say
/// how they are to be interpolated.
static bool isInterpolated(Port At) {
  return is_contained({Port::VertexOut, Port::HullPointIn, Port::HullPointOut,
                       Port::DomainPointIn, Port::DomainOut,
                       Port::GeometryVertexIn, Port::GeometryOut,
                       Port::PixelIn},
                      At);
}

static InterpolationMode getMode(const Element &E) {
  using M = InterpolationMode;
  const Interpolation &Given = E.Source->Mode;
  if (!isInterpolated(E.Source->At))
    return M::Undefined;
  bool Asked =
      Given.Linear || Given.NoPerspective || Given.Centroid || Given.Sample;
  // To DXC a unorm or snorm is no float, unless it has a mode.
  bool IsPlainFloat = E.Type == ElementType::F32 || E.Type == ElementType::F16;
  if (Given.Flat || !(Asked ? isFloat(E.Type) : IsPlainFloat))
    return M::Constant;
  if (Given.NoPerspective || E.Value == SystemValue::Position)
    return Given.Sample     ? M::LinearNoperspectiveSample
           : Given.Centroid ? M::LinearNoperspectiveCentroid
                            : M::LinearNoperspective;
  return Given.Sample     ? M::LinearSample
         : Given.Centroid ? M::LinearCentroid
                          : M::Linear;
}

/// Direct3D's own integers are unsigned, however the shader declares them.
static ElementType getType(const Element &E) {
  ElementType Declared = E.Source->getLeafType().Element;
  if (getInfo(E.Value).Lane != SystemValueInfo::Integer ||
      (E.Value == SystemValue::IsFrontFace && Declared == ElementType::I32))
    return Declared;
  bool MayBeShort =
      E.Value != SystemValue::IsFrontFace && E.Value != SystemValue::Coverage;
  return MayBeShort && getElementSize(Declared) == 2 ? ElementType::U16
                                                     : ElementType::U32;
}

static void addElements(const Varying &V, bool Native16Bit, Signature &To) {
  Element E;
  E.Source = &V;
  E.Is = getRole(V.Value, V.At);
  if (E.Is == Role::Outside)
    return;
  E.Value = E.Is == Role::Arbitrary ? SystemValue::None : V.Value;
  E.Rows = E.Is == Role::Target ? 1 : V.countRows();
  E.Lanes = V.Lanes;
  E.Type = getType(E);
  E.Mode = getMode(E);
  E.IsNarrow = Native16Bit && getElementSize(E.Type) == 2;
  for (; E.FirstRow < V.countRows(); E.FirstRow += E.Rows)
    To.Elements.push_back(E);
}

static Error place(Signature &S, bool Tightly) {
  auto Refuse = [](const Element &E) {
    return makeError("there is no room for '" + E.Source->Name + "'; " +
                         (E.Is == Role::ClipCull
                              ? "clip and cull distances may take 2 registers"
                              : "a signature has 32 registers"),
                     E.Source->Where);
  };
  std::array<SmallVector<Element *>, MaxStreams> Packed;
  unsigned NextRow = 0;
  for (Element &E : S.Elements) {
    if (E.Is == Role::Target) {
      E.At = {E.indices().front(), 0};
    } else if (E.Source->At == Port::VertexIn) {
      // The input assembler fills whole registers.
      E.At = {std::exchange(NextRow, NextRow + E.Rows), 0};
      if (NextRow > MaxRegisters)
        return Refuse(E);
    } else if (E.Is != Role::Unpacked && E.Is != Role::Shadow) {
      Packed[E.Source->Stream].push_back(&E);
    }
  }
  for (ArrayRef<Element *> Stream : Packed)
    if (const Element *Left = pack(Stream, Tightly))
      return Refuse(*Left);
  return Error::success();
}

Error buildSignatures(Program &P) {
  for (EntryFunction &Entry : P.Entries) {
    for (unsigned Index : Entry.Source.Varyings) {
      const Varying &V = P.Shared.Varyings[Index];
      if (getRole(V.Value, V.At) == Role::Invalid || V.Semantic.empty())
        return makeError("'" + V.Name + "' needs a semantic of Direct3D's",
                         V.Where);
      addElements(V, P.Opts.Native16Bit, Entry.getSignature(V.At));
    }
    for (Signature *S : {&Entry.Inputs, &Entry.Outputs, &Entry.PatchConstants})
      if (Error E = place(*S, P.Opts.PackTightly))
        return E;
  }
  return Error::success();
}

} // namespace f16::shader::dxil
