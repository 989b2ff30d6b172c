//===- Process.cpp - What each of our programs does first -----------------===//

#include "clang-f16/Driver/Driver.h"
#include "clang/Basic/Stack.h"
#include "llvm/Support/PrettyStackTrace.h"
#include <csignal>

void f16::initializeProcess() {
  clang::noteBottomOfStack();
  llvm::setBugReportMsg(
      "clang-f16 crashed. Please report this to the clang-f16 "
      "project, not to LLVM, with the text below and the files "
      "it names.\n");
  // A limit on file sizes is then a failed write, like a full disk, where LLVM
  // would take it for a crash.
  std::signal(SIGXFSZ, SIG_IGN);
}
