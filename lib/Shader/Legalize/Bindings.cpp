//===- Bindings.cpp - Registers and bindings that were left open ----------===//

#include "../DataTypes.h"
#include "Steps.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/IR/InstIterator.h"
#include <map>

using namespace llvm;

namespace f16::shader {

namespace {

/// The numbers below 2^32 that are still free.
class FreeNumbers {
public:
  /// \p Count is 0 for all the numbers from \p First on.
  void take(uint64_t First, unsigned Count) {
    uint64_t End = Count ? First + Count : Limit;
    for (auto It = Gaps.upper_bound(First);
         It != Gaps.end() && It->second < End;) {
      if (It->second < First)
        Gaps.emplace(First, It->second);
      if (End < It->first) {
        It->second = End;
        return;
      }
      It = Gaps.erase(It);
    }
  }

  std::optional<unsigned> takeLowest(unsigned Count) {
    for (auto [End, First] : Gaps) {
      if (Count ? End - First >= Count : End == Limit) {
        take(First, Count);
        return First;
      }
    }
    return std::nullopt;
  }

private:
  static constexpr uint64_t Limit = uint64_t(1) << 32;
  /// From one past the end of each gap to its start.
  std::map<uint64_t, uint64_t> Gaps{{Limit, 0}};
};

} // namespace

/// Each resource takes the first gap that it fits, starting with `$Globals`
/// and ending with the texture buffers. Unused ones reserve nothing.
static Error assignRegisters(MutableArrayRef<Resource> Resources,
                             unsigned DefaultSpace) {
  std::map<std::pair<llvm::dxil::ResourceClass, unsigned>, FreeNumbers> Free;
  SmallVector<Resource *> Open, TextureBuffers;
  for (Resource &R : Resources) {
    if (!R.Used || R.FromHeap)
      continue;
    if (R.Register)
      Free[{R.Class, R.Space}].take(*R.Register, R.ArraySize.value_or(1));
    else if (R.Kind == llvm::dxil::ResourceKind::TBuffer)
      TextureBuffers.push_back(&R);
    else
      Open.insert(R.Name == Resource::GlobalsName ? Open.begin() : Open.end(),
                  &R);
  }
  Open.append(TextureBuffers);
  for (Resource &R : make_pointee_range(Open)) {
    if (!R.Space)
      R.Space = DefaultSpace;
    R.Register = Free[{R.Class, R.Space}].takeLowest(R.ArraySize.value_or(1));
    if (!R.Register)
      return makeError("no register is free for '" + R.Name + "'", R.Where);
  }
  return Error::success();
}

static unsigned getShift(const Resource &R, ArrayRef<BindingShift> Shifts) {
  // A combined sampler keeps to its texture.
  auto Class = R.CombinedSampler ? llvm::dxil::ResourceClass::SRV : R.Class;
  std::optional<unsigned> ForSpace, ForAll;
  for (const BindingShift &Shift : Shifts)
    if (Shift.Class == Class && (!Shift.Space || Shift.Space == R.Set))
      (Shift.Space ? ForSpace : ForAll) = Shift.Amount;
  return ForSpace.value_or(ForAll.value_or(0));
}

/// All views of a heap share a binding. Unless a flag gives it, it is the
/// lowest of \p Free, which is set 0 once all else is bound.
static void bindHeaps(MutableArrayRef<Resource> Resources,
                      const CompileOptions &Opts, FreeNumbers &Free) {
  auto Views = make_filter_range(
      Resources, [](const Resource &R) { return R.FromHeap && R.Used; });
  auto Choose = [&](std::optional<VulkanBinding> &Heap) {
    if (!Heap)
      Heap = {Free.takeLowest(1).value_or(0), 0};
    return *Heap;
  };
  for (bool OfSamplers : {false, true}) {
    auto Heap = OfSamplers ? Opts.SamplerHeap : Opts.ResourceHeap;
    for (Resource &R : Views) {
      if (OfSamplers != (R.Class == llvm::dxil::ResourceClass::Sampler))
        continue;
      R.Binding = Choose(Heap).Binding;
      R.Set = Heap->Set;
    }
  }
  std::optional<VulkanBinding> Counters = Opts.CounterHeap;
  for (Resource &R : Views)
    if (R.HasCounter)
      R.CounterBinding = Choose(Counters).Binding;
}

/// Unused resources count here, so that bindings do not move with the code.
static void assignDescriptors(MutableArrayRef<Resource> Resources,
                              const CompileOptions &Opts,
                              const BitVector &DeclaresCounter,
                              ArrayRef<unsigned> Counters) {
  // A cbuffer may hold nothing, or only resources.
  auto IsBound = [](const Resource &R) {
    return !R.PushConstant && !R.Within && !R.FromHeap &&
           (!hasConstants(R) || R.Used || !R.Type.Members.empty());
  };
  std::map<unsigned, FreeNumbers> FreeInSet;
  for (const auto &Heap :
       {Opts.ResourceHeap, Opts.SamplerHeap, Opts.CounterHeap})
    if (Heap)
      FreeInSet[Heap->Set].take(Heap->Binding, 1);
  for (Resource &R : make_filter_range(Resources, IsBound)) {
    if (R.Name == Resource::GlobalsName && Opts.Globals) {
      R.Binding = Opts.Globals->Binding;
      R.Set = Opts.Globals->Set;
    }
    if (!R.Set)
      R.Set = R.Space && !R.Binding ? R.Space : Opts.DefaultSpace.value_or(0);
    if (!R.Binding && R.Register)
      R.Binding = *R.Register + getShift(R, Opts.Shifts);
    if (R.Binding)
      FreeInSet[*R.Set].take(*R.Binding, R.BindingCount);
    if (R.CounterBinding)
      FreeInSet[*R.Set].take(*R.CounterBinding, 1);
  }
  auto Fill = [&](const Resource &R, std::optional<unsigned> &Binding,
                  unsigned Count = 1) {
    if (!Binding && !R.FromHeap)
      Binding = FreeInSet[*R.Set].takeLowest(Count);
  };
  for (auto [I, R] : enumerate(Resources)) {
    if (IsBound(R))
      Fill(R, R.Binding, R.BindingCount);
    if (R.Within) {
      const Resource &Whole = Resources[R.Within->first];
      R.Set = Whole.Set;
      R.Binding = *Whole.Binding + R.Within->second;
    }
    if (DeclaresCounter[I])
      Fill(R, R.CounterBinding);
  }
  for (unsigned Index : Counters)
    Fill(Resources[Index], Resources[Index].CounterBinding);
  bindHeaps(Resources, Opts, FreeInSet[0]);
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
    return C.Opts.Library && !C.Opts.DefaultSpace
               ? Error::success()
               : assignRegisters(Resources, C.Opts.DefaultSpace.value_or(0));
  assignDescriptors(Resources, C.Opts, DeclaresCounter, Counters);
  return Error::success();
}

} // namespace f16::shader
