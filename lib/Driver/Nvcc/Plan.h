//===- Plan.h - The jobs of an nvcc command ---------------------*- C++ -*-===//
//
//   x.cu --clang, for each target--> PTX --ptxas--> cubins --fatbinary-+
//     +----------------clang, for the host <---------------------------+
//   objects --nvlink--> cubins --fatbinary, clang--> one more object --> link
//
// These are nvcc's steps and its kind of object file. Clang's driver has no way
// to say which PTX and which machine code a file is to hold.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_DRIVER_NVCC_PLAN_H
#define CLANG_F16_DRIVER_NVCC_PLAN_H

#include "Jobs.h"
#include "clang-f16/Nvcc/ClangFlags.h"

namespace f16::nvcc {

/// The files between the jobs. They are removed with this object, or on a
/// signal, unless the command keeps them.
class Intermediates {
public:
  explicit Intermediates(const Command &C) : C(C) {}
  Intermediates(const Intermediates &) = delete;
  ~Intermediates();

  /// A path that ends in \p Name, and that nothing else uses.
  std::string make(const llvm::Twine &Name);
  /// The first failure to make one.
  llvm::Error takeError() const;

private:
  const Command &C;
  std::vector<std::string> Paths;
  std::error_code Failure;
};

/// \p C must have a target, and a goal from Phase::Dependencies on.
llvm::Expected<std::vector<Stage>> plan(const Command &C, const Toolkit &Kit,
                                        Intermediates &Files);

/// What Clang needs to accept and to compile what nvcc would.
Arguments compatibilityFlags();

} // namespace f16::nvcc

#endif
