//===- Container.cpp - The parts of a container, and its hash -------------===//
//
// libLLVM writes the signatures and the PSV0 part. Its writer for the container
// itself works only behind a registered target's assembler, so the headers are
// laid out here from its structs.
//
//===----------------------------------------------------------------------===//

#include "Program.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/DXContainer.h"
#include "llvm/IR/Function.h"
#include "llvm/MC/DXContainerPSVInfo.h"
#include "llvm/Support/MD5.h"

using namespace llvm;

namespace f16::shader::dxil {

static_assert(endianness::native == endianness::little,
              "headers are written as they lie in memory");

template <typename T> static std::string toBytes(const T &Object) {
  return {reinterpret_cast<const char *>(&Object), sizeof(T)};
}

std::array<uint8_t, 16> hashContainer(StringRef Bytes) {
  // MD5 with an ending of its own: the last block starts with the length in
  // bits and ends with another word made from the length.
  constexpr size_t Block = 64, Room = Block - 2 * sizeof(uint32_t);
  uint32_t Size = Bytes.size();
  MD5 Hasher;
  Hasher.update(Bytes.drop_back(Size % Block));
  std::string Tail = Bytes.take_back(Size % Block).str() + '\x80';
  if (Tail.size() > Room) {
    Tail.resize(Block);
    Hasher.update(Tail);
    Tail.clear();
  }
  Tail.resize(Room);
  Hasher.update(toBytes(Size << 3) + Tail + toBytes(Size << 1 | 1));

  // The digest is the bare state, and MD5::final would pad once more. The state
  // is the object's first member; the unit test pins that with known digests.
  static_assert(std::is_standard_layout_v<MD5> &&
                std::is_trivially_copyable_v<MD5>);
  std::array<uint8_t, 16> Digest;
  std::memcpy(Digest.data(), &Hasher, Digest.size());
  return Digest;
}

static dxbc::PSV::ResourceType getResourceType(const Binding &Bound) {
  using Kind = dxbc::PSV::ResourceType;
  if (Bound.is(ResourceKind::Sampler))
    return Kind::Sampler;
  if (Bound.is(ResourceKind::CBuffer))
    return Kind::CBV;
  if (Bound.isTyped())
    return Bound.isUAV() ? Kind::UAVTyped : Kind::SRVTyped;
  if (Bound.is(ResourceKind::RawBuffer))
    return Bound.isUAV() ? Kind::UAVRaw : Kind::SRVRaw;
  if (Bound.Source->HasCounter)
    return Kind::UAVStructuredWithCounter;
  return Bound.isUAV() ? Kind::UAVStructured : Kind::SRVStructured;
}

static std::string writePipelineState(const Program &P) {
  const EntryPoint &Entry = P.Entries.front();
  mcdxbc::PSVRuntimeInfo State;
  State.EntryName = Entry.Body->getName();
  State.BaseData.ShaderStage = unsigned(Stage::Compute);
  State.BaseData.NumThreadsX = Entry.Threads[0];
  State.BaseData.NumThreadsY = Entry.Threads[1];
  State.BaseData.NumThreadsZ = Entry.Threads[2];
  State.BaseData.MinimumWaveLaneCount = Entry.WaveSize[0];
  State.BaseData.MaximumWaveLaneCount =
      Entry.WaveSize[0] ? Entry.mostLanes() : ~0U;
  for (const Binding &Bound : P.Bindings) {
    dxbc::PSV::v2::ResourceBindInfo &Info = State.Resources.emplace_back();
    Info.Type = getResourceType(Bound);
    Info.Space = Bound.Source->Space;
    Info.LowerBound = Bound.first();
    Info.UpperBound = Bound.last();
    Info.Kind = dxbc::PSV::ResourceKind(Bound.Source->Kind);
    Info.Flags.Flags = Bound.HasAtomic64;
  }
  State.finalize(Triple::Compute);
  std::string Bytes;
  raw_string_ostream OS(Bytes);
  State.write(OS, /*Version=*/3);
  return Bytes;
}

/// A compute shader's system values are operations, so its signatures are bare.
static std::string writeEmptySignature() {
  std::string Bytes;
  raw_string_ostream OS(Bytes);
  mcdxbc::Signature().write(OS);
  return Bytes;
}

/// The name that a tool looks for the file of -Fd under.
static std::string writeDebugName(StringRef Name) {
  std::string Bytes =
      toBytes(uint16_t(0)) + toBytes(uint16_t(Name.size())) + Name.str();
  Bytes.resize(alignTo(Bytes.size() + 1, sizeof(uint32_t)));
  return Bytes;
}

static std::string writeProgram(const Program &P, StringRef Bitcode) {
  dxbc::ProgramHeader Header{};
  Header.Version = dxbc::ProgramHeader::getVersion(6, P.Opts.ModelMinor);
  Header.ShaderKind =
      unsigned(P.Opts.Library ? Stage::Library : Stage::Compute);
  Header.Size = (sizeof(Header) + Bitcode.size()) / sizeof(uint32_t);
  copy(StringRef("DXIL"), Header.Bitcode.Magic);
  Header.Bitcode.MajorVersion = 1;
  Header.Bitcode.MinorVersion = P.Opts.ModelMinor;
  Header.Bitcode.Offset = sizeof(dxbc::BitcodeHeader);
  Header.Bitcode.Size = Bitcode.size();
  return toBytes(Header) + Bitcode.str();
}

using PartList = SmallVector<std::pair<StringRef, std::string>, 8>;

static std::string writeContainer(const PartList &Parts) {
  uint32_t Start = sizeof(dxbc::Header) + Parts.size() * sizeof(uint32_t);
  std::string Offsets, Contents;
  for (const auto &[Name, Bytes] : Parts) {
    Offsets += toBytes(uint32_t(Start + Contents.size()));
    Contents += Name.str() + toBytes(uint32_t(Bytes.size())) + Bytes;
  }
  dxbc::Header Header{};
  copy(StringRef("DXBC"), Header.Magic);
  Header.Version = {1, 0};
  Header.FileSize = Start + Contents.size();
  Header.PartCount = Parts.size();
  std::string File = toBytes(Header) + Offsets + Contents;
  copy(hashContainer(StringRef(File).substr(offsetof(dxbc::Header, Version))),
       File.begin() + offsetof(dxbc::Header, FileHash));
  return File;
}

Binary writeContainers(const Program &P, const Bitcodes &Forms) {
  PartList Parts;
  Parts.emplace_back("SFI0", toBytes(P.TotalRequirements.Features));
  if (P.Opts.Library) {
    Parts.emplace_back("RDAT", writeRuntimeData(P));
  } else {
    Parts.emplace_back("ISG1", writeEmptySignature());
    Parts.emplace_back("OSG1", writeEmptySignature());
    Parts.emplace_back("PSV0", writePipelineState(P));
    if (!P.Entries.front().RootSignature.empty())
      Parts.emplace_back("RTS0", P.Entries.front().RootSignature);
  }

  Binary Result;
  const std::optional<DebugOptions> &Debug = P.Opts.Debug;
  dxbc::ShaderHash Hash{};
  if (Debug && Debug->HashSource)
    Hash.Flags = to_underlying(dxbc::HashFlags::IncludesSource);
  copy(MD5::hash(arrayRefFromStringRef(Hash.Flags ? Forms.Debug : Forms.Main)),
       Hash.Digest);
  if (P.Opts.SeparateReflection) {
    PartList Described = Parts;
    Described.emplace_back("STAT", writeProgram(P, Forms.Reflection));
    Result.Reflection = writeContainer(Described);
  }
  if (P.Opts.Reflection)
    Parts.emplace_back("STAT", writeProgram(P, Forms.Reflection));
  Parts.emplace_back("HASH", toBytes(Hash));
  if (Debug) {
    Result.DebugName = Debug->FileName.empty()
                           ? toHex(Hash.Digest, /*LowerCase=*/true) + ".pdb"
                           : Debug->FileName;
    Parts.emplace_back("ILDN", writeDebugName(Result.DebugName));
    Parts.emplace_back("ILDB", writeProgram(P, Forms.Debug));
    if (Debug->Separate)
      Result.DebugFile =
          writeProgramDatabase(writeContainer(Parts), Hash.Digest);
    if (!Debug->Embed)
      Parts.pop_back();
  }
  Parts.emplace_back("DXIL", writeProgram(P, Forms.Main));
  Result.Bytes = writeContainer(Parts);
  return Result;
}

} // namespace f16::shader::dxil
