//===- Container.cpp - The parts of a container, and its hash -------------===//
//
// libLLVM's writer for a container works only behind a registered target's
// assembler, so the headers are laid out here from its structs.
//
//===----------------------------------------------------------------------===//

#include "Program.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/DXContainer.h"
#include "llvm/IR/Function.h"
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
  Header.ShaderKind = unsigned(P.getKind());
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
    const EntryFunction &Entry = P.Entries.front();
    Parts.emplace_back("ISG1", writeSignature(Entry, Entry.Inputs));
    Parts.emplace_back("OSG1", writeSignature(Entry, Entry.Outputs));
    if (!Entry.PatchConstants.Elements.empty())
      Parts.emplace_back("PSG1", writeSignature(Entry, Entry.PatchConstants));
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
