//===- ModelStages.cpp - Graphics stages in the model of DXIL -------------===//

#include "ModelStages.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Metadata.h"

using namespace llvm;

namespace f16::test {

Resource *StageModel::find(const Twine &Name) const {
  auto Found = find_if(J.Resources, [Text = Name.str()](const Resource &R) {
    return R.Name == Text;
  });
  return Found == J.Resources.end() ? nullptr : &*Found;
}

Resource &StageModel::get(const Twine &Name) const {
  Resource *Found = find(Name);
  if (!Found)
    fail(Name + " is not bound");
  return *Found;
}

bool StageModel::isHelper(unsigned Thread) const {
  const Resource *Coverage = find("in.SV_Coverage0");
  return Discarded.count(Thread) ||
         (Coverage && !Coverage->read(4ULL * Thread, 4));
}

/// Each access starts with an element, a row and a lane.
const MDNode &StageModel::getElement(const Operation &O, Signature In) const {
  const auto *List =
      Signatures ? cast_or_null<MDNode>(Signatures->getOperand(In)) : nullptr;
  if (!List || O.bits(0) >= List->getNumOperands())
    fail("the signature has no element " + Twine(O.bits(0)));
  return *cast<MDNode>(List->getOperand(O.bits(0)));
}

StageModel::Scalar StageModel::getScalar(const Operation &O,
                                         Signature In) const {
  const MDNode &Element = getElement(O, In);
  if (O.bits(1) >= getNumber(Element, 6) || O.bits(2) >= getNumber(Element, 7))
    fail("an access lies outside its element of a signature");
  return {
      cast<MDString>(Element.getOperand(1))->getString().str() +
          utostr(getNumber(*cast<MDNode>(Element.getOperand(4)), O.bits(1))),
      O.bits(2)};
}

static uint64_t getOffset(const Resource &R, uint64_t Index, unsigned Lane) {
  if (Index >= R.Size[0] || Lane >= R.Type.Lanes)
    fail(R.Name + " has no lane " + Twine(Lane) + " of element " +
         Twine(Index));
  return Index * R.Type.texelBytes();
}

Constant *StageModel::read(const Operation &O, StringRef Prefix,
                           const Scalar &Which, uint64_t Index) const {
  auto [Name, Lane] = Which;
  const Resource &R = get(Prefix + Name);
  return O.result(
      readComponent(R, getOffset(R, Index, Lane), Lane, O.laneType()));
}

void StageModel::write(const Twine &Prefix, const Scalar &Which, uint64_t Index,
                       const Constant &Value) const {
  auto [Name, Lane] = Which;
  Resource &R = get(Prefix + Name);
  uint64_t Bits = 0;
  if (const auto *Real = dyn_cast<ConstantFP>(&Value); Real && R.Type.isFloat())
    Bits = encodeFloat(Real->getValue().convertToDouble(), R.Type.Bits);
  else if (const auto *Integer = dyn_cast<ConstantInt>(&Value);
           Integer && !R.Type.isFloat())
    Bits = R.Type.Holds == Format::Signed ? Integer->getSExtValue()
                                          : Integer->getZExtValue();
  else
    fail(R.Name + " is given an undefined value, or one of the wrong type");
  unsigned Width = R.Type.Bits / 8;
  R.write(getOffset(R, Index, Lane) + uint64_t(Lane) * Width, Width, Bits);
}

/// The input is taken to be a plane across the quad.
Constant *StageModel::evaluateSnapped(const Operation &O,
                                      unsigned Thread) const {
  auto At = [&](unsigned Pixel) {
    return cast<ConstantFP>(read(O, "in.", getScalar(O, Inputs), Pixel))
        ->getValue()
        .convertToDouble();
  };
  unsigned First = Thread & ~3;
  return O.realResult(At(Thread) +
                      double(O.integer(3)) / 16 * (At(First + 1) - At(First)) +
                      double(O.integer(4)) / 16 * (At(First + 2) - At(First)));
}

void StageModel::storeOutput(const Operation &O, unsigned Thread) {
  Scalar Which = getScalar(O, Outputs);
  if (HasStreams) {
    const auto *Tags =
        cast_or_null<MDNode>(getElement(O, Outputs).operands().back());
    unsigned At = findTag(Tags, /*Stream*/ 0);
    Streams[At ? getNumber(*Tags, At) : 0].Vertex[Which] = O.Operands[3];
  } else if (!isHelper(Thread)) {
    write("out.", Which, Thread, *O.Operands[3]);
  }
}

static std::string getPrefix(unsigned Stream) {
  return "out" + (Stream ? utostr(Stream) : "") + ".";
}

void StageModel::emit(unsigned Stream) {
  for (const auto &[Which, Value] : Streams[Stream].Vertex)
    write(getPrefix(Stream), Which, Streams[Stream].Vertices, *Value);
  ++Streams[Stream].Vertices;
  for (StreamState &Each : Streams)
    Each.Vertex.clear();
}

static Constant *getSamplePosition(const Operation &O, uint64_t Sample) {
  static constexpr double Sixteenths[][2] = {
      {-2, -6}, {6, -2}, {-6, 2}, {2, 6}};
  if (Sample >= std::size(Sixteenths))
    return O.result({0, 0});
  return O.result({encodeFloat(Sixteenths[Sample][0] / 16, 32),
                   encodeFloat(Sixteenths[Sample][1] / 16, 32)});
}

Constant *StageModel::call(const Operation &O, unsigned Thread) {
  auto ReadSystemValue = [&](StringRef Name, unsigned Lane = 0) {
    return read(O, "in.SV_", {Name.str() + "0", Lane}, Thread);
  };
  switch (O.Code) {
    // clang-format off
  case 4:   return read(O, "in.", getScalar(O, Inputs), O.has(3) ? O.bits(3) : Thread);
  case 75:  return getSamplePosition(O, O.bits(1));
  case 76:  return getSamplePosition(O, O.bits(0));
  case 77:  return O.result(4);
  case 87:  return evaluateSnapped(O, Thread);
  case 88:  return read(O, "sample.", getScalar(O, Inputs), O.bits(3));
  case 89:  return read(O, "centroid.", getScalar(O, Inputs), Thread);
  case 90:  return ReadSystemValue("SampleIndex");
  case 91:  return ReadSystemValue("Coverage");
  case 92:  return ReadSystemValue("InnerCoverage");
  case 100: return O.result(Thread);
  case 103: return read(O, "out.", getScalar(O, Outputs), O.bits(3));
  case 104: return read(O, "patch.", getScalar(O, PatchConstants), 0);
  case 105: return ReadSystemValue("DomainLocation", O.bits(0));
  case 107: return O.result(Thread);
  case 108: return ReadSystemValue("PrimitiveID");
  case 137: return read(O, "vertex.", getScalar(O, Inputs), O.bits(3));
  case 138: return ReadSystemValue("ViewID");
  case 221: return O.result(isHelper(Thread));
  case 256: return ReadSystemValue("StartVertexLocation");
  case 257: return ReadSystemValue("StartInstanceLocation");
    // clang-format on
  case 5:
    storeOutput(O, Thread);
    break;
  case 82:
    if (O.bits(0))
      Discarded.insert(Thread);
    break;
  case 97:
    emit(O.bits(0));
    break;
  case 98: {
    StreamState &State = Streams[O.bits(0)];
    get(getPrefix(O.bits(0)) + "Cuts")
        .write(4ULL * State.Cuts++, 4, State.Vertices);
    break;
  }
  case 106:
    write("patch.", getScalar(O, PatchConstants), 0, *O.Operands[3]);
    break;
  default:
    return nullptr;
  }
  return O.result({});
}

} // namespace f16::test
