//===- Bindings.cpp - Registers and bindings that were left open ----------===//

#include "Steps.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/IR/InstIterator.h"
#include <set>

using namespace llvm;

namespace f16::shader {

/// One past the last register of \p R, if it started at \p First.
static uint64_t getEnd(const Resource &R, uint64_t First) {
  unsigned Count = R.ArraySize.value_or(1);
  return Count ? First + Count : uint64_t(1) << 32;
}

/// Each resource takes the first gap that it fits, starting with `$Globals`.
/// Unused ones reserve nothing.
static Error assignRegisters(MutableArrayRef<Resource> Resources) {
  SmallVector<Resource *> Order;
  for (Resource &R : Resources)
    Order.insert(R.Name == Resource::GlobalsName ? Order.begin() : Order.end(),
                 &R);
  for (Resource &R : make_pointee_range(Order)) {
    if (!R.Used || R.Register)
      continue;
    uint64_t First = 0;
    auto InTheWay = [&](const Resource &Other) {
      return Other.Used && Other.Register && Other.Class == R.Class &&
             Other.Space == R.Space && *Other.Register < getEnd(R, First) &&
             First < getEnd(Other, *Other.Register);
    };
    for (const Resource *Other;
         (Other = find_if(Resources, InTheWay)) != Resources.end();)
      First = getEnd(*Other, *Other->Register);
    if (!isUInt<32>(First))
      return makeError("no register is free for '" + R.Name + "'", R.Where);
    R.Register = First;
  }
  return Error::success();
}

static unsigned getShift(const Resource &R, ArrayRef<BindingShift> Shifts) {
  std::optional<unsigned> ForSpace, ForAll;
  for (const BindingShift &Shift : Shifts)
    if (Shift.Class == R.Class && Shift.Space.value_or(R.Space) == R.Space)
      (Shift.Space ? ForSpace : ForAll) = Shift.Amount;
  return ForSpace.value_or(ForAll.value_or(0));
}

/// Unused resources count here, so that bindings do not move with the code.
static void assignDescriptors(MutableArrayRef<Resource> Resources,
                              ArrayRef<BindingShift> Shifts,
                              const BitVector &DeclaresCounter,
                              ArrayRef<unsigned> Counters) {
  // A cbuffer may hold nothing, or only resources.
  auto IsBound = [](const Resource &R) {
    return !R.PushConstant && (R.Kind != llvm::dxil::ResourceKind::CBuffer ||
                               R.Used || !R.Type.Members.empty());
  };
  std::set<std::pair<unsigned, unsigned>> Taken;
  for (Resource &R : make_filter_range(Resources, IsBound)) {
    R.Set = R.Set.value_or(R.Binding ? 0 : R.Space);
    if (!R.Binding && R.Register)
      R.Binding = *R.Register + getShift(R, Shifts);
    for (std::optional<unsigned> Binding : {R.Binding, R.CounterBinding})
      if (Binding)
        Taken.emplace(*R.Set, *Binding);
  }
  auto Fill = [&](const Resource &R, std::optional<unsigned> &Binding) {
    for (unsigned Free = 0; !Binding; ++Free)
      if (Taken.emplace(*R.Set, Free).second)
        Binding = Free;
  };
  for (auto [I, R] : enumerate(Resources)) {
    if (IsBound(R))
      Fill(R, R.Binding);
    if (DeclaresCounter[I])
      Fill(R, R.CounterBinding);
  }
  for (unsigned Index : Counters)
    Fill(Resources[Index], Resources[Index].CounterBinding);
}

Error assignBindings(Context &C) {
  MutableArrayRef<Resource> Resources = C.Shared.Resources;
  BitVector DeclaresCounter;
  for (const Resource &R : Resources)
    DeclaresCounter.push_back(R.HasCounter);
  std::vector<unsigned> Counters = C.Shared.Counters;
  for (Function &F : C.M) {
    for (Instruction &I : instructions(F)) {
      std::optional<Op> O = getOp(&I);
      if (O == Op::Handle) {
        Resources[getResourceIndex(&I)].Used = true;
      } else if (O == Op::UpdateCounter) {
        Counters.push_back(getResourceIndex(I.getOperand(0)));
        Resources[Counters.back()].HasCounter = true;
      }
    }
  }
  if (C.Opts.Output == Format::DXIL)
    return C.Opts.Library ? Error::success() : assignRegisters(Resources);
  assignDescriptors(Resources, C.Opts.Shifts, DeclaresCounter, Counters);
  return Error::success();
}

} // namespace f16::shader
