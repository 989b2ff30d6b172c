// What the source says about precision and control flow reaches the driver.

// RUN: clang-f16-dxc -T lib_6_3 -DPRECISE= %s | FileCheck %s --check-prefixes=CHECK,LOOSE
// RUN: clang-f16-dxc -T lib_6_3 -DPRECISE= -Gis %s | FileCheck %s --check-prefixes=CHECK,EXACT
// RUN: clang-f16-dxc -T lib_6_3 -DPRECISE=precise %s | FileCheck %s --check-prefixes=CHECK,EXACT

RWStructuredBuffer<float> Several[];

// CHECK-LABEL: define {{.*}}root
// LOOSE: fmul fast float
// LOOSE: @dx.op.unary.f32(i32 24, float %{{[0-9]+}}) ; Sqrt
// EXACT: fmul float
// EXACT: @dx.op.unary.f32(i32 24, {{.*}}), !dx.precise
export float root(float X) {
  PRECISE float Y = sqrt(X * 3);
  return Y;
}

// CHECK-LABEL: define {{.*}}testsForNaN
// CHECK: fcmp {{une|uno}} float
export bool testsForNaN(float X) { return X != X; }

// CHECK-LABEL: define {{.*}}flow
// CHECK-DAG: getelementptr {{.*}} !dx.nonuniform
// CHECK-DAG: br {{.*}} !dx.controlflow.hints [[BRANCH:![0-9]+]]
// CHECK-DAG: br {{.*}} !llvm.loop [[LOOP:![0-9]+]]
export void flow(uint X) {
  [loop] for (uint I = 0; I < 2; ++I) {
    [branch] if (X > I)
      Several[NonUniformResourceIndex(X)][I] = 1;
  }
}

// CHECK-DAG: [[BRANCH]] = distinct !{[[BRANCH]], !"dx.controlflow.hints", i32 1}
// CHECK-DAG: [[LOOP]] = distinct !{[[LOOP]], [[ROLLED:![0-9]+]]}
// CHECK-DAG: [[ROLLED]] = !{!"llvm.loop.unroll.disable"}
