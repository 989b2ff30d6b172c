//===- Signature.cpp - Entry points that Clang cannot wrap ----------------===//
//
// Clang calls an entry point from a wrapper that reads its inputs and writes
// its outputs. That pairs a struct's fields with the elements of its LLVM type,
// and crashes where a base, padding or an empty struct makes them differ. It
// also crashes on most results that have a struct within a struct.
//
//===----------------------------------------------------------------------===//

#include "Program.h"
#include "clang/AST/DeclCXX.h"
#include "clang/CodeGen/CodeGenABITypes.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "llvm/IR/DerivedTypes.h"

using namespace clang;

namespace f16::hlsl {

static bool isPlain(QualType T, CodeGen::CodeGenModule &Module) {
  T = T.getNonReferenceType();
  const CXXRecordDecl *Record = T->getAsCXXRecordDecl();
  if (!Record)
    return true;
  return !Record->getNumBases() &&
         Record->getNumFields() ==
             CodeGen::convertTypeForMemory(Module, T)->getStructNumElements() &&
         llvm::all_of(Record->fields(), [&](const FieldDecl *Field) {
           return !Field->isBitField() && isPlain(Field->getType(), Module);
         });
}

bool canWrap(const FunctionDecl &Entry, CodeGenerator &Generator) {
  const RecordDecl *Result = Entry.getReturnType()->getAsRecordDecl();
  if (Result && llvm::any_of(Result->fields(), [](const FieldDecl *Field) {
        return Field->getType()->isRecordType();
      }))
    return false;
  return isPlain(Entry.getReturnType(), Generator.CGM()) &&
         llvm::all_of(Entry.parameters(), [&](const ParmVarDecl *Parameter) {
           return isPlain(Parameter->getType(), Generator.CGM());
         });
}

} // namespace f16::hlsl
