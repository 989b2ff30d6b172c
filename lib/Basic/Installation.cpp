//===- Installation.cpp - Where the product's parts are -------------------===//

#include "clang-f16/Basic/Installation.h"
#include "Configuration.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace f16 {

const char *version() { return CLANG_F16_VERSION; }

std::string executablePath() {
  return sys::fs::getMainExecutable("clang-f16",
                                    reinterpret_cast<void *>(&version));
}

std::string headerDirectory() {
  std::string Program = executablePath();
  StringRef Prefix = sys::path::parent_path(sys::path::parent_path(Program));
  return (Prefix + "/lib/clang-f16/include").str();
}

const char *stockClangPath() { return CLANG_F16_STOCK_CLANG; }

} // namespace f16
