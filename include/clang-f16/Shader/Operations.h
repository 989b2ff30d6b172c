//===- Operations.h - Calls that stand for shader operations ----*- C++ -*-===//
//
// An operation is a call to a function without a body. The front end names it
// `__f16_<Name>`, mangled or not; in legal form it is `f16.<Name>[.<type>]`.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_SHADER_OPERATIONS_H
#define CLANG_F16_SHADER_OPERATIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/Intrinsics.h"
#include <optional>

namespace llvm {
class CallInst;
class IRBuilderBase;
class Type;
class Value;
} // namespace llvm

namespace f16::shader {

enum class Op {
#define OPERATION(Name, ...) Name,
#include "clang-f16/Shader/Operations.def"
};

/// The values of these three enumerations also appear in hlsl.h. Those of
/// AtomicKind and BarrierFlags are DXIL's.
enum class AtomicKind { Add, And, Or, Xor, SMin, SMax, UMin, UMax, Exchange };
/// Min and Max are for floats and signed integers.
enum class WaveKind { Sum, Product, Min, Max, UMin, UMax, And, Or, Xor };
enum BarrierFlags { SyncThreads = 1, FenceDevice = 2, FenceGroupShared = 8 };

constexpr unsigned GroupSharedAddressSpace = 3;
/// The indices that MemberLoad and its kin have room for.
constexpr unsigned MaxMemberDepth = 9;

/// What the writers dispatch on.
enum class Family {
  Arithmetic,
  Derivative,
  Resource,
  Sampling,
  Stage,
  Thread,
  Wave
};
enum class Effect { Pure, Reads, Writes, Convergent };

/// One item of a signature in Operations.def.
struct OperandGroup {
  char Letter;
  unsigned Lanes;
};

struct OpInfo {
  llvm::StringRef Name;
  Family Kind;
  OperandGroup Result;
  llvm::SmallVector<OperandGroup, 6> Operands;
  Effect SideEffect;
  llvm::Intrinsic::ID Intrinsic;
};

/// The table, indexed by Op.
llvm::ArrayRef<OpInfo> getOpTable();
inline const OpInfo &getInfo(Op O) { return getOpTable()[unsigned(O)]; }

/// The operation called \p Name in Operations.def, if there is one.
std::optional<Op> findOp(llvm::StringRef Name);
/// The operation that means the same as \p Intrinsic, if there is one.
std::optional<Op> findOp(llvm::Intrinsic::ID Intrinsic);

/// The operation that \p V calls in legal form, if it calls one.
std::optional<Op> getOp(const llvm::Value *V);

/// Whether \p O compares the four threads of a quad, as Ddx and Sample do.
bool takesDerivatives(Op O);
/// Whether \p O takes a lane only to name the input or the access that gave it.
bool asksAboutSource(Op O);

/// What T stands for in \p Call, or null if its operation has no T.
llvm::Type *getOverload(const llvm::CallInst &Call);

/// The value of an operand that is a `c` in the signature; 0 for poison.
int64_t getConstantOperand(const llvm::CallInst &Call, unsigned Index);

/// The type of one lane of \p Group, given what T stands for.
llvm::Type *getLaneType(llvm::IRBuilderBase &B, OperandGroup Group,
                        llvm::Type *Overload);

/// Calls \p O in legal form. \p Overload may be left out if an operand has it.
llvm::CallInst *createOp(llvm::IRBuilderBase &B, Op O,
                         llvm::ArrayRef<llvm::Value *> Operands,
                         llvm::Type *Overload = nullptr);

} // namespace f16::shader

#endif
