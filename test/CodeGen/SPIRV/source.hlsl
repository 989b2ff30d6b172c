// RUN: clang-f16-dxc -spirv -T ps_6_2 -Zi %s | FileCheck %s --check-prefix=LINES
// RUN: clang-f16-dxc -spirv -T ps_6_2 -fspv-reflect %s | FileCheck %s --check-prefix=REFLECT
// RUN: clang-f16-dxc -spirv -T ps_6_2 %s | not grep -E 'OpLine|OpSource|GOOGLE'

// A text too long for one instruction goes on in the next.
// RUN: %python -c "print('// a long comment\n' * 20000)" | cat - %s > %t.hlsl
// RUN: clang-f16-dxc -spirv -T ps_6_2 -Zi %t.hlsl | grep -c '^ *OpSourceContinued' | grep -x 1

// LINES: [[FILE:%[0-9]+]] = OpString "{{.*}}source.hlsl"
// LINES-NEXT: OpSource HLSL 620 [[FILE]] "// {{RUN}}:
// LINES: {{^ *%main}} = OpFunction

// REFLECT-DAG: OpDecorateString %Image UserTypeGOOGLE "texture2dms:<float2,4>"
// REFLECT-DAG: OpDecorateString %List UserTypeGOOGLE "appendstructuredbuffer:<Item>"
// REFLECT-DAG: OpDecorateId %List CounterBuffer %counter_var_List
// REFLECT-DAG: OpDecorateString %in_var_TEXCOORD0 UserSemantic "TEXCOORD0"
struct Item { float value; };
Texture2DMS<float2, 4> Image;
AppendStructuredBuffer<Item> List;

float main(float x : TEXCOORD0) : SV_Target {
  // The line is the caller's, and not that of hlsl.h.
  // LINES: OpLine [[FILE]] [[@LINE+2]] 13
  // LINES-NEXT: Sqrt
  float y = sqrt(x);
  List.Append((Item)y);
  // LINES: OpLine [[FILE]] [[@LINE+2]]
  // LINES: OpImageFetch
  return Image.Load(int2(0, 0), 1).x;
}
