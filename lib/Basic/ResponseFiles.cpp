//===- ResponseFiles.cpp - Arguments kept in files ------------------------===//

#include "clang-f16/Basic/ResponseFiles.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

Expected<std::vector<std::string>>
f16::expandResponseFiles(ArrayRef<std::string> Args, StringRef Directory) {
  SmallVector<const char *, 64> Expanded;
  // CMake names a module map for every C++20 file, but only a build makes it.
  for (const std::string &Arg : Args)
    if (!StringRef(Arg).ends_with(".modmap"))
      Expanded.push_back(Arg.c_str());

  BumpPtrAllocator Allocator;
  cl::ExpansionContext Context(Allocator, cl::TokenizeGNUCommandLine);
  if (Error Failure =
          Context.setCurrentDir(Directory).expandResponseFiles(Expanded))
    return Failure;
  for (StringRef Arg : Expanded)
    if (Arg.consume_front("@"))
      return createStringError("the options file '" + Arg +
                               "' does not exist in '" + Directory + "'");
  return std::vector<std::string>(Expanded.begin(), Expanded.end());
}
