//===- TypeInfo.cpp - std::type_info of the 16-bit types ------------------===//
//
// Clang expects the C++ runtime to describe T, T * and const T * for each
// fundamental type, but most runtimes predate these. Ours are visible and may
// be merged, so a process has one of each, which may be the runtime's.
//
//===----------------------------------------------------------------------===//

#include "ABI.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace f16::lowering {
namespace {

/// The global \p Name, defined as \p Value unless it has a definition.
GlobalVariable *define(Module &M, const Twine &Name, Constant *Value) {
  GlobalVariable *Global = M.getOrInsertGlobal(Name.str(), Value->getType());
  if (!Global->isDeclaration())
    return Global;
  Global->replaceInitializer(Value);
  Global->setConstant(true);
  Global->setLinkage(GlobalValue::LinkOnceODRLinkage);
  Global->setDLLStorageClass(GlobalValue::DefaultStorageClass);
  Global->setVisibility(GlobalValue::DefaultVisibility);
  Global->setAlignment(M.getDataLayout().getABITypeAlign(Value->getType()));
  if (M.getTargetTriple().supportsCOMDAT())
    Global->setComdat(M.getOrInsertComdat(Global->getName()));
  return Global;
}

/// What an object of the class mangled as \p Class begins with.
Constant *addressPoint(Module &M, StringRef Class) {
  IRBuilder<> B(M.getContext());
  Constant *Table = M.getOrInsertGlobal(
      ("_ZTVN10__cxxabiv1" + Class + "E").str(), B.getPtrTy());
  // It lies past two entries, which on Fuchsia are relative.
  Type *Entry = M.getTargetTriple().isOSFuchsia()
                    ? static_cast<Type *>(B.getInt32Ty())
                    : B.getPtrTy();
  return ConstantExpr::getGetElementPtr(Entry, Table, B.getInt32(2));
}

/// Describes the type whose mangled name is \p Mangled.
GlobalVariable *describe(Module &M, StringRef Mangled) {
  LLVMContext &Context = M.getContext();
  StringRef Pointee = Mangled;
  bool IsPointer = Pointee.consume_front("P");
  bool IsConst = Pointee.consume_front("K");
  SmallVector<Constant *> Fields = {
      addressPoint(M, IsPointer ? "19__pointer_type_info"
                                : "23__fundamental_type_info"),
      define(M, "_ZTS" + Mangled,
             ConstantDataArray::getString(Context, Mangled))};
  if (IsPointer)
    Fields.append({ConstantInt::get(Type::getInt32Ty(Context), IsConst),
                   describe(M, Pointee)});
  return define(M, "_ZTI" + Mangled, ConstantStruct::getAnon(Fields));
}

} // namespace

bool defineTypeInfo(Module &M) {
  // Its pointers to tables are signed, in a way that the module does not tell.
  if (M.getTargetTriple().isArm64e())
    return false;
  bool Changed = false;
  // Arm has a name of its own for __bf16. The last is __fp16.
  for (StringRef Type : {"DF16_", "DF16b", "u6__bf16", "Dh"})
    for (StringRef Prefix : {"", "P", "PK"}) {
      std::string Mangled = (Prefix + Type).str();
      GlobalVariable *Global = M.getNamedGlobal("_ZTI" + Mangled);
      if (!Global || !Global->isDeclaration())
        continue;
      describe(M, Mangled);
      Changed = true;
    }
  return Changed;
}

} // namespace f16::lowering
