//===- Builder.h - The sections of a SPIR-V module --------------*- C++ -*-===//

#ifndef CLANG_F16_LIB_SHADER_SPIRV_BUILDER_H
#define CLANG_F16_LIB_SHADER_SPIRV_BUILDER_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Constant.h"
#include <map>
#include <set>
#include <spirv/unified1/spirv.hpp>

namespace f16::shader::spirv {

using Word = uint32_t;
/// Zero is no id.
using Id = Word;
using Words = llvm::SmallVector<Word, 8>;

/// A string as an instruction holds it, between other operands.
Words withString(llvm::ArrayRef<Word> Before, llvm::StringRef Text,
                 llvm::ArrayRef<Word> After = {});

void appendInstruction(std::vector<Word> &To, spv::Op Opcode,
                       llvm::ArrayRef<Word> Operands);

class Builder {
public:
  /// In the order that a module has them.
  enum Section {
    EntryPoints,
    Modes,
    Sources,
    Names,
    Decorations,
    Globals,
    Code
  };

  /// For an extension that no version of SPIR-V has taken in.
  static constexpr unsigned NeverCore = ~0U;

  /// The module will be of SPIR-V 1.Minor.
  explicit Builder(unsigned Minor) : Minor(Minor) {}
  unsigned minor() const { return Minor; }

  Id newId() { return Bound++; }
  void add(Section To, spv::Op Opcode, llvm::ArrayRef<Word> Operands);
  /// Adds an instruction that has a result, and a \p Type unless that is zero.
  Id define(Section To, spv::Op Opcode, Id Type, llvm::ArrayRef<Word> Operands,
            Id Result = 0);
  /// The one type or constant with these operands.
  Id intern(spv::Op Opcode, Id Type, llvm::ArrayRef<Word> Operands);
  Id emit(spv::Op Opcode, Id Type, llvm::ArrayRef<Word> Operands) {
    return define(Code, Opcode, Type, Operands);
  }
  /// Emits an instruction of the set GLSL.std.450.
  Id emitExtended(Word Instruction, Id Type, llvm::ArrayRef<Id> Operands);
  /// The words of Code so far, for filling in forward references.
  std::vector<Word> &code() { return Sections[Code]; }

  void require(spv::Capability Needed) { Capabilities.insert(Needed); }
  /// Names \p Extension, unless it is part of SPIR-V since 1.CoreMinor.
  void requireExtension(llvm::StringRef Extension,
                        unsigned CoreMinor = NeverCore);
  void require(spv::Capability Needed, llvm::StringRef Extension,
               unsigned CoreMinor = NeverCore);
  bool has(spv::Capability Wanted) const { return Capabilities.count(Wanted); }
  void name(Id Target, llvm::StringRef Name);
  void decorate(Id Target, spv::Decoration Kind,
                llvm::ArrayRef<Word> Operands = {});
  void decorateMember(Id Struct, Word Member, spv::Decoration Kind,
                      llvm::ArrayRef<Word> Operands = {});

  /// Integers from IR are unsigned.
  Id type(llvm::Type *T);
  Id wordType() { return intern(spv::OpTypeInt, 0, {32, 0}); }
  /// \p Scalar itself if \p Lanes is one.
  Id vectorType(Id Scalar, Word Lanes);
  Id pointerType(spv::StorageClass Storage, Id Pointee) {
    return intern(spv::OpTypePointer, 0, {Storage, Pointee});
  }
  Id constant(const llvm::Constant *C);
  Id word(Word Value) { return intern(spv::OpConstant, wordType(), Value); }

  std::vector<Word> finish() const;

private:
  unsigned Minor;
  Id Bound = 1, ExtendedSet = 0;
  std::set<Word> Capabilities;
  std::set<llvm::StringRef> Extensions;
  std::vector<Word> Sections[Code + 1];
  std::map<Words, Id> Interned;
  /// Types and constants of IR.
  llvm::DenseMap<const void *, Id> Translated;
};

} // namespace f16::shader::spirv

#endif
