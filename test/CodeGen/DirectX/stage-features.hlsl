// What each use asks of the device. dxv.test has the validator agree.

// RUN: clang-f16-dxc -T ps_6_6 -E tiled %s | FileCheck %s --check-prefix=TILED
// RUN: clang-f16-dxc -T ps_6_0 -E plain %s | not grep Requires:
// RUN: clang-f16-dxc -T vs_6_6 -E layered %s | FileCheck %s --check-prefix=LAYERED
// RUN: clang-f16-dxc -T hs_6_1 -E views %s | FileCheck %s --check-prefixes=VIEWS,TABLE

Texture2D<float> Image;
Texture2D<bool> Mask;
Texture2DMS<float> Samples;
Buffer<double> Wide;
StructuredBuffer<uint3> Triples;
ByteAddressBuffer Bytes;
RWTexture2D<float> Canvas;
SamplerState Linear;

[shader("pixel")]
float tiled(float2 UV : UV, uint I : I) : SV_Target {
  uint Status[6];
  float Sum = Image.Gather(Linear, UV, 0, Status[0]).w +
              Mask.Load(I, 0, Status[1]) + (float)Wide.Load(I, Status[2]) +
              Triples.Load(I, Status[3]).z + Bytes.Load2(I, Status[4]).y +
              Canvas.Load(I, Status[5]);
  [unroll] for (int K = 0; K < 6; ++K)
    Sum *= CheckAccessFullyMapped(Status[K]);
  return Sum;
}
// TILED: Requires: Tiled resources
// TILED-COUNT-6: call i1 @dx.op.checkAccessFullyMapped

// A clamp of zero is none, and a sample that nothing uses is dropped.
[shader("pixel")]
float2 plain(float2 UV : UV, uint Layer : SV_RenderTargetArrayIndex) : SV_Target {
  Image.Sample(Linear, UV, 0, 1);
  return Image.Sample(Linear, UV, 0, 0) + Samples.GetSamplePosition(Layer);
}

#if __SHADER_TARGET_MINOR >= 6
[shader("vertex")]
uint layered(uint I : I) : SV_RenderTargetArrayIndex {
  RWStructuredBuffer<uint64_t> Counts = ResourceDescriptorHeap[I];
  InterlockedAdd(Counts[0], 1);
  Canvas[I.xx] = Counts.IncrementCounter();
  return I;
}
#endif
// LAYERED-DAG: Requires: UAVs at every shader stage
// LAYERED-DAG: Requires: SV_RenderTargetArrayIndex or SV_ViewportArrayIndex from any
// LAYERED-DAG: Requires: Resource descriptor heap indexing
// LAYERED-DAG: Requires: 64-bit Atomics on Heap Resources

#if __SHADER_TARGET_STAGE == __SHADER_STAGE_HULL
struct Point { float X : X; };
void lines(OutputPatch<Point, 2> P, out float Edges[2] : SV_TessFactor) {
  Edges[0] = 1;
  Edges[1] = P[0].X;
}
[shader("hull")] [domain("isoline")] [partitioning("integer")]
[outputtopology("line")] [outputcontrolpoints(2)] [patchconstantfunc("lines")]
Point views(InputPatch<Point, 1> P, uint View : SV_ViewID) {
  Point Moved = {P[0].X + View};
  return Moved;
}
#endif
// The second factor, scalar 7, depends on the view and the input through X.
// VIEWS: Requires: View Instancing
// TABLE: [i32 1, i32 1, i32 1, i32 1, i32 8, i32 128, i32 128]

#if __SHADER_TARGET_STAGE == __SHADER_STAGE_LIBRARY
export float slope(float X) { return ddx(X); }
#endif
