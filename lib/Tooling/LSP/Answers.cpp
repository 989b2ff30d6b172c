//===- Answers.cpp - An analysis in the protocol's terms ------------------===//
//
// LLVM's Diagnostic has no `code`, so diagnostics and actions are plain JSON.
//
//===----------------------------------------------------------------------===//

#include "Answers.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace f16 {
namespace {

lsp::Range toRange(const Span &Where) {
  auto Convert = [](const Position &P) {
    return P.Line ? lsp::Position(P.Line - 1, P.UTF16Column - 1)
                  : lsp::Position();
  };
  return {Convert(Where.Begin), Convert(Where.End)};
}

bool touches(lsp::Range A, lsp::Range B) {
  return A.start <= B.end && B.start <= A.end;
}

std::string describeFix(const Finding &F) {
  if (F.Fix.size() != 1)
    return "Fix: " + F.Message;
  const Edit &E = F.Fix.front();
  if (E.Text.empty())
    return "Remove this";
  bool Inserts = E.Where.Begin.Offset == E.Where.End.Offset;
  return formatv("{0} '{1}'", Inserts ? "Insert" : "Change to", E.Text);
}

} // namespace

Answers::Answers(const lsp::URIForFile &Uri, const Analysis &Result)
    : Uri(Uri), File(canonicalPath(Uri.file())), Result(Result) {}

json::Array Answers::diagnostics() const {
  json::Array All;
  for (const Finding &F : Result.Findings)
    if (std::optional<lsp::Range> Place = placeOf(F))
      All.push_back(diagnostic(F, *Place));
  return All;
}

json::Array Answers::codeActions(lsp::Range Selection) const {
  json::Array Actions;
  for (const Finding &F : Result.Findings) {
    std::optional<lsp::Range> Place = placeOf(F);
    if (!Place || !touches(*Place, Selection))
      continue;
    auto Offer = [&](const Remark &R, std::string Title) {
      if (!R.Fix.empty())
        Actions.push_back(
            json::Object{{"title", std::move(Title)},
                         {"kind", "quickfix"},
                         {"isPreferred", &R == &F},
                         {"diagnostics", json::Array{diagnostic(F, *Place)}},
                         {"edit", workspaceEdit(R.Fix)}});
    };
    Offer(F, describeFix(F));
    for (const Remark &Note : F.Notes)
      Offer(Note, Note.Message);
  }
  return Actions;
}

json::Value Answers::hover(lsp::Position Cursor) const {
  auto Length = [](const Span &S) { return S.End.Offset - S.Begin.Offset; };
  const Span *Innermost = nullptr;
  for (const Remark &Constant : Result.Constants)
    if (Constant.Where.File == File &&
        toRange(Constant.Where).contains(Cursor) &&
        (!Innermost || Length(Constant.Where) < Length(*Innermost)))
      Innermost = &Constant.Where;
  if (!Innermost)
    return nullptr;

  // Sides and instantiations may store it differently.
  SmallVector<StringRef> Texts;
  for (const Remark &Constant : Result.Constants)
    if (Constant.Where.key() == Innermost->key() &&
        !is_contained(Texts, Constant.Message))
      Texts.push_back(Constant.Message);
  lsp::Hover Answer(toRange(*Innermost));
  Answer.contents = {lsp::MarkupKind::Markdown, join(Texts, "\n\n---\n\n")};
  return Answer;
}

std::optional<lsp::Range> Answers::placeOf(const Finding &F) const {
  if (F.Where.File == File)
    return toRange(F.Where);
  // A note here means that this buffer caused it, say by using a template.
  for (const Remark &Note : F.Notes)
    if (Note.Where.File == File)
      return toRange(Note.Where);
  // A header's warnings show when it is opened. Its errors cannot wait, since
  // they may hide findings here.
  if (F.IsError)
    return F.Include.File == File ? toRange(F.Include) : lsp::Range();
  return std::nullopt;
}

json::Object Answers::diagnostic(const Finding &F, lsp::Range Place) const {
  json::Array Related;
  auto Relate = [&](const Remark &R) {
    const Span &Where = R.Where.File.empty() ? F.Where : R.Where;
    Related.push_back(
        json::Object{{"location", json::Object{{"uri", uriOf(Where)},
                                               {"range", toRange(Where)}}},
                     {"message", R.Message}});
  };
  bool IsHere = F.Where.File == File;
  if (!IsHere)
    Relate(F);
  for_each(F.Notes, Relate);

  json::Object Diagnostic{
      {"range", Place},
      {"severity",
       static_cast<int>(F.IsError ? lsp::DiagnosticSeverity::Error
                                  : lsp::DiagnosticSeverity::Warning)},
      {"source", "clang-f16"},
      {"message", (IsHere ? "" : "in an included file: ") + F.Message},
      {"relatedInformation", std::move(Related)}};
  if (!F.Name.empty())
    Diagnostic["code"] = F.Name;
  return Diagnostic;
}

json::Object Answers::workspaceEdit(ArrayRef<Edit> Fix) const {
  json::Object Changes;
  for (const Edit &E : Fix)
    Changes.try_emplace(uriOf(E.Where), json::Array())
        .first->second.getAsArray()
        ->push_back(lsp::TextEdit{toRange(E.Where), E.Text});
  return json::Object{{"changes", std::move(Changes)}};
}

std::string Answers::uriOf(const Span &Where) const {
  // The editor knows this buffer by its own spelling, which may hold a link.
  if (Where.File == File)
    return Uri.uri().str();
  return expectedToOptional(lsp::URIForFile::fromFile(Where.File))
      .value_or(Uri)
      .uri()
      .str();
}

} // namespace f16
