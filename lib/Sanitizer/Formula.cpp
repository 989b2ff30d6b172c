//===- Formula.cpp - What an operation computes ---------------------------===//

#include "Formula.h"
#include "clang-f16/Basic/Assert.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace f16::sanitizer {
namespace {

using O = Operator;

// Left out are the functions that make no infinity or NaN, such as tanh.
// clang-format off
constexpr Operator Operators[] = {
    {"add", 2, O::Arithmetic, "+"}, {"sub", 2, O::Arithmetic, "-"},
    {"mul", 2, O::Arithmetic, "*"}, {"div", 2, O::Arithmetic, "/"},
    {"neg", 1, O::Arithmetic, "~"}, {"convert", 1, O::Conversion},

    {"inc",    1, O::Composite, "a1+"},    {"dec",     1, O::Composite, "a1-"},
    {"rcp",    1, O::Composite, "1a/"},    {"fma",     3, O::Composite, "ab*c+"},
    {"fmadd",  3, O::Composite, "ab*c+"},  {"fmuladd", 3, O::Composite, "ab*c+"},
    {"madd",   3, O::Composite, "ab*c+"},  {"fmsub",   3, O::Composite, "ab*c-"},
    {"fnmadd", 3, O::Composite, "cab*-"},  {"fnmsub",  3, O::Composite, "a~b*c-"},
    {"mla",    3, O::Composite, "abc*+"},  {"mls",     3, O::Composite, "abc*-"},

    {"exp",    1, O::Decaying}, {"exp2",    1, O::Decaying}, {"exp10",   1, O::Decaying},
    {"pow",    2, O::Decaying}, {"powi",    2, O::Decaying}, {"pown",    2, O::Decaying},
    {"powr",   2, O::Decaying}, {"ldexp",   2, O::Decaying}, {"scalbn",  2, O::Decaying},
    {"scalef", 2, O::Decaying}, {"scalbln", 2, O::Decaying}, {"tgamma",  1, O::Decaying},
    {"erfc",   1, O::Decaying}, {"rootn",   2, O::Decaying},

    {"log",    1, O::Singular}, {"log2",    1, O::Singular}, {"log10",   1, O::Singular},
    {"log1p",  1, O::Singular}, {"logp1",   1, O::Singular}, {"log2p1",  1, O::Singular},
    {"logb",   1, O::Singular}, {"log10p1", 1, O::Singular}, {"atanh",   1, O::Singular},
    {"rsqrt",  1, O::Singular},

    {"sqrt",   1, O::Function}, {"hypot",   2, O::Function}, {"fdim",    2, O::Function},
    {"fmod",   2, O::Function}, {"abd",     2, O::Function}, {"lgamma",  1, O::Function},
    {"expm1",  1, O::Function}, {"exp2m1",  1, O::Function}, {"exp10m1", 1, O::Function},
    {"sin",    1, O::Function}, {"cos",     1, O::Function}, {"tan",     1, O::Function},
    {"sinpi",  1, O::Function}, {"cospi",   1, O::Function}, {"tanpi",   1, O::Function},
    {"sinh",   1, O::Function}, {"cosh",    1, O::Function}, {"acosh",   1, O::Function},
    {"asin",   1, O::Function}, {"acos",    1, O::Function}, {"asinpi",  1, O::Function},
    {"acospi", 1, O::Function}, {"recps",   2, O::Function}, {"rsqrts",  2, O::Function},
    {"fmaddsub", 3, O::Function}, {"fmsubadd",  3, O::Function},
    {"remainder", 2, O::Function}, {"compoundn", 2, O::Function},

    {"sum of lanes",     1, O::Mixing, "a sum of lanes"},
    {"sum of pairs",     2, O::Mixing, "a sum of lanes"},
    {"product of lanes", 1, O::Mixing, "a product of lanes"},
    {"sum of a loop",    1, O::Mixing, "this loop's sum"},
    {"cmul",             2, O::Mixing, "a complex product"},
    {"cmadd",            3, O::Mixing, "a complex multiply-add"},
    {"dot",              3, O::Mixing, "a dot product"},
};
// clang-format on

const Operator &operatorFor(char Symbol) {
  return *find_if(Operators,
                  [&](const Operator &Op) { return Op.Text[0] == Symbol; });
}

char symbolOf(const Operator &Op) {
  return Op.Is == O::Arithmetic ? Op.Text[0] : 0;
}

/// Runs \p F on values of type T: \p Leaf takes an operand's index, and \p Step
/// an operator and its arguments.
template <class T, class OnLeaf, class OnStep>
T fold(const Formula &F, OnLeaf Leaf, OnStep Step) {
  SmallVector<T, 4> Stack;
  unsigned Next = 0;
  for (const Operator *Op : F.Steps) {
    if (!Op) {
      Stack.push_back(Leaf(Next++));
      continue;
    }
    const unsigned Arity = Op->Is == O::Mixing ? 1 : Op->Arity;
    T Result = Step(*Op, ArrayRef(Stack).take_back(Arity));
    Stack.pop_back_n(Arity);
    Stack.push_back(std::move(Result));
  }
  F16_ASSERT(Stack.size() == 1 && Next == F.Operands.size(),
             "a formula has one value");
  return Stack.pop_back_val();
}

Formula expand(IRBuilderBase &B, StringRef Postfix, ArrayRef<Formula> Args) {
  SmallVector<Formula, 3> Stack;
  for (char Symbol : Postfix) {
    if (isLower(Symbol)) {
      Stack.push_back(Args[Symbol - 'a']);
    } else if (Symbol == '1') {
      Number One{B.getInt16(1), NumberKind::Signed};
      Stack.push_back(One.resized(B, Args[0].Operands[0].lanes()));
    } else {
      const Operator &Op = operatorFor(Symbol);
      Formula Result(B, Op, ArrayRef(Stack).take_back(Op.Arity));
      Stack.pop_back_n(Op.Arity);
      Stack.push_back(std::move(Result));
    }
  }
  return Stack.pop_back_val();
}

} // namespace

