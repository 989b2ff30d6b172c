//===- Watching.h - Asking the editor to watch files ------------*- C++ -*-===//

#ifndef CLANG_F16_TOOLING_LSP_WATCHING_H
#define CLANG_F16_TOOLING_LSP_WATCHING_H

#include "llvm/Support/LSP/Transport.h"

namespace f16 {

/// What matters here of the parameters of `initialize`. LLVM's InitializeParams
/// lacks it.
struct Capabilities {
  bool WatchesFiles = false;
};

bool fromJSON(const llvm::json::Value &Params, Capabilities &Result,
              llvm::json::Path);

/// Registers for workspace/didChangeWatchedFiles.
void askToWatch(llvm::lsp::MessageHandler &Handler);

} // namespace f16

#endif
