//===- Flags.h - Splitting a dxc command line into flags --------*- C++ -*-===//

#ifndef CLANG_F16_LIB_FRONTEND_DXC_FLAGS_H
#define CLANG_F16_LIB_FRONTEND_DXC_FLAGS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <map>
#include <string>
#include <vector>

namespace f16::dxc {

enum class Flag {
#define FLAG(Id, Name, Form, Value, CC1, Help) Id,
#include "Flags.def"
};

struct CommandLine {
  std::vector<std::string> Inputs, UnknownFlags;
  /// The last value of each flag that was given.
  std::map<Flag, std::string> Values;
  /// The flags that need no more thought, translated and in order.
  std::vector<std::string> CC1;

  bool has(Flag F) const { return Values.count(F); }
  std::string get(Flag F, llvm::StringRef Default = "") const {
    return has(F) ? Values.at(F) : Default.str();
  }
};

llvm::Expected<CommandLine> parse(llvm::ArrayRef<const char *> Args);

} // namespace f16::dxc

#endif
