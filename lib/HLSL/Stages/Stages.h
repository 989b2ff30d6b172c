//===- Stages.h - Entry points and their signatures -------------*- C++ -*-===//
//
//   attributes -> EntryPoint
//   parameters and result -> Varyings, and where each row lies in the value
//
// Both are checked here, so that -fsyntax-only sees every fault.
// IR/Entries builds the function that moves the rows.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LIB_HLSL_STAGES_STAGES_H
#define CLANG_F16_LIB_HLSL_STAGES_STAGES_H

#include "clang-f16/Shader/Stages.h"
#include "clang/AST/Type.h"

namespace clang {
class FunctionDecl;
} // namespace clang

namespace f16::hlsl {

/// One row of a varying, and the bytes of a parameter that hold its lanes.
struct Transfer {
  unsigned Varying, Row;
  unsigned Offset, Stride, Lanes;
  llvm::dxil::ElementType Element;
  /// For the id of a thread, which is no varying.
  shader::SystemValue ThreadId;
};

/// A parameter or a result.
struct Passed {
  enum KindType {
    Plain,
    /// A geometry shader's array of vertices.
    Vertices,
    /// These two are a struct of hlsl.h that holds the number of a Channel.
    Patch,
    Stream
  };
  KindType Kind = Plain;
  clang::QualType Type;
  /// For Vertices: how many, and the size of each.
  unsigned Count = 0, VertexSize = 0;
  std::vector<Transfer> Inputs, Outputs;
  unsigned Channel = 0;
};

/// The vertices of a patch or a stream, which hlsl.h reaches one at a time.
struct Channel {
  clang::CanQualType Vertex;
  std::vector<Transfer> Rows;
  /// Empty for a patch.
  std::optional<unsigned> Stream;
};

/// A function that the pipeline calls.
struct StageFunction {
  clang::FunctionDecl *Function;
  bool IsPatchFunction;
  Passed Result;
  std::vector<Passed> Parameters;
};

struct Stages {
  std::vector<shader::EntryPoint> Entries;
  std::vector<shader::Varying> Varyings;
  std::vector<StageFunction> Functions;
  std::vector<Channel> Channels;
};

/// The entry point of the target, or all those of a library. Reports what is
/// wrong with them.
Stages describeStages(clang::ASTContext &Ctx, bool Vulkan);

/// Fills in what the attributes of \p Function say about \p Entry, whose Kind
/// is known. Returns the patch-constant function of a hull shader.
clang::FunctionDecl *readStageAttributes(const clang::FunctionDecl &Function,
                                         shader::EntryPoint &Entry);

/// Makes `main` an entry point of the stage that it looks like, if it is none.
void guessStage(clang::ASTContext &Ctx);

/// Whether an output of \p Function has a semantic for which \p Test holds.
bool hasOutput(const clang::FunctionDecl &Function,
               llvm::function_ref<bool(llvm::StringRef)> Test);

/// Reports \p Message as an error at \p D.
void refuse(const clang::Decl &D, const llvm::Twine &Message);

} // namespace f16::hlsl

#endif
