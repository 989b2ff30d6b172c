//===- Annotations.cpp - What the front end tells the sanitizer -----------===//

#include "clang-f16/Sanitizer/Annotations.h"
#include "Find/Names.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"

using namespace llvm;

namespace f16::sanitizer {
namespace {

constexpr StringLiteral LibraryAttribute = "f16-library",
                        DisabledAttribute = "f16-no-sanitize";
/// !{name, type name, [effect, then kind, bits and lanes of each type]}
constexpr StringLiteral OperationMetadata = "f16.operation";

} // namespace

bool isOperationName(StringRef Name, NumberKind Kind) {
  return parseFunctionName(Name, Kind).has_value();
}

void setOperation(Function &F, const LibraryOperation &Op) {
  SmallVector<uint32_t, 16> Words = {Op.Does};
  for (NumberType T :
       concat<const NumberType>(ArrayRef(Op.Result), ArrayRef(Op.Parameters)))
    Words.append({uint32_t(T.Kind), T.Bits, T.Lanes});
  LLVMContext &C = F.getContext();
  F.setMetadata(
      OperationMetadata,
      MDNode::get(C,
                  {MDString::get(C, Op.Name), MDString::get(C, Op.TypeName),
                   ConstantAsMetadata::get(ConstantDataArray::get(C, Words))}));
}

std::optional<LibraryOperation> getOperation(const Function &F) {
  const MDNode *Node = F.getMetadata(OperationMetadata);
  if (!Node)
    return std::nullopt;
  const auto *Words = mdconst::extract<ConstantDataArray>(Node->getOperand(2));
  auto Word = [&](unsigned I) {
    return unsigned(Words->getElementAsInteger(I));
  };
  auto TypeAt = [&](unsigned I) {
    return NumberType{NumberKind(Word(I)), Word(I + 1), Word(I + 2)};
  };
  LibraryOperation Op{cast<MDString>(Node->getOperand(0))->getString(),
                      cast<MDString>(Node->getOperand(1))->getString(),
                      TypeAt(1),
                      {},
                      LibraryOperation::Effect(Word(0))};
  for (unsigned I = 4; I < Words->getNumElements(); I += 3)
    Op.Parameters.push_back(TypeAt(I));
  return Op;
}

void setLibraryCode(Function &F) { F.addFnAttr(LibraryAttribute); }

bool isLibraryCode(const Function &F) {
  return F.hasFnAttribute(LibraryAttribute);
}

void setDisabled(Function &F, CheckSet Disabled) {
  if (Disabled)
    F.addFnAttr(DisabledAttribute, std::to_string(Disabled));
}

CheckSet getDisabled(const Function &F) {
  return F.getFnAttributeAsParsedInteger(DisabledAttribute) & AllChecks;
}

} // namespace f16::sanitizer
