//===- launcher.c - What an installation has as bin/clang-f16 -------------===//
//
// On a machine without Clang 22 the real program cannot start, and the loader
// names only a library. This one needs nothing but libc, so it can say what to
// install.
//
//===----------------------------------------------------------------------===//

#include "Configuration.h"
#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int fail(const char *Path, const char *Problem) {
  fprintf(stderr, "clang-f16: error: %s: %s\n", Path, Problem);
  return 1;
}

int main(int Argc, char **Argv) {
  (void)Argc;
  // With the version here, ccache sees a new release in this file's content.
  if (access(CLANG_F16_STOCK_CLANG, X_OK) != 0)
    return fail(CLANG_F16_STOCK_CLANG,
                "not found; clang-f16 " CLANG_F16_VERSION
                " needs Clang 22: install the package clang-22");

  static const char Link[] = "/proc/self/exe";
  static const char Relative[] = "/../libexec/clang-f16";
  static char Self[PATH_MAX], Program[PATH_MAX + sizeof Relative];
  if (readlink(Link, Self, sizeof Self - 1) < 0)
    return fail(Link, strerror(errno));
  snprintf(Program, sizeof Program, "%s%s", dirname(Self), Relative);
  // The first argument stays, since the name chooses the mode.
  execv(Program, Argv);
  return fail(Program, strerror(errno));
}
