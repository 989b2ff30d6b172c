// A push constant takes no binding, and in DXIL is like any other constant buffer.

struct Settings {
  float Weights[2];
  // DXIL-DAG: Bias: at 20
  // SPIRV-DAG: {{.*}}.Bias: at 8
  float Bias;
};
// DXIL-DAG: Pushed: b0 space0 x1
[[vk::push_constant]] ConstantBuffer<Settings> Pushed;
// SPIRV-DAG: Out: set0 binding0
RWStructuredBuffer<float> Out;

[numthreads(1, 1, 1)] void main() { Out[0] = Pushed.Bias; }
