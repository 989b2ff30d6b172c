//===- Sarif.cpp - Findings as SARIF 2.1.0 --------------------------------===//
//
// Clang's SarifDocumentWriter needs the SourceManager of a single compilation,
// and cannot write fixes.
//
// GitHub asks for more than the standard does, and refuses a whole log for one
// location without a file, one empty message or one result with too many notes.
//
//===----------------------------------------------------------------------===//

#include "clang/Basic/Sarif.h"
#include "../Commands/Database.h"
#include "Report.h"
#include "clang-f16/Basic/Diagnostics.h"
#include "clang-f16/Basic/Installation.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;

namespace f16 {
namespace {

/// The rule of errors that are not warnings.
constexpr StringLiteral ErrorRule = "error";
/// GitHub takes 1,000 locations in a result.
constexpr size_t MaxNotes = 999;

json::Object text(StringRef Text) { return json::Object{{"text", Text.str()}}; }

/// A single brace would open a placeholder (3.11.5), and `f[1](2)` would be a
/// link (3.11.6).
json::Object message(StringRef Text) {
  bool HasLink = Text.contains("](");
  std::string Escaped;
  for (char C : Text) {
    if (C == '{' || C == '}')
      Escaped += C;
    else if (HasLink && StringRef("[]\\").contains(C))
      Escaped += '\\';
    Escaped += C;
  }
  // As from a bare #warning.
  return text(Text.trim().empty() ? "(no message)" : Escaped);
}

json::Object artifact(StringRef File) {
  return json::Object{{"uri", clang::SarifDocumentWriter::fileNameToURI(File)}};
}

/// GitHub wants all four fields, so a whole file stands at its start.
json::Object region(const Span &Where) {
  return json::Object{{"startLine", std::max(Where.Begin.Line, 1)},
                      {"startColumn", std::max(Where.Begin.UTF16Column, 1)},
                      {"endLine", std::max(Where.End.Line, 1)},
                      {"endColumn", std::max(Where.End.UTF16Column, 1)}};
}

json::Object location(const Span &Where) {
  return json::Object{{"physicalLocation",
                       json::Object{{"artifactLocation", artifact(Where.File)},
                                    {"region", region(Where)}}}};
}

json::Object fix(ArrayRef<Edit> Edits) {
  std::map<StringRef, json::Array> ByFile;
  for (const Edit &E : Edits)
    ByFile[E.Where.File].push_back(json::Object{
        {"deletedRegion", region(E.Where)}, {"insertedContent", text(E.Text)}});
  json::Array Changes;
  for (auto &[File, Replacements] : ByFile)
    Changes.push_back(json::Object{{"artifactLocation", artifact(File)},
                                   {"replacements", std::move(Replacements)}});
  return json::Object{{"artifactChanges", std::move(Changes)}};
}

StringRef ruleOf(const Finding &F) {
  return F.Name.empty() ? StringRef(ErrorRule) : StringRef(F.Name);
}

json::Object result(const Finding &F) {
  json::Array Related;
  for (const Remark &Note : ArrayRef(F.Notes).take_front(MaxNotes)) {
    json::Object Place =
        location(Note.Where.File.empty() ? F.Where : Note.Where);
    // The array's items must differ, and two notes may not.
    Place["id"] = Related.size();
    Place["message"] = message(Note.Message);
    Related.push_back(std::move(Place));
  }
  json::Object Result{{"ruleId", ruleOf(F)},
                      {"level", F.severity()},
                      {"message", message(F.Message)},
                      {"locations", json::Array{location(F.Where)}},
                      {"relatedLocations", std::move(Related)}};
  if (!F.Fix.empty())
    Result["fixes"] = json::Array{fix(F.Fix)};
  return Result;
}

json::Object rule(StringRef Name) {
  std::string Summary = ("Clang's warning -W" + Name).str();
  std::string Help =
      ("Turn it off with -Wno-" + Name + ", or record it in the baseline.")
          .str();
  for (const DiagInfo &Info : allDiagnostics())
    if (Info.Name == Name)
      Summary = Info.Summary;
  if (Name == ErrorRule) {
    Summary = "A file that Clang cannot compile";
    Help = "With --only-f16, clang-f16 check reads on past errors.";
  }
  return json::Object{{"id", Name},
                      {"shortDescription", message(Summary)},
                      {"fullDescription", message(Summary)},
                      {"help", message(Help)}};
}

/// An upload that names no checkout has its paths made relative to this folder.
json::Object invocation() {
  return json::Object{{"executionSuccessful", true},
                      {"workingDirectory", artifact(canonicalPath("."))}};
}

} // namespace

void printSarif(ArrayRef<Finding> Findings, raw_ostream &OS) {
  json::Array Results, Rules;
  std::set<StringRef> Names;
  for (const Finding &F : Findings) {
    Results.push_back(result(F));
    if (Names.insert(ruleOf(F)).second)
      Rules.push_back(rule(ruleOf(F)));
  }
  json::Object Driver{{"name", "clang-f16"},
                      {"version", version()},
                      {"rules", std::move(Rules)}};
  json::Object Run{{"tool", json::Object{{"driver", std::move(Driver)}}},
                   {"invocations", json::Array{invocation()}},
                   {"columnKind", "utf16CodeUnits"},
                   {"results", std::move(Results)}};
  json::Value Log =
      json::Object{{"$schema", "https://docs.oasis-open.org/sarif/sarif/"
                               "v2.1.0/cos02/schemas/sarif-schema-2.1.0.json"},
                   {"version", "2.1.0"},
                   {"runs", json::Array{std::move(Run)}}};
  OS << formatv("{0:2}\n", Log);
}

} // namespace f16
