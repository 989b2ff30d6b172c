//===- Opcodes.h - Calls of DXIL operations ---------------------*- C++ -*-===//

#ifndef CLANG_F16_LIB_SHADER_DXIL_OPCODES_H
#define CLANG_F16_LIB_SHADER_DXIL_OPCODES_H

#include "clang-f16/Shader/Operations.h"

namespace llvm {
class LLVMContext;
class StructType;
} // namespace llvm

namespace f16::shader::dxil {

enum class Opcode : unsigned {
#define DXIL_OP(Name, Number, ...) Name = Number,
#include "Opcodes.def"
};

/// A row of Opcodes.def.
struct OpcodeInfo {
  enum class Returns {
    Void,
    Overload,
    Bool,
    Int,
    Float,
    Handle,
    Texel,
    Row,
    Dimensions,
    TwoFloats,
    TwoInts,
    FourInts,
  };
  enum class Access { None, Reads, Writes, Barrier };
  /// Wave and Quad also ask the device for wave operations. Patch is hull and
  /// domain shaders, and Primitive is those and geometry shaders.
  enum class RunsIn {
    Any,
    Group,
    Wave,
    Quad,
    Derivative,
    Vertex,
    Hull,
    Domain,
    Geometry,
    Pixel,
    Patch,
    Primitive,
    Graphics
  };

  llvm::StringRef Name, Class, Overloads;
  Returns Result;
  Access Memory;
  RunsIn Stages;
  unsigned ModelMinor;
};

OpcodeInfo getInfo(Opcode Code);

/// The usual DXIL operation for \p O, if there is one.
std::optional<Opcode> getOpcodeFor(Op O);

/// The DXIL operation that \p V calls, if it calls one.
std::optional<Opcode> getOpcode(const llvm::Value *V);

/// Whether \p Code can be called for \p Overload, which may be null.
bool hasOverload(Opcode Code, llvm::Type *Overload);

/// The struct `dx.types.<Name>`.
llvm::StructType *getBuiltinType(const llvm::Twine &Name,
                                 llvm::ArrayRef<llvm::Type *> Fields);
llvm::StructType *getHandleType(llvm::LLVMContext &Context);

/// Calls \p Code with its number and \p Operands, whose types must be exact.
/// \p Overload is ignored unless the operation has several.
llvm::CallInst *createCall(llvm::IRBuilderBase &B, Opcode Code,
                           llvm::ArrayRef<llvm::Value *> Operands,
                           llvm::Type *Overload = nullptr);

} // namespace f16::shader::dxil

#endif
