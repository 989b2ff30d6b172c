//===- Report.cpp - The output formats of check ---------------------------===//

#include "Report.h"
#include "clang-f16/Basic/Diagnostics.h"
#include "clang-f16/Basic/Installation.h"
#include "clang/Basic/Sarif.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;

namespace f16 {
namespace {

StringRef severity(const Finding &F) { return F.IsError ? "error" : "warning"; }

json::Object describe(const Span &Where) {
  json::Object Result;
  if (!Where.File.empty())
    Result["file"] = Where.File;
  if (Where.Begin.Line) {
    Result["line"] = Where.Begin.Line;
    Result["column"] = Where.Begin.Column;
    Result["endLine"] = Where.End.Line;
    Result["endColumn"] = Where.End.Column;
  }
  return Result;
}

json::Object describe(const Remark &R) {
  json::Array Edits;
  for (const Edit &E : R.Fix) {
    json::Object Described = describe(E.Where);
    Described["text"] = E.Text;
    Edits.push_back(std::move(Described));
  }
  json::Object Result = describe(R.Where);
  Result["message"] = R.Message;
  Result["fix"] = std::move(Edits);
  return Result;
}

// Clang's SarifDocumentWriter needs the SourceManager of a single compilation,
// and cannot write fixes.
namespace sarif {

/// The rule of errors that are not warnings.
constexpr StringLiteral ErrorRule = "error";

json::Object text(StringRef Text) { return json::Object{{"text", Text.str()}}; }

json::Object artifact(const Span &Where) {
  return json::Object{
      {"uri", clang::SarifDocumentWriter::fileNameToURI(Where.File)}};
}

json::Object region(const Span &Where) {
  return json::Object{{"startLine", Where.Begin.Line},
                      {"startColumn", Where.Begin.UTF16Column},
                      {"endLine", Where.End.Line},
                      {"endColumn", Where.End.UTF16Column}};
}

json::Object location(const Span &Where) {
  if (Where.File.empty())
    return {};
  json::Object Physical{{"artifactLocation", artifact(Where)}};
  if (Where.Begin.Line)
    Physical["region"] = region(Where);
  return json::Object{{"physicalLocation", std::move(Physical)}};
}

json::Object fix(ArrayRef<Edit> Edits) {
  std::map<StringRef, json::Array> ByFile;
  for (const Edit &E : Edits)
    ByFile[E.Where.File].push_back(json::Object{
        {"deletedRegion", region(E.Where)}, {"insertedContent", text(E.Text)}});
  json::Array Changes;
  for (auto &[File, Replacements] : ByFile)
    Changes.push_back(
        json::Object{{"artifactLocation", artifact({File.str(), {}, {}})},
                     {"replacements", std::move(Replacements)}});
  return json::Object{{"artifactChanges", std::move(Changes)}};
}

StringRef ruleOf(const Finding &F) {
  return F.Name.empty() ? StringRef(ErrorRule) : StringRef(F.Name);
}

json::Object result(const Finding &F) {
  json::Array Related;
  for (const Remark &Note : F.Notes) {
    json::Object Place = location(Note.Where);
    // The array's items must differ, and two notes may not.
    Place["id"] = Related.size();
    Place["message"] = text(Note.Message);
    Related.push_back(std::move(Place));
  }
  json::Object Result{{"ruleId", ruleOf(F)},
                      {"level", severity(F)},
                      {"message", text(F.Message)},
                      {"locations", json::Array{location(F.Where)}},
                      {"relatedLocations", std::move(Related)}};
  if (!F.Fix.empty())
    Result["fixes"] = json::Array{fix(F.Fix)};
  return Result;
}

json::Object rule(StringRef Name) {
  json::Object Rule{{"id", Name}};
  for (const DiagInfo &Info : allDiagnostics())
    if (Info.Name == Name)
      Rule["shortDescription"] = text(Info.Summary);
  return Rule;
}

} // namespace sarif

void print(json::Value Document, raw_ostream &OS) {
  OS << formatv("{0:2}\n", Document);
}

} // namespace

void printJSON(ArrayRef<Finding> Findings, raw_ostream &OS) {
  json::Array All;
  for (const Finding &F : Findings) {
    json::Array Notes;
    for (const Remark &Note : F.Notes)
      Notes.push_back(describe(Note));
    json::Object Described = describe(F);
    Described["severity"] = severity(F);
    Described["name"] = F.Name.empty() ? json::Value(nullptr) : F.Name;
    Described["notes"] = std::move(Notes);
    All.push_back(std::move(Described));
  }
  print(std::move(All), OS);
}

void printSarif(ArrayRef<Finding> Findings, raw_ostream &OS) {
  json::Array Results, Rules;
  std::set<StringRef> Names;
  for (const Finding &F : Findings) {
    Results.push_back(sarif::result(F));
    if (Names.insert(sarif::ruleOf(F)).second)
      Rules.push_back(sarif::rule(sarif::ruleOf(F)));
  }
  json::Object Driver{{"name", "clang-f16"},
                      {"version", version()},
                      {"rules", std::move(Rules)}};
  json::Object Run{{"tool", json::Object{{"driver", std::move(Driver)}}},
                   {"columnKind", "utf16CodeUnits"},
                   {"results", std::move(Results)}};
  print(
      json::Object{{"$schema", "https://docs.oasis-open.org/sarif/sarif/"
                               "v2.1.0/cos02/schemas/sarif-schema-2.1.0.json"},
                   {"version", "2.1.0"},
                   {"runs", json::Array{std::move(Run)}}},
      OS);
}

} // namespace f16
