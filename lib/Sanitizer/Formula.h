//===- Formula.h - What an operation computes -------------------*- C++ -*-===//
//
// Clang evaluates a 16-bit expression in float and rounds once, so the whole
// expression is one operation:
//
//   x * y + exp(z)      steps: . . * . exp +      text: %g * %g + exp(%g)
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_SANITIZER_FORMULA_H
#define CLANG_F16_SANITIZER_FORMULA_H

#include "Number.h"

namespace f16::sanitizer {

struct Operator {
  enum Form {
    Arithmetic, ///< Text is its symbol.
    Composite,  ///< Text is postfix, in symbols, `1` and the operands a to c.
    Conversion,
    Function,
    Decaying, ///< A function whose zero is an underflow, unless it takes one.
    Singular, ///< A function that is infinite only at a pole.
    Mixing,   ///< Lanes go into other lanes. Text names it in a report.
  };
  llvm::StringLiteral Name;
  unsigned Arity;
  Form Is;
  llvm::StringLiteral Text = "";
};

/// Looks up a name such as "add" or "exp" in the one table.
const Operator *findOperator(llvm::StringRef Name);

/// With so many, a report's values still fit an array of the runtime's.
constexpr unsigned MostOperands = 8;

struct Formula {
  /// In postfix order. Null takes the next operand.
  llvm::SmallVector<const Operator *, 4> Steps;
  llvm::SmallVector<Number, 3> Operands;

  Formula() = default;
  Formula(Number Operand) : Steps{nullptr}, Operands{Operand} {}
  /// \p Args have one number of lanes, unless \p Op mixes them.
  Formula(llvm::IRBuilderBase &B, const Operator &Op,
          llvm::ArrayRef<Formula> Args);

  bool endsIn(Operator::Form Form) const {
    return Steps.back() && Steps.back()->Is == Form;
  }
  /// Whether it gives an operand as it is, but for the sign.
  bool isConversion() const;
  /// Whether evaluate() can compute it.
  bool isArithmetic() const;
  llvm::Value *evaluate(llvm::IRBuilderBase &B) const;
  /// With "%g" for each operand, unless it ends in mixing.
  std::string text() const;
  /// The operands that are added to the rest, as they are.
  llvm::SmallVector<unsigned, 2> addends() const;
};

} // namespace f16::sanitizer

#endif
