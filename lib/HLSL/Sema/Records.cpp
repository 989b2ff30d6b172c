//===- Records.cpp - Structs ----------------------------------------------===//

#include "Sema.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace f16::hlsl {

void declareAssignments(Sema &S, CXXRecordDecl &Record) {
  // Of hlsl.h's empty classes there are no objects.
  if (!Record.getNumBases() || (Record.isEmpty() && isFromHeader(Record)))
    return;
  // Clang would crash on the `*this` in the body that it gives these. They are
  // trivial, so nothing needs one.
  if (Record.needsImplicitCopyAssignment())
    S.DeclareImplicitCopyAssignment(&Record);
  if (Record.needsImplicitMoveAssignment())
    S.DeclareImplicitMoveAssignment(&Record);
  for (CXXMethodDecl *Method : Record.methods())
    if (Method->getOverloadedOperator() == OO_Equal && Method->isTrivial())
      Method->setWillHaveBody();
}

bool anyPart(QualType T, llvm::function_ref<bool(QualType)> Test) {
  T = getInnermostElement(T);
  const CXXRecordDecl *Record = T->getAsCXXRecordDecl();
  return Test(T) || (Record && !Record->isInvalidDecl() &&
                     llvm::any_of(getPartTypes(*Record), [&](QualType Part) {
                       return anyPart(Part, Test);
                     }));
}

} // namespace f16::hlsl
