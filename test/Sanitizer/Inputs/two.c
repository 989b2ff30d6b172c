#include <errno.h>
#include <stdio.h>

volatile _Float16 X = 300, H;

__attribute__((noinline)) void square(void) { H = X * X; }
__attribute__((noinline)) void subtract(void) { H = H - H; }

int main(void) {
  errno = 0;
  square();
  square();
  subtract();
  printf("finished with errno %d\n", errno);
}
