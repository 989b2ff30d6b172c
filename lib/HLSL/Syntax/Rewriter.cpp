//===- Rewriter.cpp - One pass over a shader's tokens ---------------------===//

#include "Rewriter.h"
#include "clang-f16/Basic/Diagnostics.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace f16::hlsl {

Tokens Rewriter::run() && {
  Out.reserve(Source.size());
  for (; At < Source.size(); ++At) {
    Loc = Source[At].getLocation();
    if (!replace())
      Out.push_back(Source[At]);
    if (auto Found = Closers.find(At);
        Found != Closers.end() && Source[At].isNot(tok::eof))
      add(Found->second);
  }
  return std::move(Out);
}

size_t Rewriter::findClose(size_t Open, tok::TokenKind Close) const {
  size_t I = Open;
  for (int Nesting = 0; I + 1 < Source.size(); ++I) {
    Nesting += Source[I].is(Source[Open].getKind()) - Source[I].is(Close);
    if (Close == tok::greater && Source[I].is(tok::greatergreater))
      Nesting -= 2;
    if (Nesting <= 0)
      break;
  }
  return I;
}

bool Rewriter::add(const Twine &Text) {
  spell(PP, Text, Loc, Out);
  return true;
}

void Rewriter::addAfter(size_t Index, const Twine &Text) {
  Closers[Index].insert(0, (Text + " ").str());
}

void Rewriter::refuse(const Twine &Message) {
  EngineReporter(PP.getDiagnostics())
      .report(Diag::ShaderRefused, Loc, Message.str());
}

} // namespace f16::hlsl
