//===- Checks.h - A check, until it is expanded -----------------*- C++ -*-===//
//
//   call void @f16san.check(i32 kind, i64 context, i16 result, operands...)
//
// The call has an effect, so no report is optimised away with its operation.
// But it touches no memory that the program can see, and so leaves the loop
// passes free. The result and the operands may all be vectors, and the
// vectoriser may append a mask.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_SANITIZER_CHECKS_H
#define CLANG_F16_SANITIZER_CHECKS_H

#include "Formula.h"
#include "clang-f16/Sanitizer/Passes.h"
#include "llvm/ADT/StringMap.h"
#include <deque>

namespace f16::sanitizer {

/// What a check looks for in an operation, with no word of where that is.
struct CheckKind {
  CheckSet Looks;
  NumberKind Result;
  std::string TypeName;
  /// Its operands have kinds, and no values.
  Formula Computes;
  /// For absorption: the operand that is the running sum.
  unsigned Sum = 0;
};

/// A context says whom a check works for. In library code it is an argument.
namespace context {
/// The checks that are turned off.
constexpr uint64_t Disabled = AllChecks;
/// An index in Tables::Places, and one in Tables::Kernels. Zero is "unknown".
constexpr unsigned PlaceShift = NumChecks, KernelShift = 32;
constexpr uint64_t Place = UINT32_MAX & ~Disabled;
constexpr uint64_t Kernel = ~uint64_t(UINT32_MAX);
} // namespace context

struct SourcePlace {
  std::string File;
  unsigned Line = 0, Column = 0;
};

/// What the passes know of one module's checks.
class Tables {
public:
  explicit Tables(PassOptions Opts) : Opts(std::move(Opts)) {}

  /// The context's bits for \p Where in \p F.
  uint64_t placeOf(const llvm::DebugLoc &Where, const llvm::Function &F);
  unsigned indexOf(CheckKind Kind);

  PassOptions Opts;
  std::deque<CheckKind> Kinds;
  std::vector<SourcePlace> Places = {{"<unknown>"}};
  std::vector<std::string> Kernels = {"an unknown kernel"};

private:
  llvm::StringMap<unsigned> KnownKinds, KnownPlaces;
};

/// A view of one placeholder.
struct CheckCall {
  enum Argument { KindIndex, Context, Result, FirstOperand };

  static bool is(const llvm::Value &V);
  static llvm::SmallVector<llvm::CallInst *> findAll(llvm::Function &F);
  static llvm::Function *declare(llvm::Module &M, llvm::FunctionType *Type);
  /// \p Kind has the operands' values.
  static llvm::CallInst *create(llvm::IRBuilderBase &B, Tables &All,
                                const CheckKind &Kind, llvm::Value *Context,
                                llvm::Value *Result);

  /// Casts to bits would mislead the passes that simplify. So until those have
  /// run, a check takes a 16-bit float as it is. Both replace \p Call.
  static void passFloats(llvm::CallInst &Call);
  static void passBits(llvm::CallInst &Call);

  CheckCall(llvm::CallInst &Call, const Tables &All);

  llvm::Value *context() const { return Call.getArgOperand(Context); }
  Number result() const { return {Call.getArgOperand(Result), Kind.Result}; }
  Formula formula() const;
  /// Null if every lane counts.
  llvm::Value *mask() const;
  /// What it looks for, less what its context is known to turn off.
  CheckSet looks() const;
  /// Also erases what only it needed.
  void erase() const;

  llvm::CallInst &Call;
  const CheckKind &Kind;
};

} // namespace f16::sanitizer

#endif
