//===- StageLimits.cpp - Direct3D's rules for graphics stages -------------===//

#include "Program.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace f16::shader::dxil {

using Domain = EntryPoint::Domain;

constexpr unsigned MaxSemanticLength = 64, MaxControlPoints = 32,
                   MaxPatchScalars = 3968, MaxStreamScalars = 1024,
                   MaxStreamVertices = 1024, MaxInstances = 32;
constexpr float MaxTessFactor = 64;

static Error refuse(const Element &E, const Twine &Fault) {
  return makeError("'" + E.name() + "' " + Fault, E.Source->Where);
}

static Error refuse(const EntryFunction &Entry, const Twine &Fault) {
  return makeError("'" + Entry.Source.Name + "' " + Fault, Entry.Source.Where);
}

static bool hasPerspective(const Element &E) {
  return !E.Source->Mode.NoPerspective;
}

static Error checkElement(const Element &E, ArrayRef<Element> Earlier) {
  if (E.name().size() > MaxSemanticLength)
    return refuse(E, formatv("is longer than {0} letters", MaxSemanticLength));
  if (E.Is == Role::Arbitrary || E.Is == Role::Target || E.Is == Role::ClipCull)
    return Error::success();
  bool IsWeights = E.Value == SystemValue::Barycentrics;
  if (E.indices().front() > unsigned(IsWeights))
    return refuse(E, "cannot have the index " + Twine(E.indices().front()));
  if ((IsWeights || E.Value == SystemValue::Position) &&
      E.Lanes != getInfo(E.Value).Lanes)
    return refuse(E, formatv("needs {0} floats", getInfo(E.Value).Lanes));
  if (IsWeights && E.Mode == InterpolationMode::Constant)
    return refuse(E, "cannot be 'nointerpolation'");
  for (const Element &Other : Earlier) {
    if (E.isDepth() && Other.isDepth())
      return refuse(E, "is the second depth that this shader writes");
    if (IsWeights && Other.Value == E.Value &&
        hasPerspective(Other) == hasPerspective(E))
      return refuse(E, "may come only once with perspective, and once without");
  }
  return Error::success();
}

static unsigned countLanes(const Signature &S) {
  unsigned Count = 0;
  for (const Element &E : S.Elements)
    Count += E.Rows * E.Lanes;
  return Count;
}

static Error checkTessFactors(const EntryFunction &Entry) {
  Domain Shape = Entry.Source.PatchDomain;
  unsigned Inner = Shape == Domain::Quad ? 2 : Shape == Domain::Triangle;
  for (auto [Value, Count] :
       {std::pair(SystemValue::TessFactor, Inner + 2),
        std::pair(SystemValue::InsideTessFactor, Inner)}) {
    const Element *E = Entry.PatchConstants.find(Value);
    if (E && E->Rows != Count)
      return refuse(*E, formatv("needs {0} floats in this domain", Count));
    if (!E && Count && Entry.is(Stage::Hull))
      return refuse(Entry,
                    "needs a patch constant 'SV_" + getInfo(Value).Name + "'");
  }
  return Error::success();
}

static Error checkPatches(const EntryFunction &Entry) {
  using Topology = EntryPoint::Topology;
  const EntryPoint &S = Entry.Source;
  if (std::max(S.InputVertices, S.OutputVertices) > MaxControlPoints)
    return refuse(Entry, formatv("has a patch of more than {0} control points",
                                 MaxControlPoints));
  if (!Entry.is(Stage::Hull))
    return checkTessFactors(Entry);
  if (!Entry.Patch || !S.OutputVertices)
    return refuse(Entry, "needs a patch-constant function and control points");
  if (S.OutputVertices * countLanes(Entry.Outputs) > MaxPatchScalars)
    return refuse(Entry, formatv("writes more than {0} scalars for a patch",
                                 MaxPatchScalars));
  if (S.Tessellated != Topology::Point &&
      (S.Tessellated == Topology::Line) != (S.PatchDomain == Domain::Isoline))
    return refuse(Entry, "has an output topology that its domain cannot give");
  if (std::isnan(S.MaxTessFactor) || S.MaxTessFactor < 1 ||
      S.MaxTessFactor > MaxTessFactor)
    return refuse(Entry, "needs a 'maxtessfactor' from 1 to 64");
  return checkTessFactors(Entry);
}

static Error checkStreams(const EntryFunction &Entry) {
  const EntryPoint &S = Entry.Source;
  if (S.Streams.empty())
    return refuse(Entry, "needs a stream");
  if (S.MaxVertices > MaxStreamVertices ||
      S.MaxVertices * countLanes(Entry.Outputs) > MaxStreamScalars)
    return refuse(Entry,
                  formatv("may emit {0} vertices of {1} scalars; Direct3D "
                          "allows {2} scalars in all",
                          S.MaxVertices, countLanes(Entry.Outputs),
                          MaxStreamScalars));
  if (!S.Instances || S.Instances > MaxInstances)
    return refuse(Entry, formatv("needs 1 to {0} instances", MaxInstances));
  return Error::success();
}

/// The bound that a conservative depth promises is on the depth of a sample.
static Error checkConservativeDepth(const EntryFunction &Entry) {
  const Element *Position = Entry.Inputs.find(SystemValue::Position);
  if (!Position ||
      Position->Mode == InterpolationMode::LinearNoperspectiveCentroid ||
      any_of(Entry.Inputs.Elements, std::mem_fn(&Element::isPerSample)))
    return Error::success();
  for (const Element &E : Entry.Outputs.Elements)
    if (E.isDepth() && E.Value != SystemValue::Depth)
      return refuse(*Position, "must be 'centroid' or 'sample' in a shader "
                               "that writes '" +
                                   E.name() + "'");
  return Error::success();
}

Error checkStageLimits(const EntryFunction &Entry) {
  for (const Signature *S :
       {&Entry.Inputs, &Entry.Outputs, &Entry.PatchConstants})
    for (auto [Index, E] : enumerate(S->Elements))
      if (Error Fault =
              checkElement(E, ArrayRef(S->Elements).take_front(Index)))
        return Fault;
  switch (Entry.Source.Kind) {
  case Stage::Hull:
  case Stage::Domain:
    return checkPatches(Entry);
  case Stage::Geometry:
    return checkStreams(Entry);
  case Stage::Pixel:
    return checkConservativeDepth(Entry);
  case Stage::Vertex:
  case Stage::Compute:
    return Error::success();
  }
  llvm_unreachable("every stage is checked");
}

} // namespace f16::shader::dxil
