//===- BoundedJSON.cpp - Parsing JSON from outside ------------------------===//

#include "BoundedJSON.h"

using namespace llvm;

Expected<json::Value> f16::parseBoundedJSON(StringRef Text) {
  unsigned Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Text.size(); ++I) {
    char C = Text[I];
    if (C == '"')
      InString = !InString;
    else if (InString)
      I += C == '\\';
    else if (C == ']' || C == '}')
      Depth -= Depth != 0;
    else if ((C == '[' || C == '{') && ++Depth > MaxJSONDepth)
      return createStringError("nested more than %u levels deep", MaxJSONDepth);
  }
  return json::parse(Text);
}
