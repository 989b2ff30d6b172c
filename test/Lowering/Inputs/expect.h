#include <stdio.h>

typedef _Float16 H;
typedef __bf16 B;
#define APART __attribute__((noinline))
// A value that the optimiser does not know.
#define HIDE(type, x) ({ volatile type hidden = (x); hidden; })

static int failures;
#define EXPECT(got, right)                                                     \
  if ((double)(got) != (right))                                                \
    failures += printf("%s is %a, not %a\n", #got, (double)(got), (double)(right)) > 0
