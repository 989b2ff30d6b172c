//===- Varyings.cpp - The Input and Output variables of a stage -----------===//

#include "Varyings.h"
#include "../DataTypes.h"
#include "Emitter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using llvm::dxil::ElementType;

namespace f16::shader::spirv {

static spv::StorageClass getStorage(const Varying &V) {
  return isOutput(V.At) ? spv::StorageClassOutput : spv::StorageClassInput;
}

static std::string spellSemantic(const Varying &V) {
  unsigned Index = V.Indices.front();
  return Index || V.IndexIsWritten ? V.Semantic + utostr(Index) : V.Semantic;
}

static unsigned countVectors(const StageVariable &Variable) {
  return product_of(Variable.Extents, 1U);
}

/// A location has four components, each for a lane of up to 32 bits.
static unsigned countComponents(const StageVariable &Variable) {
  return Variable.Lanes * divideCeil(getElementSize(Variable.Element), 4);
}

static unsigned countLocations(const StageVariable &Variable) {
  return countVectors(Variable) * divideCeil(countComponents(Variable), 4);
}

static bool isPerPatch(const Varying &V) {
  return V.At == Port::PatchOut || V.At == Port::DomainIn;
}

/// -pack-optimized: each takes the first locations that have room left for it,
/// or else new ones. A patch's constants go first.
static void pack(ArrayRef<StageVariable *> All) {
  SmallVector<unsigned> Filled;
  for (bool PerPatch : {true, false}) {
    for (StageVariable &Variable : make_pointee_range(All)) {
      if (isPerPatch(*Variable.Source) != PerPatch)
        continue;
      unsigned Count = countLocations(Variable),
               Width = std::min(countComponents(Variable), 4U);
      Variable.Location = Filled.size();
      for (unsigned First = 0;
           First + Count <= Filled.size() && !Variable.Component; ++First) {
        unsigned Start =
            alignTo(*max_element(ArrayRef(Filled).slice(First, Count)),
                    getElementSize(Variable.Element) == 8 ? 2 : 1);
        if (Start + Width <= 4) {
          Variable.Location = First;
          Variable.Component = Start;
        }
      }
      if (!Variable.Component)
        Filled.append(Count, 0);
      std::fill_n(&Filled[Variable.Location], Count,
                  Variable.Component.value_or(0) + Width);
    }
  }
}

unsigned StageVariables::countVertices(Port At) const {
  if (At == Port::HullPointOut)
    return Entry->OutputVertices;
  return is_contained(
             {Port::HullPointIn, Port::DomainPointIn, Port::GeometryVertexIn},
             At)
             ? Entry->InputVertices
             : 0;
}

StageVariable &StageVariables::getBuiltIn(spv::BuiltIn Which,
                                          spv::StorageClass Storage) {
  for (StageVariable &Known : Variables)
    if (Known.BuiltIn == Which && Known.Storage == Storage)
      return Known;
  StageVariable &New = Variables.emplace_back();
  New.BuiltIn = Which;
  New.Storage = Storage;
  shapeBuiltIn(New);
  return New;
}

StageVariable &StageVariables::addLocated(const Varying &V) {
  StageVariable &New = Variables.emplace_back();
  New.Storage = getStorage(V);
  for (const DataType *T = &V.Type; T->Kind == DataType::Array;
       T = &T->Members.front())
    New.Extents.push_back(T->Count);

  DataType Leaf = V.getLeafType();
  Leaf.MinimumPrecision =
      !Opts.Native16Bit && getElementSize(Leaf.Element) == 2;
  New.Relaxed = Leaf.MinimumPrecision && !Opts.Portable;
  New.Element = getStoredElement(Leaf);
  if (New.Element == ElementType::I1)
    New.Element = ElementType::U32;
  // A matrix of one row or column is a vector.
  if (Leaf.Rows > 1 && Leaf.Count > 1) {
    New.Extents.push_back(Leaf.Rows);
    New.Lanes = Leaf.Count;
    New.IsMatrix = isFloat(New.Element);
  } else {
    New.Lanes = Leaf.Rows * Leaf.Count;
  }
  return New;
}

/// A matrix cannot share its locations, so DXC packs vectors alone.
void StageVariables::split(StageVariable &Whole) {
  StageVariable Part = Whole;
  Part.Extents.clear();
  Part.IsMatrix = false;
  Part.Component = Whole.Component.value_or(0);
  while (Whole.Parts.size() < countVectors(Whole)) {
    Whole.Parts.push_back(&Variables.emplace_back(Part));
    Part.Location += countLocations(Part);
  }
}

/// All clip distances lie in one array, by their semantics' indices. So do all
/// cull distances.
void StageVariables::gatherDistances() {
  SmallVector<unsigned> Distances;
  for (auto [Index, Where] : Slots)
    if (Where.Variable->BuiltIn == spv::BuiltInClipDistance ||
        Where.Variable->BuiltIn == spv::BuiltInCullDistance)
      Distances.push_back(Index);
  sort(Distances, [&](unsigned X, unsigned Y) {
    return std::tie(Shared.Varyings[X].Indices, X) <
           std::tie(Shared.Varyings[Y].Indices, Y);
  });
  for (unsigned Index : Distances) {
    const Varying &V = Shared.Varyings[Index];
    Slot &Where = Slots[Index];
    Where.Variable->Extents.resize(1);
    Where.First = Where.Variable->Extents.front();
    Where.Variable->Extents.front() += V.countRows() * V.Lanes;
  }
}

/// An input that GetAttributeAtVertex reads is an array of a triangle's three.
Error StageVariables::readEachVertex(const Function &F) {
  for (const Instruction &I : instructions(F)) {
    if (getOp(&I) != Op::AttributeAtVertex)
      continue;
    StageVariable &Read =
        *Slots.at(getConstantOperand(getSource(*I.getOperand(0)), 0)).Variable;
    if (Read.BuiltIn)
      return makeError("Vulkan has no system value for each vertex", I);
    Read.Vertices = 3;
  }
  return Error::success();
}

Error StageVariables::assignLocations(spv::StorageClass Storage) {
  SmallVector<StageVariable *> All;
  for (StageVariable &Variable : Variables)
    if (!Variable.BuiltIn && Variable.Storage == Storage)
      All.push_back(&Variable);
  bool MeetsHost =
      Entry->Kind ==
      (Storage == spv::StorageClassOutput ? Stage::Pixel : Stage::Vertex);
  if (Opts.PackTightly && !Opts.AlphabeticalLocations && !MeetsHost &&
      none_of(All, [](const StageVariable *X) {
        return X->Source->VulkanLocation.has_value();
      })) {
    pack(All);
    for (StageVariable *Variable : All)
      if (!Variable->Extents.empty())
        split(*Variable);
    return Error::success();
  }
  // A hull and a domain shader declare the patch's points and its constants in
  // either order.
  Stage Sorted =
      Storage == spv::StorageClassOutput ? Stage::Hull : Stage::Domain;
  if (Opts.AlphabeticalLocations || Entry->Kind == Sorted)
    sort(All, [](const StageVariable *X, const StageVariable *Y) {
      return std::pair(spellSemantic(*X->Source), X->Source) <
             std::pair(spellSemantic(*Y->Source), Y->Source);
    });

  unsigned Next = 0;
  std::map<std::pair<unsigned, unsigned>, const Varying *> Taken;
  for (StageVariable &Variable : make_pointee_range(All)) {
    const Varying &V = *Variable.Source, &First = *All.front()->Source;
    if (V.VulkanLocation.has_value() != First.VulkanLocation.has_value())
      return makeError("'" + V.Name + "' and '" + First.Name +
                           "' must both have a vk::location, or neither",
                       V.Where);
    Variable.Location = V.VulkanLocation.value_or(
        V.Value == SystemValue::Target ? V.Indices.front() : Next);
    unsigned Count = countLocations(Variable);
    Next = Variable.Location + Count;
    for (unsigned I : seq(Count))
      if (auto [Owner, IsNew] = Taken.try_emplace(
              {Variable.Location + I, V.VulkanIndex.value_or(0)}, &V);
          !IsNew)
        return makeError("'" + V.Name + "' overlaps '" + Owner->second->Name +
                             "' at location " + Twine(Variable.Location + I),
                         V.Where);
  }
  return Error::success();
}

Error StageVariables::place(const EntryPoint &Placed, const Function &F) {
  Entry = &Placed;
  for (unsigned Index : Entry->Varyings) {
    const Varying &V = Shared.Varyings[Index];
    Expected<std::optional<spv::BuiltIn>> Which = findBuiltIn(V);
    if (!Which)
      return Which.takeError();
    StageVariable &Variable =
        *Which ? getBuiltIn(**Which, getStorage(V)) : addLocated(V);
    if (!Variable.Source)
      Variable.Source = &V;
    Variable.Vertices = countVertices(V.At);
    Slots[Index] = {&Variable, 0};
    if (getRole(V.Value, V.At) != Role::TessFactor || !V.VulkanBuiltIn.empty())
      continue;
    // Factors may come one by one, as SV_TessFactor0 and so on.
    Slots[Index].First = V.Indices.front();
    if (V.Indices.front() + V.countRows() * V.Lanes > countVectors(Variable))
      return makeError("'" + V.Semantic + "' has at most " +
                           Twine(countVectors(Variable)) + " factors",
                       V.Where);
  }
  gatherDistances();
  if (Error E = readEachVertex(F))
    return E;
  if (Error E = assignLocations(spv::StorageClassInput))
    return E;
  return assignLocations(spv::StorageClassOutput);
}

Id StageVariables::declareType(const StageVariable &Variable) {
  if (getElementSize(Variable.Element) == 2)
    B.require(spv::CapabilityStorageInputOutput16, "SPV_KHR_16bit_storage", 3);
  Id Type = B.vectorType(getVaryingType(B, Variable.Element), Variable.Lanes);
  ArrayRef<unsigned> Arrays = Variable.Extents;
  if (Variable.IsMatrix)
    Type = B.intern(spv::OpTypeMatrix, 0, {Type, Arrays.consume_back()});
  for (unsigned Extent : reverse(Arrays))
    Type = B.intern(spv::OpTypeArray, 0, {Type, B.word(Extent)});
  return Variable.Vertices
             ? B.intern(spv::OpTypeArray, 0, {Type, B.word(Variable.Vertices)})
             : Type;
}

void StageVariables::decorateInterpolation(const StageVariable &Variable) {
  Interpolation Mode =
      Variable.Source ? Variable.Source->Mode : Interpolation();
  if (Variable.Element == ElementType::I1)
    return;
  if (Mode.Flat || !isFloat(Variable.Element) ||
      getElementSize(Variable.Element) == 8)
    return B.decorate(Variable.Declared, spv::DecorationFlat);
  if (Mode.NoPerspective && Variable.BuiltIn != spv::BuiltInBaryCoordNoPerspKHR)
    B.decorate(Variable.Declared, spv::DecorationNoPerspective);
  if (Mode.Sample) {
    B.require(spv::CapabilitySampleRateShading);
    B.decorate(Variable.Declared, spv::DecorationSample);
  } else if (Mode.Centroid) {
    B.decorate(Variable.Declared, spv::DecorationCentroid);
  }
}

void StageVariables::decorateVarying(const StageVariable &Variable) {
  const Varying &V = *Variable.Source;
  Id Target = Variable.Declared;
  if (!Variable.BuiltIn) {
    // Reflection tools find a semantic by this name.
    B.name(Target,
           (isOutput(V.At) ? "out.var." : "in.var.") + spellSemantic(V));
    B.decorate(Target, spv::DecorationLocation, Variable.Location);
  }
  if (Variable.Component)
    B.decorate(Target, spv::DecorationComponent, *Variable.Component);
  if (V.VulkanIndex && V.Value == SystemValue::Target)
    B.decorate(Target, spv::DecorationIndex, *V.VulkanIndex);
  if (isPerPatch(V) &&
      (!Variable.BuiltIn || getRole(V.Value, V.At) == Role::TessFactor))
    B.decorate(Target, spv::DecorationPatch);
  if (V.At == Port::GeometryOut && Entry->Streams.size() > 1) {
    B.require(spv::CapabilityGeometryStreams);
    B.decorate(Target, spv::DecorationStream, V.Stream);
  }
  if (V.At == Port::PixelIn && Variable.Vertices) {
    requireBuiltIn(B, spv::BuiltInBaryCoordKHR, Stage::Pixel);
    B.decorate(Target, spv::DecorationPerVertexKHR);
  }
  if (Variable.Relaxed)
    B.decorate(Target, spv::DecorationRelaxedPrecision);
  if (Opts.Reflect && !V.Semantic.empty())
    reflectSemantic(B, Target, spellSemantic(V));
}

Id StageVariables::declare(StageVariable &Variable) {
  if (Variable.Declared)
    return Variable.Declared;
  Variable.Declared = B.define(
      Builder::Globals, spv::OpVariable,
      B.pointerType(Variable.Storage, declareType(Variable)), Variable.Storage);
  Stage Kind = Entry ? Entry->Kind : Stage::Compute;
  if (Variable.BuiltIn) {
    requireBuiltIn(B, *Variable.BuiltIn, Kind);
    B.decorate(Variable.Declared, spv::DecorationBuiltIn, *Variable.BuiltIn);
  }
  // It changes when the pixel is discarded.
  if (Variable.BuiltIn == spv::BuiltInHelperInvocation && B.minor() >= 6)
    B.decorate(Variable.Declared, spv::DecorationVolatile);
  if (Variable.Source)
    decorateVarying(Variable);
  if (Variable.Storage == spv::StorageClassInput
          ? Kind == Stage::Pixel
          : Kind == Stage::Vertex && !Variable.BuiltIn)
    decorateInterpolation(Variable);
  return Variable.Declared;
}

Words StageVariables::list() {
  Words All;
  for (StageVariable &Variable : Variables) {
    // The host need not supply an input that the optimiser has dropped. But DXC
    // keeps all that is in an array of vertices, if a loop runs over it.
    bool Stays = Variable.Storage == spv::StorageClassOutput ||
                 !Opts.OptLevel || (Variable.Vertices && !Variable.BuiltIn);
    if (Variable.Declared || (Stays && Variable.Parts.empty()))
      All.push_back(declare(Variable));
  }
  return All;
}

} // namespace f16::shader::spirv
