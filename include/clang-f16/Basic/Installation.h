//===- Installation.h - Where the product's parts are -----------*- C++ -*-===//

#ifndef CLANG_F16_BASIC_INSTALLATION_H
#define CLANG_F16_BASIC_INSTALLATION_H

#include <string>

namespace f16 {

/// The product's own version, such as "0.1.0".
const char *version();

/// The running program, with links resolved.
std::string executablePath();

/// The folder of hlsl.h and f16math.h. It is found relative to the program,
/// so an installation can be moved.
std::string headerDirectory();

/// The packaged clang whose libraries, resource directory and tools we use.
const char *stockClangPath();

} // namespace f16

#endif
