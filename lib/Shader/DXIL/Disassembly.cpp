//===- Disassembly.cpp - A program as text --------------------------------===//

#include "Opcodes.h"
#include "Program.h"
#include "llvm/BinaryFormat/DXContainer.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/AssemblyAnnotationWriter.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/FormattedStream.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace llvm;

namespace f16::shader::dxil {
namespace {
/// Names the operation after each call, where there is only its number.
class OpcodeNames : public AssemblyAnnotationWriter {
  void printInfoComment(const Value &V, formatted_raw_ostream &OS) override {
    if (std::optional<Opcode> Code = getOpcode(&V))
      OS << "  ; " << getInfo(*Code).Name;
  }
};
} // namespace

/// Lists the fields of \p T, or of its first element, which starts at \p Start.
static void printMembers(const DataType &T, unsigned Start, unsigned Depth,
                         raw_ostream &OS) {
  for (const DataType &Member : T.Members) {
    unsigned Offset = Start + Member.Offset;
    if (T.Kind == DataType::Struct)
      OS << formatv("; {0,-30} offset {1,5}, size {2,5}\n",
                    std::string(2 * Depth, ' ') + Member.Name, Offset,
                    Member.Size);
    printMembers(Member, Offset, Depth + (T.Kind == DataType::Struct), OS);
  }
}

static char getRegisterLetter(ResourceClass Class) {
  switch (Class) {
  case ResourceClass::SRV:
    return 't';
  case ResourceClass::UAV:
    return 'u';
  case ResourceClass::CBuffer:
    return 'b';
  case ResourceClass::Sampler:
    return 's';
  }
  llvm_unreachable("every class has a letter");
}

static std::string nameColumns(unsigned Mask) {
  std::string Letters;
  for (auto [Column, Letter] : enumerate(StringRef("xyzw")))
    if (Mask >> Column & 1)
      Letters += Letter;
  return Mask ? Letters : "-";
}

static void printSignature(StringRef Title, const Signature &S,
                           raw_ostream &OS) {
  constexpr const char *Row = "; {0,-30} {1,-6} {2,-8} {3,-7} {4,-4} {5}\n";
  if (!S.Elements.empty())
    OS << formatv(Row, Title, "Stream", "Register", "Columns", "Used",
                  "Interpolation");
  for (const Element &E : S.Elements) {
    unsigned Column = E.At ? E.At->Column : 0;
    for (auto [Offset, Index] : enumerate(E.indices()))
      OS << formatv(
          Row, "  " + E.name() + utostr(Index), E.Source->Stream,
          E.At ? utostr(E.At->Row + Offset) : "none",
          nameColumns(E.allLanes() << Column), nameColumns(E.Used << Column),
          enumToStringRef(E.Mode, dxbc::PSV::getInterpolationModes()));
  }
}

static void printEntryPoint(const EntryFunction &Entry, raw_ostream &OS) {
  OS << "; Entry point: " << Entry.Body->getName() << ", ";
  if (Entry.is(Stage::Compute))
    OS << formatv("NumThreads=({0:$[,]})\n",
                  make_range(Entry.Threads.begin(), Entry.Threads.end()));
  else
    OS << getName(Entry.Source.Kind) << " shader\n";
  printSignature("Inputs", Entry.Inputs, OS);
  printSignature("Outputs", Entry.Outputs, OS);
  printSignature("Patch constants", Entry.PatchConstants, OS);
}

static void printSummary(const Program &P, raw_ostream &OS) {
  OS << formatv("; Profile: {0}_6_{1}\n", P.getKindName(), P.Opts.ModelMinor);
  for (const EntryFunction &Entry : P.Entries)
    printEntryPoint(Entry, OS);
  static constexpr StringLiteral Features[] = {
#define SHADER_FEATURE_FLAG(Bit, FlagBit, Name, Text) Text,
#include "llvm/BinaryFormat/DXContainerConstants.def"
  };
  for (auto [Bit, Text] : enumerate(Features))
    if (P.TotalRequirements.Features >> Bit & 1)
      OS << "; Requires: " << Text << '\n';

  if (P.Bindings.empty())
    return;
  constexpr const char *Row = "; {0,-30} {1,-18} {2,-8} {3,-5} {4}\n";
  OS << ";\n" << formatv(Row, "Resource", "Kind", "Register", "Space", "Count");
  for (const Binding &Bound : P.Bindings) {
    const Resource &R = *Bound.Source;
    OS << formatv(Row, R.Name,
                  enumToStringRef(dxbc::PSV::ResourceKind(R.Kind),
                                  dxbc::PSV::getResourceKinds()),
                  R.Register ? getRegisterLetter(R.Class) + utostr(*R.Register)
                             : "none",
                  R.Space,
                  Bound.count() == Binding::Unbounded ? "unbounded"
                                                      : utostr(Bound.count()));
  }
  for (const Binding &Bound : P.Bindings) {
    const DataType &T = Bound.Source->Type;
    if (T.Members.empty())
      continue;
    OS << formatv(";\n; {0}: {1} bytes\n", Bound.Source->Name, T.Size);
    printMembers(T, 0, 1, OS);
  }
}

Expected<std::string> disassemble(const Program &P, StringRef Bitcode) {
  LLVMContext Context;
  // Today's LLVM refuses DXIL's layout, in which an i8 is aligned to 32 bits.
  Expected<std::unique_ptr<Module>> Read = parseBitcodeFile(
      MemoryBufferRef(Bitcode, ""), Context,
      ParserCallbacks([](StringRef, StringRef) { return std::string(); }));
  if (!Read)
    return makeError("cannot read the DXIL back: " +
                     toString(Read.takeError()));
  std::string Text;
  raw_string_ostream OS(Text);
  printSummary(P, OS);
  OS << '\n';
  OpcodeNames Names;
  (*Read)->print(OS, &Names);
  return Text;
}

} // namespace f16::shader::dxil
