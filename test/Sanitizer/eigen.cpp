// The report names the line that used the library, however deep the operation is.
// REQUIRES: eigen, qemu-x86_64
// DEFINE: %{build} = clang-f16++ -fsanitize=f16 -I /usr/include/eigen3 %s -o %t
// RUN: %{build} -O0 && %expect %t
// RUN: %{build} -O2 -march=x86-64-v3 && %expect qemu-x86_64 -cpu max %t
#include <Eigen/Core>

using Halves = Eigen::Array<Eigen::half, Eigen::Dynamic, 1>;
volatile float X = 300;

int main() {
  const Halves A = Halves::Constant(64, Eigen::half(float(X)));
  const Halves Squares = A * A;                      // <- 300 * 300 = 90000 overflows
  const Halves Gaps = Squares - Squares;             // <- inf - inf gives a NaN
  const Halves Later = Gaps + A;
  const Eigen::ArrayXf Floats = Eigen::ArrayXf::Constant(64, X * X);
  const Halves Cast = Floats.cast<Eigen::half>();    // <- 90000 overflows
  const Halves Powers = A.exp();                     // <- exp(300) overflows
  const Eigen::half Norm = A.matrix().squaredNorm(); // <- overflows
  const Eigen::bfloat16 Wide(X * 1e30f);
  const Eigen::bfloat16 Wider = Wide * Wide;         // <- overflows 'Eigen::bfloat16'
  return !((Eigen::numext::isnan)(Later[0]) && (Eigen::numext::isinf)(Norm) && (Eigen::numext::isinf)(Wider));
}
