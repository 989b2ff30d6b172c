//===- Main.cpp - The unit tests' program ---------------------------------===//

#include "clang-f16/Driver/Driver.h"
#include "gmock/gmock.h"

int main(int Argc, char **Argv) {
  f16::initializeProcess();
  f16::initializeTargets();
  testing::InitGoogleMock(&Argc, Argv);
  return RUN_ALL_TESTS();
}
