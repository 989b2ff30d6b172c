//===- Reporter.h - From a failed check to the runtime ----------*- C++ -*-===//

#ifndef CLANG_F16_SANITIZER_EMIT_REPORTER_H
#define CLANG_F16_SANITIZER_EMIT_REPORTER_H

#include "Conditions.h"

namespace f16::sanitizer {

/// Emits a module's tables and its slow paths. Each place has a counter for
/// each check, and whoever raises one from zero makes the report.
class Reporter {
public:
  Reporter(llvm::Module &M, const Tables &All) : M(M), All(All) {}

  /// Calls a function that checks, counts and reports the scalar \p E.
  void inspect(llvm::IRBuilderBase &B, const Event &E, llvm::Value *Context);

  llvm::IntegerType *counterType() const;
  llvm::Value *counter(llvm::IRBuilderBase &B, llvm::Value *Context,
                       Check Which);
  llvm::Value *loadCounter(llvm::IRBuilderBase &B, llvm::Value *Counter) const;

  /// Calls the runtime's function \p Name, which gives nothing.
  void callRuntime(llvm::IRBuilderBase &B, llvm::StringRef Name,
                   llvm::ArrayRef<llvm::Value *> Args);
  /// Adds the runtime to the module, if anything calls it.
  void linkRuntime();

private:
  llvm::Function *defineInspector(const Event &E, const llvm::Function &Like);
  void report(llvm::IRBuilderBase &B, const Event &E, Check Which,
              llvm::Value *Context);
  llvm::GlobalVariable *makeGlobal(llvm::Constant *Value,
                                   const llvm::Twine &Name, bool IsConstant);
  llvm::Constant *string(llvm::StringRef Text);
  llvm::Value *place(llvm::IRBuilderBase &B, llvm::Value *Context);
  llvm::Value *kernel(llvm::IRBuilderBase &B, llvm::Value *Context);

  llvm::Module &M;
  const Tables &All;
  llvm::GlobalVariable *Counters = nullptr, *Places = nullptr,
                       *Kernels = nullptr;
  llvm::StringMap<llvm::Constant *> Strings;
  llvm::DenseMap<const CheckKind *, llvm::Function *> Inspectors;
  bool CallsRuntime = false;
};

/// Has \p B emit into a block that seldom runs, and only if \p Condition holds.
/// Returns where the other path goes on.
llvm::Instruction *enterIf(llvm::IRBuilderBase &B, llvm::Value *Condition);

} // namespace f16::sanitizer

#endif
