//===- UserFile.cpp - Files that people edit ------------------------------===//

#include "UserFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace f16 {

Expected<std::string> readUserFile(StringRef Path, uint64_t MaxBytes) {
  sys::fs::file_status Status;
  if (std::error_code Code = sys::fs::status(Path, Status))
    return createFileError(Path, Code);
  if (!sys::fs::is_regular_file(Status))
    return refuseFile(Path, "not a regular file");
  if (Status.getSize() > MaxBytes)
    return refuseFile(Path, "larger than " + Twine(MaxBytes) + " bytes");

  auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false,
                                      /*IsVolatile=*/true);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  StringRef Text = (*Buffer)->getBuffer();
  Text.consume_front("\xEF\xBB\xBF");
  // UTF-16 without a mark is valid UTF-8, with zeros between the letters.
  size_t Fault = Text.find('\0');
  if (!json::isUTF8(Text, &Fault) || Fault != StringRef::npos)
    return refuseFile(Path, "line " +
                                Twine(Text.take_front(Fault).count('\n') + 1) +
                                ": not UTF-8; save the file as UTF-8");
  return Text.str();
}

Error replaceFile(const std::string &Path, StringRef Text) {
  sys::fs::file_status Old;
  bool Exists = !sys::fs::status(Path, Old);
  // Renaming would get round the file's protection.
  if (Exists && !(Old.permissions() & sys::fs::all_write))
    return createStringError("it is read-only");
  Expected<sys::fs::TempFile> New = sys::fs::TempFile::create(Path + "-%%%%%%");
  if (!New)
    return New.takeError();

  raw_fd_ostream Out(New->FD, /*shouldClose=*/false, /*unbuffered=*/true);
  Out << Text;
  std::error_code Code = Out.error();
  Out.clear_error();
  if (Exists && !Code) {
    // Only root may give a file away, and others need not.
    consumeError(errorCodeToError(
        sys::fs::changeFileOwnership(New->FD, Old.getUser(), Old.getGroup())));
    Code = sys::fs::setPermissions(New->FD, Old.permissions());
  }
  return Code ? joinErrors(errorCodeToError(Code), New->discard())
              : New->keep(Path);
}

Error refuseFile(StringRef Path, const Twine &Cause) {
  return createFileError(Path, createStringError(Cause));
}

} // namespace f16
