// Outputs depend on inputs through values, branches, loops and arrays. The words
// are the counts of inputs and outputs, then a mask of outputs for SV_ViewID and
// for each input.

// RUN: clang-f16-dxc -T vs_6_1 %s | FileCheck %s
// CHECK: [7 x i32] [i32 4, i32 4, i32 10, i32 1, i32 2, i32 4, i32 8]

RWStructuredBuffer<float> Log;

float4 main(float4 In : IN, uint View : SV_ViewID) : OUT {
  float4 Out = {In.x, 0, 0, 0};
  [branch] if (In.y > View) {
    Log[0] = 1;
    Out.y = 1;
  }
  [loop] while (Out.z < In.z)
    ++Out.z;
  float List[4] = {0, 1, 2, 3};
  List[View] = In.w;
  Out.w = List[2];
  return Out;
}
