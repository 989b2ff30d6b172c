//===- SourceFiles.cpp - Shaders as Windows saves them --------------------===//

#include "clang-f16/HLSL/SourceFiles.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace f16::hlsl {
namespace {

/// Clang compares a file's size with its text, so the two are made together.
class SourceFile final : public vfs::File {
public:
  SourceFile(const vfs::Status &Stored, std::unique_ptr<MemoryBuffer> Text)
      : Described(vfs::Status::copyWithNewSize(Stored, Text->getBufferSize())),
        Text(std::move(Text)) {
    // So that messages and dependency files name the file with slashes.
    Described.ExposesExternalVFSPath = true;
  }

private:
  ErrorOr<vfs::Status> status() override { return Described; }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name, int64_t,
                                                   bool, bool) override {
    return MemoryBuffer::getMemBufferCopy(Text->getBuffer(), Name);
  }
  std::error_code close() override { return {}; }

  vfs::Status Described;
  std::unique_ptr<MemoryBuffer> Text;
};

std::string withSlashes(const Twine &Path) {
  return sys::path::convert_to_slash(Path.str(), sys::path::Style::windows);
}

class SourceFileSystem final : public vfs::ProxyFileSystem {
public:
  explicit SourceFileSystem(clang::CompilerInstance &CI)
      : ProxyFileSystem(CI.getVirtualFileSystemPtr()), CI(CI) {}

private:
  ErrorOr<vfs::Status> status(const Twine &Path) override {
    ErrorOr<vfs::Status> Stored = ProxyFileSystem::status(withSlashes(Path));
    if (!Stored || !Stored->isRegularFile())
      return Stored;
    auto File = openFileForRead(Path);
    return File ? (*File)->status() : File.getError();
  }

  bool exists(const Twine &Path) override {
    return ProxyFileSystem::exists(withSlashes(Path));
  }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    std::string Real = withSlashes(Path);
    auto File = ProxyFileSystem::openFileForRead(Real);
    if (!File)
      return File;
    ErrorOr<vfs::Status> Stored = (*File)->status();
    if (!Stored || !Stored->isRegularFile())
      return File;
    if (Real != Path.str())
      introduce(Real);
    SourceText Text = decodeSource((*File)->getBuffer(Real, Stored->getSize()));
    if (!Text)
      return Text.getError();
    return std::make_unique<SourceFile>(*Stored, std::move(*Text));
  }

  /// Clang seeks a file's includes in the folder of the name by which it first
  /// read the file, and would find no folder before a backslash.
  void introduce(StringRef Real) {
    if (CI.hasSourceManager())
      if (auto File = CI.getFileManager().getOptionalFileRef(Real))
        CI.getSourceManager().getMemoryBufferForFileOrNone(*File);
  }

  clang::CompilerInstance &CI;
};

} // namespace

SourceText decodeSource(SourceText Stored) {
  if (!Stored)
    return Stored;
  ArrayRef Bytes((*Stored)->getBufferStart(), (*Stored)->getBufferSize());
  if (!hasUTF16ByteOrderMark(Bytes))
    return Stored;
  std::string Converted;
  if (!convertUTF16ToUTF8String(Bytes, Converted))
    return std::make_error_code(std::errc::illegal_byte_sequence);
  return MemoryBuffer::getMemBufferCopy(Converted);
}

void useSourceFiles(clang::CompilerInstance &CI) {
  // The files of one job share a manager.
  if (!CI.hasFileManager())
    CI.setVirtualFileSystem(makeIntrusiveRefCnt<SourceFileSystem>(CI));
}

} // namespace f16::hlsl
