//===- HardCases.cpp - Prints lib/Numerics/Elementary/HardCases.inc -------===//
//
// Runs each kernel's IR on every input, in intervals. The interval of a step
// holds its result rounded to float, not rounded (fused into the next step, or
// kept in an x87 register), and flushed to zero. An input is hard if an end of
// the last interval narrows to the wrong 16-bit value.
//
//===----------------------------------------------------------------------===//

#include "Numerics/Elementary/Kernels.h"
#include "Support/Reference.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"
#include <cfloat>
#include <cmath>

using namespace llvm;
namespace elementary = f16::elementary;

namespace {

/// The values that a float, an i32 or an i1 may have. A NaN is at both ends.
struct Interval {
  double Low, High;

  Interval(double X = 0) : Low(X), High(X) {}

  bool isPoint() const {
    return bit_cast<uint64_t>(Low) == bit_cast<uint64_t>(High);
  }

  void include(double X) {
    if (std::isnan(X) != std::isnan(Low)) {
      Low = -INFINITY;
      High = INFINITY;
    }
    if (X < Low || (X == Low && std::signbit(X)))
      Low = X;
    if (X > High || (X == High && !std::signbit(X)))
      High = X;
  }

  void includeFlushed() {
    for (double X : {Low, High})
      if (std::fabs(X) < FLT_MIN)
        include(std::copysign(0.0, X));
  }
};

/// One instruction, with its operands as indices of earlier values.
struct Step {
  unsigned Opcode;
  CmpInst::Predicate Predicate;
  bool GivesFloat;
  std::array<unsigned, 3> Operands;
};

int32_t floatBits(double X) { return bit_cast<int32_t>(static_cast<float>(X)); }

bool compare(CmpInst::Predicate Predicate, double A, double B) {
  switch (Predicate) {
  case CmpInst::FCMP_OLT:
  case CmpInst::ICMP_SLT:
    return A < B;
  case CmpInst::FCMP_OGT:
  case CmpInst::ICMP_SGT:
    return A > B;
  case CmpInst::ICMP_EQ:
    return A == B;
  case CmpInst::ICMP_NE:
    return A != B;
  case CmpInst::ICMP_ULT:
    return uint32_t(int32_t(A)) < uint32_t(int32_t(B));
  default:
    reportFatalUsageError("a kernel uses an unknown comparison");
  }
}

uint32_t integerResult(unsigned Opcode, uint32_t A, uint32_t B) {
  switch (Opcode) {
  case Instruction::Add:
    return A + B;
  case Instruction::Sub:
    return A - B;
  case Instruction::Mul:
    return A * B;
  case Instruction::And:
    return A & B;
  case Instruction::Or:
    return A | B;
  case Instruction::Xor:
    return A ^ B;
  case Instruction::Shl:
    return A << B;
  case Instruction::LShr:
    return A >> B;
  case Instruction::AShr:
    return int32_t(A) >> B;
  default:
    reportFatalUsageError(Twine("a kernel uses ") +
                          Instruction::getOpcodeName(Opcode));
  }
}

double unroundedResult(const Step &S, double A, double B) {
  switch (S.Opcode) {
  case Instruction::FAdd:
    return A + B;
  case Instruction::FSub:
    return A - B;
  case Instruction::FMul:
    return A * B;
  case Instruction::FDiv:
    return A / B;
  case Instruction::FCmp:
  case Instruction::ICmp:
    return compare(S.Predicate, A, B);
  case Instruction::SIToFP:
  case Instruction::ZExt:
    return A;
  case Instruction::FPToSI:
    return std::fabs(A) < 0x1p31 ? std::trunc(A) : 0;
  case Instruction::BitCast:
    return S.GivesFloat ? double(bit_cast<float>(int32_t(A))) : floatBits(A);
  default:
    return int32_t(integerResult(S.Opcode, int32_t(A), int32_t(B)));
  }
}

/// Looks only at the operands' ends: they are a few units apart, and a kernel
/// applies to them only what is monotonic over so short a way.
Interval execute(const Step &S, const Interval *Values) {
  Interval A = Values[S.Operands[0]], B = Values[S.Operands[1]];
  if (S.Opcode == Instruction::Select) {
    Interval Else = Values[S.Operands[2]];
    if (A.isPoint())
      return A.Low != 0 ? B : Else;
    B.include(Else.Low);
    B.include(Else.High);
    return B;
  }

  bool Rounds = S.GivesFloat && S.Opcode != Instruction::BitCast;
  if (Rounds || S.Opcode == Instruction::FCmp) {
    A.includeFlushed();
    B.includeFlushed();
  }
  Interval Result = unroundedResult(S, A.Low, B.Low);
  if (!A.isPoint() || !B.isPoint()) {
    Result.include(unroundedResult(S, A.Low, B.High));
    Result.include(unroundedResult(S, A.High, B.Low));
    Result.include(unroundedResult(S, A.High, B.High));
  }
  if (Rounds) {
    Result.include(static_cast<float>(Result.Low));
    Result.include(static_cast<float>(Result.High));
    Result.includeFlushed();
  }
  return Result;
}

/// A kernel without fused operations; its intervals hold the fused one's too.
class Program {
public:
  Program(const elementary::Kernel &Kernel, bool IsBFloat) {
    LLVMContext Context;
    Module M("kernel", Context);
    Type *Float = Type::getFloatTy(Context);
    Function *F = Function::Create(FunctionType::get(Float, Float, false),
                                   Function::ExternalLinkage, "kernel", M);
    IRBuilder<> Builder(BasicBlock::Create(Context, "", F));
    elementary::Emitter Owner{Builder, f16::ElementaryTarget(), IsBFloat};
    Value *Last = approximate(Kernel, {&Owner, F->getArg(0)}).Emitted;

    DenseMap<Value *, unsigned> Indices;
    auto IndexOf = [&](Value *V) {
      auto [Entry, IsNew] = Indices.try_emplace(V, Values.size());
      if (IsNew)
        Values.emplace_back(constantValue(V));
      return Entry->second;
    };
    IndexOf(F->getArg(0));
    for (Instruction &I : F->getEntryBlock()) {
      auto *Comparison = dyn_cast<CmpInst>(&I);
      Step S{I.getOpcode(),
             Comparison ? Comparison->getPredicate() : CmpInst::FCMP_FALSE,
             I.getType()->isFloatTy(),
             {}};
      for (unsigned N = 0; N < S.Operands.size(); ++N)
        S.Operands[N] = IndexOf(I.getOperand(N < I.getNumOperands() ? N : 0));
      Steps.emplace_back(IndexOf(&I), S);
    }
    ResultIndex = IndexOf(Last);
  }

