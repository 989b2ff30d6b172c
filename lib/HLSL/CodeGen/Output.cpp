//===- Output.cpp - Writing a shader's files ------------------------------===//

#include "Options/Job.h"
#include "clang-f16/Basic/Diagnostics.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Format.h"

using namespace clang;
using namespace llvm;

namespace f16::hlsl {
namespace {

std::string toHeader(StringRef Bytes, StringRef Variable) {
  std::string Text;
  raw_string_ostream OS(Text);
  OS << "const unsigned char " << Variable << "[] = {";
  for (auto [Index, Byte] : enumerate(Bytes.bytes()))
    OS << (Index % 12 ? " " : "\n  ") << format_hex(Byte, 4) << ',';
  OS << "\n};\n";
  return Text;
}

/// Clang moves the file into place at the end, unless there was an error.
void write(CompilerInstance &CI, StringRef Path, StringRef Contents) {
  if (auto File = CI.createOutputFile(Path.empty() ? "-" : Path,
                                      /*Binary=*/true,
                                      /*RemoveFileOnSignal=*/true,
                                      /*UseTemporary=*/true))
    *File << Contents;
}

} // namespace

void reportFailure(CompilerInstance &CI, Error Failure) {
  EngineReporter Out(CI.getDiagnostics());
  handleAllErrors(
      std::move(Failure),
      [&](const shader::ShaderError &E) {
        SourceLocation Loc;
        if (OptionalFileEntryRef File =
                CI.getFileManager().getOptionalFileRef(E.Where.File);
            File && E.Where.Line)
          Loc = CI.getSourceManager().translateFileLineCol(
              *File, E.Where.Line, std::max(E.Where.Column, 1U));
        Out.report(Diag::ShaderRefused, Loc, E.Message);
      },
      [&](const ErrorInfoBase &E) {
        Out.report(Diag::ShaderRefused, SourceLocation(), E.message());
      });
}

Expected<shader::Binary>
compileShader(llvm::Module &M, shader::Interface Shared, const Job &Wanted) {
  if (NamedMDNode *Roots = M.getNamedMetadata("dx.rootsignatures");
      Roots && Wanted.StripRootSignature)
    Roots->eraseFromParent();
  if (!Wanted.EntryName.empty() && !Wanted.Compile.Library &&
      Wanted.Compile.Output == shader::Format::SPIRV) {
    for (Function &F : M)
      if (shader::isEntryPoint(F))
        F.setName(Wanted.EntryName);
    for (shader::EntryPoint &Entry : Shared.Entries)
      Entry.Name = Wanted.EntryName;
  }
  return shader::compile(M, std::move(Shared), Wanted.Compile);
}

void writeShader(CompilerInstance &CI, const shader::Binary &Result,
                 const Job &Wanted) {
  const FrontendOptions &Frontend = CI.getFrontendOpts();
  write(CI, Frontend.OutputFile,
        Frontend.ProgramAction == frontend::EmitAssembly ? Result.Disassembly
                                                         : Result.Bytes);
  if (!Wanted.Listing.empty())
    write(CI, Wanted.Listing, Result.Disassembly);
  if (!Wanted.ReflectionFile.empty())
    write(CI, Wanted.ReflectionFile, Result.Reflection);
  if (StringRef Path = Wanted.DebugFile; !Path.empty())
    write(CI,
          Path.ends_with("/") ? Wanted.DebugFile + Result.DebugName
                              : Wanted.DebugFile,
          Result.DebugFile);
  if (!Wanted.Header.empty())
    write(CI, Wanted.Header, toHeader(Result.Bytes, Wanted.Variable));
}

} // namespace f16::hlsl
