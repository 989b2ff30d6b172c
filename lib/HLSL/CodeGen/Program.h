//===- Program.h - From a shader's AST to the pipeline's input --*- C++ -*-===//

#ifndef CLANG_F16_LIB_HLSL_CODEGEN_PROGRAM_H
#define CLANG_F16_LIB_HLSL_CODEGEN_PROGRAM_H

#include "Stages/Stages.h"
#include "clang-f16/Shader/Interface.h"
#include "clang/AST/Type.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/Support/Error.h"

namespace clang {
class ASTContext;
class CodeGenerator;
class Decl;
class DeclContext;
class FieldDecl;
class FunctionDecl;
class VarDecl;
} // namespace clang

namespace llvm {
class Module;
class Type;
} // namespace llvm

namespace f16::hlsl {

/// A base, a field, or a word of bit-fields.
struct Subobject {
  clang::QualType Type;
  /// Null for a base.
  const clang::FieldDecl *Field;
  std::string Name;
  /// In bytes, as the IR lays the struct out.
  unsigned Offset;
};
/// Those of \p Record in order, but for empty bases.
llvm::SmallVector<Subobject> getSubobjects(const clang::CXXRecordDecl &Record);

/// The format of a Vulkan image of the `half` of 32 bits, which DXC takes for
/// 16. Empty for any other \p Texel, whose size tells.
std::string getImageFormat(clang::QualType Texel);

/// Describes types as the shader pipeline wants them. A struct's resources take
/// no room, and are left out.
class TypeDescriber {
public:
  TypeDescriber(const clang::ASTContext &Ctx, bool Vulkan);

  /// \p T as it was written at \p Loc.
  shader::DataType describe(clang::QualType T, clang::SourceLocation Loc) const;

  /// The type of \p Member, with its name and any offset that it asks for.
  shader::DataType describe(const clang::ValueDecl &Member) const;

private:
  void findMatrixOrders(const clang::DeclContext &Scope);
  bool isRowMajor(clang::QualType T, clang::SourceLocation Loc) const;
  llvm::dxil::ElementType getElement(clang::QualType T) const;

  const clang::ASTContext &Ctx;
  bool Vulkan;
  std::vector<std::pair<clang::SourceLocation, bool>> MatrixOrders;
};

/// What the IR alone does not tell. Strings are names in the IR.
struct Program {
  shader::Interface Shared;
  std::vector<std::string> GroupShared;
  /// Each ConstantBuffer variable, with its index among the resources.
  std::vector<std::pair<std::string, unsigned>> ConstantBuffers;

  /// A global struct or array whose resources are bound one by one.
  struct Holder {
    struct Handle {
      unsigned Offset, Resource, Index;
    };
    struct Span {
      unsigned Offset, Size;
    };
    std::string Variable;
    std::vector<Handle> Handles;
    /// The bytes that come from a constant buffer.
    std::vector<Span> Constants;
  };
  std::vector<Holder> Holders;

  /// An exported function's parameter, or else its result, that is a min16int.
  struct SignedValue {
    std::string Function;
    std::optional<unsigned> Parameter;
  };
  std::vector<SignedValue> SignedValues;

  /// An instance of __f16_read_raw or __f16_write_raw.
  struct RawCopy {
    std::string Function;
    bool Writes;
    shader::DataType Type;
  };
  std::vector<RawCopy> RawCopies;
  /// Without this, a 16-bit type has minimum precision.
  bool Native16Bit = false;

  const Stages *EntryPoints = nullptr;
  /// One for each of its Functions.
  struct Symbols {
    std::string Stub, User;
    /// In memory: the result, or null if there is none, then each parameter.
    std::vector<llvm::Type *> Types;
  };
  std::vector<Symbols> Stubs;
  /// An instance of __f16_read_vertex or __f16_write_vertex.
  struct VertexCopy {
    std::string Function;
    bool Writes;
    clang::CanQualType Vertex;
  };
  std::vector<VertexCopy> VertexCopies;
  /// Each instance of __f16_read_heap, with its index among the resources.
  std::vector<std::pair<std::string, unsigned>> HeapReads;
  /// The variable of each of Shared.Specializations.
  std::vector<std::string> Specializations;
};

shader::Location getLocation(const clang::Decl &D);

/// The symbol that DXC gives \p Function in a DXIL library, if it takes and
/// returns only scalars and vectors.
std::optional<std::string> getExportName(const clang::FunctionDecl &Function);

/// The global RWStructuredBuffers whose counters DXC binds for Vulkan, in its
/// order. \p Roots are the entry points and exported functions.
std::vector<const clang::VarDecl *>
findCounters(const clang::ASTContext &Ctx,
             llvm::ArrayRef<const clang::FunctionDecl *> Roots,
             llvm::ArrayRef<const clang::VarDecl *> Statics);

/// An empty `void Name()` for Clang to wrap in place of \p Stage's function,
/// with the attributes of \p Entry.
clang::FunctionDecl *makeStub(const StageFunction &Stage, llvm::StringRef Name,
                              const clang::FunctionDecl &Entry);

/// \p Stubs has one for each function of \p EntryPoints.
Program describeProgram(clang::ASTContext &Ctx, clang::CodeGenerator &Generator,
                        bool Vulkan, const Stages &EntryPoints,
                        llvm::ArrayRef<clang::FunctionDecl *> Stubs);

/// Turns Clang's IR for hlsl.h and our marks into the pipeline's input. With
/// \p Precise, or if the source asks for that, fast math is taken away.
llvm::Error finishModule(llvm::Module &M, const Program &Described,
                         bool Precise);

} // namespace f16::hlsl

#endif
