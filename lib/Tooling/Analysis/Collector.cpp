//===- Collector.cpp - Clang's diagnostics as findings --------------------===//

#include "Collector.h"
#include "OnlyF16.h"
#include "clang-f16/Basic/Diagnostics.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/ConvertUTF.h"

using namespace clang;
using namespace llvm;

namespace f16 {
namespace {

constexpr llvm::StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

Position toPosition(FileID File, unsigned Offset,
                    const SourceManager &Sources) {
  int Column = Sources.getColumnNumber(File, Offset);
  StringRef Before =
      Sources.getBufferData(File).take_front(Offset).take_back(Column - 1);
  if (Before.size() == Offset)
    Before.consume_front(ByteOrderMark);
  // Each byte of a line that is not UTF-8 counts as a character.
  SmallVector<UTF16> Units;
  int Length =
      convertUTF8ToUTF16String(Before, Units) ? Units.size() : Before.size();
  return {Offset, static_cast<int>(Sources.getLineNumber(File, Offset)), Column,
          Length + 1};
}

/// From the caret to the end of the range around it, or else of its token.
Span locate(const Diagnostic &Info, const LangOptions &Lang) {
  const SourceManager &Sources = Info.getSourceManager();
  SourceLocation Caret = Sources.getFileLoc(Info.getLocation());
  Span Result = toSpan(CharSourceRange::getTokenRange(Caret), Sources, Lang);
  for (CharSourceRange Range : Info.getRanges()) {
    Span Around = toSpan(Range, Sources, Lang);
    if (Around.File == Result.File &&
        Around.Begin.Offset <= Result.Begin.Offset &&
        Around.End.Offset > Result.End.Offset)
      Result.End = Around.End;
  }
  return Result;
}

Span locateInclude(const Diagnostic &Info, const LangOptions &Lang) {
  const SourceManager &Sources = Info.getSourceManager();
  SourceLocation Outermost;
  for (SourceLocation Loc = Sources.getFileLoc(Info.getLocation());
       (Loc = Sources.getIncludeLoc(Sources.getFileID(Loc))).isValid();)
    Outermost = Loc;
  return toSpan(CharSourceRange::getTokenRange(Outermost), Sources, Lang);
}

Excerpt quote(const Diagnostic &Info, const Position &Caret) {
  // A generated table may have thousands of findings on one line.
  constexpr size_t MaxBytes = 400;
  auto FirstLine = [](StringRef Text) {
    Text.consume_front(ByteOrderMark);
    Text = Text.ltrim().take_front(MaxBytes);
    return json::fixUTF8(Text.substr(0, Text.find_first_of("\r\n")).rtrim());
  };
  const SourceManager &Sources = Info.getSourceManager();
  StringRef Text = Sources.getBufferData(
      Sources.getFileID(Sources.getFileLoc(Info.getLocation())));
  size_t Start = Caret.Offset - (Caret.Column - 1);
  StringRef Before = Text.take_front(Start).rtrim();
  return {FirstLine(Text.substr(Start)),
          FirstLine(Before.substr(Before.find_last_of("\r\n") + 1))};
}

} // namespace

Span toSpan(CharSourceRange Range, const SourceManager &Sources,
            const LangOptions &Lang) {
  if (Range.isValid())
    Range = Lexer::makeFileCharRange(Range, Sources, Lang);
  if (Range.isInvalid())
    return {};
  auto [ID, Begin] = Sources.getDecomposedLoc(Range.getBegin());
  OptionalFileEntryRef File = Sources.getFileEntryRefForID(ID);
  if (!File)
    return {};
  return {canonicalPath(File->getName()), toPosition(ID, Begin, Sources),
          toPosition(ID, Sources.getFileOffset(Range.getEnd()), Sources)};
}

Collector::Collector(const Side &Source, DiagnosticOptions &Opts,
                     Analysis &Result)
    : Source(Source), Result(Result), Printer(Stream, Opts) {
  Stream.enable_colors(Opts.ShowColors);
}

void Collector::BeginSourceFile(const LangOptions &NewLang,
                                const Preprocessor *NewPP) {
  Lang = &NewLang;
  PP = NewPP;
}

void Collector::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                 const Diagnostic &Info) {
  bool IsNote = Level == DiagnosticsEngine::Note;
  if (!IsNote)
    SkipsNotes = !admit(Level, Info);
  if (SkipsNotes)
    return;
  DiagnosticConsumer::HandleDiagnostic(Level, Info);

  // Afresh, or the printer would leave out an include stack that it has shown
  // for a finding that we may drop or move.
  if (!IsNote && Lang)
    Printer.BeginSourceFile(*Lang, PP);
  Printed.clear();
  if (Lang || Info.getLocation().isInvalid())
    Printer.HandleDiagnostic(Level, Info);

  Remark Body = makeRemark(Info);
  std::vector<Finding> &Findings = Result.Findings;
  if (IsNote) {
    Findings.back().Notes.push_back(std::move(Body));
    Findings.back().Text += Printed;
    return;
  }
  Finding &F = Findings.emplace_back();
  static_cast<Remark &>(F) = std::move(Body);
  F.IsError = Level >= DiagnosticsEngine::Error;
  F.Name = getWarningName(*Info.getDiags(), Info.getID());
  F.Text = Printed;
  // Our warnings carry their flag in the message.
  if (StringRef(F.Message).ends_with("-W" + F.Name + "]"))
    F.Message = StringRef(F.Message).rsplit(" [-W").first.str();
  if (!F.Where.File.empty()) {
    F.Include = locateInclude(Info, *Lang);
    F.Source = quote(Info, F.Where.Begin);
    return;
  }
  F.Where.File = canonicalPath(Source.File);
  F.Text = F.Where.File + ": " + F.Text;
}

bool Collector::admit(DiagnosticsEngine::Level Level, const Diagnostic &Info) {
  Result.LacksHeader |= Info.getID() == diag::err_pp_file_not_found;
  if (Level == DiagnosticsEngine::Remark ||
      (Source.Foreign && rejectsFlag(Info.getID())))
    return false;
  if (!Source.OnlyF16 || survivesOnlyF16(Level, Info))
    return true;
  Result.HidesErrors |= Level >= DiagnosticsEngine::Error &&
                        getWarningName(*Info.getDiags(), Info.getID()).empty();
  return false;
}

Remark Collector::makeRemark(const Diagnostic &Info) const {
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  if (!Lang || Info.getLocation().isInvalid())
    return {{}, Message.str().str(), {}};
  return {locate(Info, *Lang), Message.str().str(), makeFix(Info)};
}

std::vector<Edit> Collector::makeFix(const Diagnostic &Info) const {
  const SourceManager &Sources = Info.getSourceManager();
  std::vector<Edit> Fix;
  for (const FixItHint &Hint : Info.getFixItHints()) {
    // An edit to a macro would reach its other uses too.
    SourceLocation Begin = Hint.RemoveRange.getBegin();
    Span Where = toSpan(Hint.RemoveRange, Sources, *Lang);
    if (Where.File.empty() || Begin.isMacroID() ||
        Hint.RemoveRange.getEnd().isMacroID())
      return {};
    StringRef Text =
        Hint.InsertFromRange.isValid()
            ? Lexer::getSourceText(Hint.InsertFromRange, Sources, *Lang)
            : StringRef(Hint.CodeToInsert);
    Fix.push_back({std::move(Where), Text.str(),
                   hashText(Sources.getBufferData(Sources.getFileID(Begin)))});
  }
  return Fix;
}

} // namespace f16
