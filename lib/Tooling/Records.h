//===- Records.h - Structs as JSON, to leave a child process ----*- C++ -*-===//

#ifndef CLANG_F16_TOOLING_RECORDS_H
#define CLANG_F16_TOOLING_RECORDS_H

#include "llvm/Support/JSON.h"
#include <tuple>

namespace f16 {

// A struct of this namespace becomes a JSON array by having a member
//   template <typename T> static auto fields(T &Self);
// that ties its fields together.

template <typename T, typename = decltype(T::fields(std::declval<T &>()))>
llvm::json::Value toJSON(const T &Record) {
  llvm::json::Array Values;
  std::apply([&](const auto &...Field) { (Values.emplace_back(Field), ...); },
             T::fields(Record));
  return Values;
}

template <typename T, typename = decltype(T::fields(std::declval<T &>()))>
bool fromJSON(const llvm::json::Value &Value, T &Record,
              llvm::json::Path Path) {
  const llvm::json::Array *Values = Value.getAsArray();
  return std::apply(
      [&](auto &...Field) {
        size_t Next = 0;
        return Values && Values->size() == sizeof...(Field) &&
               (fromJSON((*Values)[Next++], Field, Path) && ...);
      },
      T::fields(Record));
}

} // namespace f16

#endif
