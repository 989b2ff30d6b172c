#include "clang-f16/Sema/Hover.h"

std::string f16::ConstantInfo::toMarkdown() const { return {}; }
std::vector<f16::ConstantInfo> f16::findConstants(clang::ASTContext &) {
  return {};
}