  Interval run(float X) {
    Values[0] = X;
    for (const auto &[Index, S] : Steps)
      Values[Index] = execute(S, Values.data());
    return Values[ResultIndex];
  }

private:
  static double constantValue(Value *V) {
    if (auto *Real = dyn_cast<ConstantFP>(V))
      return Real->getValue().convertToFloat();
    auto *Integer = dyn_cast<ConstantInt>(V);
    return Integer ? static_cast<double>(Integer->getSExtValue()) : 0;
  }

  std::vector<Interval> Values;
  std::vector<std::pair<unsigned, Step>> Steps;
  unsigned ResultIndex;
};

/// The 16 bits nearest to \p X. All NaNs give the same.
uint64_t narrow(double X, const fltSemantics &Format) {
  APFloat Result(std::isnan(X) ? NAN : X);
  bool LosesInfo;
  Result.convert(Format, APFloat::rmNearestTiesToEven, &LosesInfo);
  return Result.bitcastToAPInt().getZExtValue();
}

/// Returns false if the kernel needs more than a few results replaced.
bool printHardCases(const elementary::Kernel &Kernel, bool IsBFloat) {
  const fltSemantics &Format =
      IsBFloat ? APFloat::BFloat() : APFloat::IEEEhalf();
  StringRef Name = f16::functionName(Kernel.Function);
  Program Code(Kernel, IsBFloat);
  const int32_t Distance = elementary::hardCasePush(IsBFloat);
  constexpr unsigned MostReplaced = 4;
  unsigned Replaced = 0;
  unsigned End = Kernel.Kind == elementary::Symmetry::None ? 0x10000 : 0x8000;
  for (unsigned Input = 0; Input < End; ++Input) {
    float X = APFloat(Format, APInt(16, Input)).convertToFloat();
    Interval Got = Code.run(X);
    uint64_t Want = narrow(f16::test::reference(Kernel.Function, X), Format);
    auto IsRightAfter = [&](int32_t Push) {
      return all_of(std::array{Got.Low, Got.High}, [&](double Y) {
        return narrow(bit_cast<float>(uint32_t(floatBits(Y)) + Push), Format) ==
               Want;
      });
    };
    if (IsRightAfter(0))
      continue;
    outs() << (f16::isOwnFunction(Kernel.Function) ? "{own::" : "{Intrinsic::")
           << Name << (IsBFloat ? ", BFloat, " : ", Half, ")
           << format("%af", X);
    if (IsRightAfter(Distance)) {
      outs() << ", Away},\n";
    } else if (IsRightAfter(-Distance)) {
      outs() << ", Toward},\n";
    } else if (++Replaced <= MostReplaced) {
      outs() << format(", Replace, %af},\n",
                       APFloat(Format, APInt(16, Want)).convertToFloat());
    } else {
      errs() << "error: " << Name
             << format("(%a) is anywhere in [%a, %a]\n", X, Got.Low, Got.High);
      return false;
    }
  }
  return true;
}

} // namespace

int main() {
  outs() << "// Generated by utils/elementary/HardCases.cpp.\n";
  bool Succeeded = true;
  for (bool IsBFloat : {false, true})
    for (const elementary::Kernel &Kernel : elementary::kernels())
      Succeeded &= printHardCases(Kernel, IsBFloat);
  return Succeeded ? 0 : 1;
}
