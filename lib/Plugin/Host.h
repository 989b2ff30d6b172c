//===- Host.h - Which program loaded the plugin -----------------*- C++ -*-===//
//
// A symbol of Clang's that the program lacks is null; see CMakeLists.txt. So
// nothing in the plugin may use one at start-up without asking here first.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_PLUGIN_HOST_H
#define CLANG_F16_PLUGIN_HOST_H

namespace f16 {

// The type information of one class from each, as a witness for the rest.
[[gnu::weak]] extern const char
    ClangWitness asm("_ZTIN5clang15PluginASTActionE");
[[gnu::weak]] extern const char
    TidyWitness asm("_ZTIN5clang4tidy14ClangTidyCheckE");

/// True in clang and clang-tidy, and false in opt and lld.
inline bool hostHasClang() { return &ClangWitness != nullptr; }

inline bool hostIsClangTidy() { return &TidyWitness != nullptr; }

} // namespace f16

#endif