const Operator *findOperator(StringRef Name) {
  const auto *Found =
      find_if(Operators, [&](const Operator &Op) { return Op.Name == Name; });
  return Found == std::end(Operators) ? nullptr : Found;
}

Formula::Formula(IRBuilderBase &B, const Operator &Op, ArrayRef<Formula> Args) {
  F16_ASSERT(Args.size() == Op.Arity, "an operator gets all of its arguments");
  if (Op.Is == O::Composite) {
    *this = expand(B, Op.Text, Args);
    return;
  }
  for (const Formula &Arg : Args) {
    Steps.append(Arg.Steps);
    Operands.append(Arg.Operands);
  }
  if (Op.Is == O::Mixing)
    *this = worstOf(B, Operands);
  if (Op.Is != O::Conversion)
    Steps.push_back(&Op);
}

bool Formula::isConversion() const {
  return all_of(Steps,
                [](const Operator *Op) { return !Op || symbolOf(*Op) == '~'; });
}

bool Formula::isArithmetic() const {
  return all_of(Steps, [](const Operator *Op) { return !Op || symbolOf(*Op); });
}

Value *Formula::evaluate(IRBuilderBase &B) const {
  F16_ASSERT(isArithmetic(), "no function is evaluated");
  auto Read = [&](unsigned Index) -> Value * {
    Value *Wide = Operands[Index].asDouble(B);
    // The fence avoids the widening MDEBR, which Debian 12's QEMU gets wrong.
    return B.GetInsertBlock()->getModule()->getTargetTriple().isSystemZ()
               ? B.CreateArithmeticFence(Wide, Wide->getType())
               : Wide;
  };
  return fold<Value *>(*this, Read,
                       [&](const Operator &Op, ArrayRef<Value *> In) {
                         switch (symbolOf(Op)) {
                         case '+':
                           return B.CreateFAdd(In[0], In[1]);
                         case '-':
                           return B.CreateFSub(In[0], In[1]);
                         case '*':
                           return B.CreateFMul(In[0], In[1]);
                         case '/':
                           return B.CreateFDiv(In[0], In[1]);
                         default:
                           return B.CreateFNeg(In[0]);
                         }
                       });
}

std::string Formula::text() const {
  enum Precedence { Sum, Product, Sign, Atom };
  struct Part {
    std::string Text;
    Precedence Binds;
  };
  auto Within = [](const Part &P, int Least) {
    return P.Binds < Least ? "(" + P.Text + ")" : P.Text;
  };
  auto Spell = [&](const Operator &Op, ArrayRef<Part> In) -> Part {
    const char Symbol = symbolOf(Op);
    if (Op.Is == O::Mixing)
      return {Op.Text.str(), Atom};
    if (!Symbol) {
      auto Args = map_to_vector(In, [](const Part &P) { return P.Text; });
      return {(Op.Name + "(" + join(Args, ", ") + ")").str(), Atom};
    }
    if (Symbol == '~')
      return {"-(" + In[0].Text + ")", Sign};
    const Precedence Binds = Symbol == '+' || Symbol == '-' ? Sum : Product;
    return {Within(In[0], Binds) + ' ' + Symbol + ' ' +
                Within(In[1], Binds + 1),
            Binds};
  };
  return fold<Part>(
             *this, [](unsigned) { return Part{"%g", Atom}; }, Spell)
      .Text;
}

SmallVector<unsigned, 2> Formula::addends() const {
  using Indices = SmallVector<unsigned, 2>;
  if (!Steps.back())
    return {};
  return fold<Indices>(
      *this, [](unsigned Index) { return Indices{Index}; },
      [](const Operator &Op, ArrayRef<Indices> In) {
        Indices All;
        if (symbolOf(Op) == '+' || symbolOf(Op) == '-')
          All = In[0];
        if (symbolOf(Op) == '+')
          All.append(In[1]);
        return All;
      });
}

} // namespace f16::sanitizer
