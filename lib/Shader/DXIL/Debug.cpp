//===- Debug.cpp - The program with its source, and the file of -Fd -------===//

#include "Bitcode.h"
#include "Program.h"
#include "llvm/DebugInfo/MSF/MSFBuilder.h"
#include "llvm/DebugInfo/MSF/MappedBlockStream.h"
#include "llvm/DebugInfo/PDB/Native/RawConstants.h"
#include "llvm/DebugInfo/PDB/Native/RawTypes.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/BinaryByteStream.h"
#include "llvm/Support/BinaryStreamWriter.h"

using namespace llvm;

namespace f16::shader::dxil {

Expected<std::string> writeDebugBitcode(Program &P, StringRef DataLayout) {
  const DebugOptions &Debug = *P.Opts.Debug;
  LLVMContext &C = P.M.getContext();
  SmallSetVector<NamedMDNode *, 8> Added;
  auto Add = [&](StringRef Name, ArrayRef<Metadata *> Operands) {
    Added.insert(P.M.getOrInsertNamedMetadata(Name));
    P.M.getNamedMetadata(Name)->addOperand(MDTuple::get(C, Operands));
  };
  auto Number = [&](unsigned Value) {
    return ConstantAsMetadata::get(
        ConstantInt::get(Type::getInt32Ty(C), Value));
  };
  auto Text = [&](StringRef Value) { return MDString::get(C, Value); };

  Add("llvm.module.flags",
      {Number(Module::Warning), Text("Dwarf Version"), Number(4)});
  Add("llvm.module.flags",
      {Number(Module::Warning), Text("Debug Info Version"), Number(3)});
  for (const SourceFile &File : Debug.Sources)
    Add("dx.source.contents", {Text(File.Name), Text(File.Text)});
  StringRef MainFile =
      Debug.Sources.empty() ? P.M.getName() : Debug.Sources.front().Name;
  Add("dx.source.mainFileName", Text(MainFile));
  Add("dx.source.defines",
      SmallVector<Metadata *>(map_range(Debug.Defines, Text)));
  Add("dx.source.args", {});

  Expected<std::string> Bitcode = writeBitcode(P.M, DataLayout, MainFile);
  for (NamedMDNode *Node : Added)
    Node->eraseFromParent();
  return Bitcode;
}

std::string writeProgramDatabase(StringRef Container, ArrayRef<uint8_t> Hash) {
  // The tools of Direct3D look for the container in the sixth stream.
  constexpr unsigned BlockSize = 4096, ContainerStream = 5;
  pdb::InfoStreamHeader Info{};
  Info.Version = pdb::PdbImplVC70;
  Info.Age = 1;
  copy(Hash, Info.Guid.Guid);
  // An empty table of named streams follows the header.
  const uint32_t NoNames[] = {0, 0, 1, 0, 0};

  BumpPtrAllocator Arena;
  msf::MSFBuilder Builder = cantFail(msf::MSFBuilder::create(Arena, BlockSize));
  for (unsigned Stream : seq_inclusive(0U, ContainerStream))
    cantFail(Builder.addStream(Stream == pdb::StreamPDB
                                   ? sizeof(Info) + sizeof(NoNames)
                               : Stream == ContainerStream ? Container.size()
                                                           : 0));
  msf::MSFLayout Layout = cantFail(Builder.generateLayout());

  std::vector<uint8_t> File(size_t(Layout.SB->NumBlocks) * BlockSize);
  MutableBinaryByteStream Bytes(File, endianness::little);
  BinaryStreamWriter Whole(Bytes);
  cantFail(Whole.writeObject(*Layout.SB));
  Whole.setOffset(msf::blockToOffset(Layout.SB->BlockMapAddr, BlockSize));
  cantFail(Whole.writeArray(Layout.DirectoryBlocks));

  using Blocks = msf::WritableMappedBlockStream;
  auto DirectoryBlocks = Blocks::createDirectoryStream(Layout, Bytes, Arena);
  BinaryStreamWriter Directory(*DirectoryBlocks);
  cantFail(Directory.writeInteger<uint32_t>(Layout.StreamSizes.size()));
  cantFail(Directory.writeArray(Layout.StreamSizes));
  for (ArrayRef<support::ulittle32_t> OfStream : Layout.StreamMap)
    cantFail(Directory.writeArray(OfStream));

  auto InfoBlocks =
      Blocks::createIndexedStream(Layout, Bytes, pdb::StreamPDB, Arena);
  BinaryStreamWriter Header(*InfoBlocks);
  cantFail(Header.writeObject(Info));
  cantFail(Header.writeArray(ArrayRef(NoNames)));
  cantFail(Blocks::createIndexedStream(Layout, Bytes, ContainerStream, Arena)
               ->writeBytes(0, arrayRefFromStringRef(Container)));
  return {File.begin(), File.end()};
}

} // namespace f16::shader::dxil
