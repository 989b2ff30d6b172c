//===- ContainerHashTest.cpp - The digest in a DXIL container -------------===//

#include "Shader/DXIL/Program.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"
#include <numeric>

namespace {

/// The digest of the bytes 0, 1, 2 and so on.
std::string digest(size_t Size) {
  std::string Bytes(Size, 0);
  std::iota(Bytes.begin(), Bytes.end(), 0);
  return llvm::toHex(f16::shader::dxil::hashContainer(Bytes));
}

// The values are those of DXC's hash function. From 56 bytes into a block, the
// ending takes a block of its own.
TEST(ContainerHash, MatchesDirect3D) {
  EXPECT_EQ(digest(0), "140D60F6B775E2BA4E4ABED401B2E9A1");
  EXPECT_EQ(digest(3), "5AA7853C51E4677DC7C828E6A7A97221");
  EXPECT_EQ(digest(55), "842E55534BA93DAA93E94BD5AF9B0C03");
  EXPECT_EQ(digest(56), "00F9CC964FF2EC81959D4A3F092CE63F");
  EXPECT_EQ(digest(63), "4400D428A41D0E75DC98B936693F7BFB");
  EXPECT_EQ(digest(64), "F42EB06CA921C878E435E3B8D4F92B13");
  EXPECT_EQ(digest(200), "4F00219611B1E112F7E7CBD15D64269A");
}

} // namespace
