//===- JSON.cpp - Findings as plain JSON ----------------------------------===//

#include "Report.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace f16 {
namespace {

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

} // namespace

void printJSON(ArrayRef<Finding> Findings, raw_ostream &OS) {
  json::Array All;
  for (const Finding &F : Findings) {
    json::Array Notes;
    for (const Remark &Note : F.Notes)
      Notes.push_back(describe(Note));
    json::Object Described = describe(F);
    Described["severity"] = F.severity();
    Described["name"] = F.Name.empty() ? json::Value(nullptr) : F.Name;
    Described["notes"] = std::move(Notes);
    All.push_back(std::move(Described));
  }
  OS << formatv("{0:2}\n", json::Value(std::move(All)));
}

} // namespace f16
