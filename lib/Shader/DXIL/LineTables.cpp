//===- LineTables.cpp - Debug information as LLVM 3.7 has it --------------===//

#include "LineTables.h"
#include "clang-f16/Shader/Compile.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/Bitstream/BitstreamWriter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace f16::shader::dxil {

static constexpr unsigned Uniqued = 0, Distinct = 1, None = 0;

unsigned LineTables::add(unsigned Code, Operands Fields) {
  Nodes.emplace_back(Code, std::move(Fields));
  return First + Nodes.size();
}

unsigned LineTables::addText(StringRef Text) {
  return add(bitc::METADATA_STRING_OLD, Operands(Text.bytes()));
}

unsigned LineTables::addFile(StringRef Name) {
  unsigned &File = Files[Name];
  if (!File)
    File = add(bitc::METADATA_FILE, {Uniqued, addText(Name), None});
  return File;
}

unsigned LineTables::addFunction(const Function &F, const Numbering &Numbers,
                                 StringRef MainFile, unsigned Type) {
  SmallVector<std::pair<const Instruction *, Location>> Lines;
  for (const Instruction &I : instructions(F))
    if (Location Where = getUserLocation(I); Where.Line)
      Lines.emplace_back(&I, std::move(Where));
  Location Start = Lines.empty() ? Location{MainFile.str()} : Lines[0].second;
  unsigned File = addFile(Start.File), Name = addText(F.getName());
  unsigned Value =
      add(bitc::METADATA_VALUE, {Numbers.getTypeOf(&F), Numbers.Values[&F]});
  unsigned Subprogram = add(
      bitc::METADATA_SUBPROGRAM,
      {Distinct, /*Scope*/ File, Name, /*LinkageName*/ None, File, Start.Line,
       Type, /*IsLocal*/ 0, /*IsDefinition*/ 1, /*ScopeLine*/ Start.Line,
       /*ContainingType*/ None, /*Virtuality*/ 0, /*VirtualIndex*/ 0,
       /*Flags*/ 0, /*IsOptimized*/ 1, Value, /*TemplateParameters*/ None,
       /*Declaration*/ None, /*Variables*/ None});

  DenseMap<unsigned, unsigned> ScopeOfFile = {{File, Subprogram}};
  for (const auto &[I, Where] : Lines) {
    File = addFile(Where.File);
    unsigned &Scope = ScopeOfFile[File];
    if (!Scope)
      Scope = add(bitc::METADATA_LEXICAL_BLOCK_FILE,
                  {Uniqued, Subprogram, File, /*Discriminator*/ 0});
    Locations[I] = {Where.Line, Where.Column, Scope, /*InlinedAt*/ None};
  }
  return Subprogram;
}

LineTables::LineTables(const Module &M, const Numbering &Numbers,
                       StringRef MainFile)
    : First(Numbers.Nodes.items().size()) {
  unsigned Type = add(bitc::METADATA_SUBROUTINE_TYPE,
                      {Uniqued, /*Flags*/ 0, add(bitc::METADATA_NODE, {None})});
  Operands Subprograms;
  for (const Function &F : M)
    if (!F.isDeclaration())
      Subprograms.push_back(addFunction(F, Numbers, MainFile, Type));
  constexpr unsigned FullDebug = 1;
  add(bitc::METADATA_COMPILE_UNIT,
      {Distinct, dwarf::DW_LANG_C_plus_plus, addFile(MainFile),
       addText("clang-f16"), /*IsOptimized*/ 1, /*Flags*/ None,
       /*RuntimeVersion*/ 0, /*SplitName*/ None, FullDebug, /*Enums*/ None,
       /*RetainedTypes*/ None, add(bitc::METADATA_NODE, Subprograms),
       /*Globals*/ None, /*Imports*/ None, /*DWOId*/ 0});
}

void LineTables::writeNodes(BitstreamWriter &Stream) const {
  for (const auto &[Code, Fields] : Nodes)
    Stream.EmitRecord(Code, Fields);
  Stream.EmitRecord(bitc::METADATA_NAME,
                    Operands(StringRef("llvm.dbg.cu").bytes()));
  // The compile unit came last.
  Stream.EmitRecord(bitc::METADATA_NAMED_NODE,
                    Operands{First + Nodes.size() - 1});
}

void LineTables::writeLocation(BitstreamWriter &Stream,
                               const Instruction &I) const {
  if (auto Found = Locations.find(&I); Found != Locations.end())
    Stream.EmitRecord(bitc::FUNC_CODE_DEBUG_LOC, Found->second);
}

} // namespace f16::shader::dxil
