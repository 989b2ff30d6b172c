//===- Heaps.cpp - ResourceDescriptorHeap and SamplerDescriptorHeap -------===//
//
// An element of a heap takes the type that it is converted to. A conversion
// function would lose `globallycoherent` and `unorm`, which are only aliases.
//
//===----------------------------------------------------------------------===//

#include "Expressions.h"
#include "Header.h"
#include "Types.h"
#include "clang-f16/Basic/Diagnostics.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace f16::hlsl {

bool isHeapElement(const Expr *E) {
  const RecordDecl *Record = E->getType()->getAsRecordDecl();
  return Record && Record->getName() == "__heap_element";
}

ExprResult readHeap(Sema &S, Expr *Element, QualType To) {
  SourceLocation Loc = Element->getExprLoc();
  std::optional<ResourceType> Resource = getResourceType(To);
  if (!Resource || Resource->Kind == llvm::dxil::ResourceKind::TBuffer) {
    EngineReporter(S.Diags).report(
        Diag::ShaderRefused, Loc,
        "an element of a descriptor heap must become a resource");
    return ExprError();
  }
  unsigned Flags = 0;
  auto Note = [&](QualType T, StringRef Alias, HeapFlag Flag) {
    if (!T.isNull() && !lookThroughAlias(T, Alias).isNull())
      Flags |= Flag;
  };
  Note(To, "__globallycoherent", HeapCoherent);
  Note(Resource->Contents, "__unorm", HeapUNorm);
  Note(Resource->Contents, "__snorm", HeapSNorm);
  return callInstance(
      S, cast<FunctionTemplateDecl>(findInHeader(S, "__from_heap")),
      {QualType(To->getCanonicalTypeUnqualified()),
       makeArgument(S.Context, Flags)},
      Element, Loc);
}

} // namespace f16::hlsl
