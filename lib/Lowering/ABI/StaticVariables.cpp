//===- StaticVariables.cpp - One name for a static device variable --------===//
//
// For separate compilation, Clang renames such a variable once it has seen the
// host use it. A kernel that it emitted before then keeps the old name.
//
//===----------------------------------------------------------------------===//

#include "ABI.h"
#include "llvm/IR/Module.h"

using namespace llvm;

bool f16::lowering::joinStaticVariables(Module &M) {
  if (!M.getTargetTriple().isNVPTX())
    return false;
  SmallVector<GlobalVariable *> Stale;
  for (GlobalVariable &Renamed : M.globals()) {
    auto [Name, Hash] = Renamed.getName().rsplit("__static__");
    GlobalVariable *Old = Hash.empty() ? nullptr : M.getNamedGlobal(Name);
    if (Old && Old->isDeclaration() && Old->getType() == Renamed.getType() &&
        !is_contained(Stale, Old)) {
      Old->replaceAllUsesWith(&Renamed);
      Stale.push_back(Old);
    }
  }
  for (GlobalVariable *Old : Stale)
    Old->eraseFromParent();
  return !Stale.empty();
}
