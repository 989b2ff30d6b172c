// A call in a handler must name it, or the back end drops the handler.
// RUN: clang-f16 --target=x86_64-windows-msvc -O2 -fsanitize=f16 -S %s -o - | FileCheck %s
// CHECK: "?catch${{.*}}":
// CHECK-DAG: callq f16san.inspect
// CHECK-DAG: CATCHRET
void risky();
void handle(_Float16 *H) {
  try {
    risky();
  } catch (...) {
    *H *= *H;
  }
}
