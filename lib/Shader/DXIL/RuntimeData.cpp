//===- RuntimeData.cpp - The RDAT part of a library -----------------------===//
//
// The part lists a library's resources and functions for the Direct3D runtime.
// The validator compares it byte for byte with its own, so the order in which
// strings and lists are first met matters.
//
//===----------------------------------------------------------------------===//

#include "Program.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/EndianStream.h"
#include <map>

using namespace llvm;

namespace f16::shader::dxil {
namespace {

using Words = std::vector<uint32_t>;

enum PartType : uint32_t {
  StringsPart = 1,
  ListsPart = 2,
  ResourcesPart = 3,
  FunctionsPart = 4,
};

constexpr uint32_t FormatVersion = 0x10, NoReference = ~0U;

class RuntimeDataWriter {
public:
  explicit RuntimeDataWriter(const Program &P) : P(P) { addString(""); }
  std::string run();

private:
  uint32_t addString(StringRef Text);
  uint32_t addList(const std::set<unsigned> &Items);
  Words describeResource(const Binding &Bound);
  Words describeFunction(const Function &F, const Requirements &N);

  const Program &P;
  std::string Strings;
  StringMap<uint32_t> StringOffsets;
  Words Lists;
  std::map<std::set<unsigned>, uint32_t> ListOffsets;
};

} // namespace

static std::string toBytes(ArrayRef<uint32_t> Values) {
  std::string Bytes;
  raw_string_ostream OS(Bytes);
  support::endian::write_array(OS, Values, endianness::little);
  return Bytes;
}

/// A count, a stride, then the rows; or nothing if there are none.
static std::string writeTable(ArrayRef<Words> Rows) {
  if (Rows.empty())
    return {};
  std::string Bytes =
      toBytes({uint32_t(Rows.size()),
               uint32_t(Rows.front().size() * sizeof(uint32_t))});
  for (const Words &Row : Rows)
    Bytes += toBytes(Row);
  return Bytes;
}

uint32_t RuntimeDataWriter::addString(StringRef Text) {
  auto [Place, IsNew] = StringOffsets.try_emplace(Text, Strings.size());
  if (IsNew)
    Strings += Text.str() + '\0';
  return Place->second;
}

uint32_t RuntimeDataWriter::addList(const std::set<unsigned> &Items) {
  if (Items.empty())
    return NoReference;
  auto [Place, IsNew] = ListOffsets.try_emplace(Items, Lists.size());
  if (IsNew) {
    Lists.push_back(Items.size());
    append_range(Lists, Items);
  }
  return Place->second;
}

Words RuntimeDataWriter::describeResource(const Binding &Bound) {
  const Resource &R = *Bound.Source;
  uint32_t Flags = R.GloballyCoherent | R.HasCounter << 1 |
                   R.RasterizerOrdered << 2 | Bound.HasAtomic64 << 4;
  return {uint32_t(R.Class), uint32_t(R.Kind), Bound.ID,          Bound.space(),
          Bound.first(),     Bound.last(),     addString(R.Name), Flags};
}

Words RuntimeDataWriter::describeFunction(const Function &F,
                                          const Requirements &N) {
  StringRef Plain = F.getName();
  if (Plain.consume_front("\01?"))
    Plain = Plain.split('@').first;
  auto Entry = find_if(P.Entries, [&](auto &E) { return E.Body == &F; });
  bool IsEntry = Entry != P.Entries.end();
  auto Kind = uint32_t(IsEntry ? getShaderKind(Entry->Source.Kind)
                               : ShaderKind::Library);
  return {addString(F.getName()),
          addString(Plain),
          addList(N.Bindings),
          /*Dependencies*/ NoReference,
          Kind,
          /*PayloadSize*/ 0,
          /*AttributeSize*/ 0,
          Lo_32(N.Features),
          Hi_32(N.Features),
          N.Stages,
          Kind << 16 | 6 << 4 | N.ModelMinor,
          IsEntry ? Entry->WaveSize[0] | Entry->mostLanes() << 8 : 0,
          /*StageDetails*/ NoReference};
}

std::string RuntimeDataWriter::run() {
  std::vector<Words> Resources, Functions;
  Resources.reserve(P.Bindings.size());
  for (const Binding &Bound : P.Bindings)
    Resources.push_back(describeResource(Bound));
  for (const auto &[F, N] : P.FunctionRequirements)
    Functions.push_back(describeFunction(*F, N));
  Strings.resize(alignTo(Strings.size(), sizeof(uint32_t)));

  SmallVector<std::pair<PartType, std::string>, 4> Parts{
      {StringsPart, Strings},
      {ResourcesPart, writeTable(Resources)},
      {FunctionsPart, writeTable(Functions)},
      {ListsPart, toBytes(Lists)}};
  erase_if(Parts, [](const auto &Part) { return Part.second.empty(); });
  Words Header{FormatVersion, uint32_t(Parts.size())};
  size_t Start = (Header.size() + Parts.size()) * sizeof(uint32_t);
  std::string Contents;
  for (const auto &[Type, Bytes] : Parts) {
    Header.push_back(Start + Contents.size());
    Contents += toBytes({Type, uint32_t(Bytes.size())}) + Bytes;
  }
  return toBytes(Header) + Contents;
}

std::string writeRuntimeData(const Program &P) {
  return RuntimeDataWriter(P).run();
}

} // namespace f16::shader::dxil
