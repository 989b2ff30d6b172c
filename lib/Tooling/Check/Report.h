//===- Report.h - The output formats of check -------------------*- C++ -*-===//

#ifndef CLANG_F16_TOOLING_CHECK_REPORT_H
#define CLANG_F16_TOOLING_CHECK_REPORT_H

#include "../Analysis/Finding.h"

namespace f16 {

// Each prints one whole document. docs/check.md describes the fields.
void printJSON(llvm::ArrayRef<Finding> Findings, llvm::raw_ostream &OS);
void printSarif(llvm::ArrayRef<Finding> Findings, llvm::raw_ostream &OS);

} // namespace f16

#endif
