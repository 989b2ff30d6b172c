//===- Lines.cpp - The source and its lines, for -Zi ----------------------===//

#include "Lines.h"

using namespace llvm;

namespace f16::shader::spirv {

/// As much of \p Text as one instruction holds, ending with a whole character.
static StringRef takePiece(StringRef &Text) {
  constexpr size_t MaxBytes = 4 * 65'000, MaxContinuations = 3;
  size_t Size = std::min(Text.size(), MaxBytes);
  while (Size < Text.size() && Size > MaxBytes - MaxContinuations &&
         (Text[Size] & 0xc0) == 0x80)
    --Size;
  StringRef Piece = Text.take_front(Size);
  Text = Text.drop_front(Size);
  return Piece;
}

LineWriter::LineWriter(Builder &B, const CompileOptions &Opts)
    : B(B), Enabled(Opts.Debug) {
  if (!Opts.Debug)
    return;
  for (const SourceFile &File : Opts.Debug->Sources) {
    // A zero would end the string early.
    std::string Whole = File.Text;
    replace(Whole, '\0', ' ');
    StringRef Text = Whole;
    Word Version = 600 + 10 * Opts.ModelMinor;
    B.add(Builder::Sources, spv::OpSource,
          withString({spv::SourceLanguageHLSL, Version, getFile(File.Name)},
                     takePiece(Text)));
    while (!Text.empty())
      B.add(Builder::Sources, spv::OpSourceContinued,
            withString({}, takePiece(Text)));
  }
}

Id LineWriter::getFile(StringRef Name) {
  Id &Known = Files[Name];
  if (!Known)
    Known = B.define(Builder::Sources, spv::OpString, 0, withString({}, Name));
  return Known;
}

void LineWriter::moveTo(const Instruction &I) {
  if (!Enabled)
    return;
  // Code that has no line of its own stays with the one before.
  Location At = getUserLocation(I);
  if (At.File.empty())
    return;
  std::array<Word, 3> Next{getFile(At.File), At.Line, At.Column};
  if (std::exchange(Current, Next) != Next)
    B.add(Builder::Code, spv::OpLine, Next);
}

} // namespace f16::shader::spirv
