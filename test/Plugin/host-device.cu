// Stock Clang gives the driver's errors for a host that lacks the type.

// RUN: not %stock -fplugin=%plugin -fsyntax-only --offload-host-only -nogpuinc -nogpulib \
// RUN:   --target=powerpc64le-linux-gnu %s 2>&1 | FileCheck %s --implicit-check-not=error:

__attribute__((device)) void onDevice(_Float16 *P) { *P = *P * *P; }

// CHECK: :[[@LINE+1]]:{{.*}} error: cannot compute with '_Float16' in host code
void onHost(_Float16 *P) { *P = *P * *P; }
