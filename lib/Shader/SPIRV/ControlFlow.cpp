//===- ControlFlow.cpp - The blocks of a finished module ------------------===//

#include "Steps.h"
#include "clang-f16/Basic/Assert.h"

using namespace llvm;

namespace f16::shader::spirv {

constexpr size_t HeaderWords = 5;

/// Gives \p Visit each instruction whole, with its first word.
static void
forEachInstruction(ArrayRef<Word> Module,
                   function_ref<void(spv::Op, ArrayRef<Word>)> Visit) {
  for (ArrayRef<Word> Rest = Module.drop_front(HeaderWords); !Rest.empty();) {
    size_t Length = Rest.front() >> spv::WordCountShift;
    F16_ASSERT(Length && Length <= Rest.size(), "an instruction has a length");
    Visit(spv::Op(Rest.front() & spv::OpCodeMask), Rest.take_front(Length));
    Rest = Rest.drop_front(Length);
  }
}

ControlFlowSize measureControlFlow(ArrayRef<Word> Module) {
  ControlFlowSize Size;
  SmallVector<Id> OpenMerges;
  forEachInstruction(Module, [&](spv::Op Opcode, ArrayRef<Word> Whole) {
    if (Opcode == spv::OpSelectionMerge || Opcode == spv::OpLoopMerge) {
      OpenMerges.push_back(Whole[1]);
      Size.Depth = std::max(Size.Depth, OpenMerges.size());
    } else if (Opcode == spv::OpLabel) {
      ++Size.Blocks;
      if (!OpenMerges.empty() && OpenMerges.back() == Whole[1])
        OpenMerges.pop_back();
    }
  });
  F16_ASSERT(OpenMerges.empty(), "each construct ends within the one around");
  return Size;
}

std::vector<Word> removeControlFlow(ArrayRef<Word> Module) {
  std::vector<Word> Flat = Module.take_front(HeaderWords);
  bool HasLabel = false;
  forEachInstruction(Module, [&](spv::Op Opcode, ArrayRef<Word> Whole) {
    switch (Opcode) {
    case spv::OpSelectionMerge:
    case spv::OpLoopMerge:
    case spv::OpBranch:
    case spv::OpBranchConditional:
    case spv::OpReturn:
    case spv::OpReturnValue:
    case spv::OpKill:
    case spv::OpUnreachable:
      return;
    case spv::OpPhi:
      return appendInstruction(Flat, spv::OpUndef, Whole.slice(1, 2));
    case spv::OpLabel:
      if (std::exchange(HasLabel, true))
        return;
      break;
    case spv::OpFunctionEnd:
      appendInstruction(Flat, spv::OpUnreachable, {});
      HasLabel = false;
      break;
    default:
      break;
    }
    append_range(Flat, Whole);
  });
  return Flat;
}

} // namespace f16::shader::spirv
