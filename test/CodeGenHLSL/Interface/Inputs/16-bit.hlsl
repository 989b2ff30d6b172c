// With -enable-16bit-types.

cbuffer Block {
  // DXIL counts four bytes a lane in a matrix's last row.
  row_major half2x3 Turn;
  // DXIL-DAG: After: at 28
  // SPIRV-DAG: Block.After: at 32
  half After;
}

RWStructuredBuffer<half> Out;

[numthreads(1, 1, 1)] void main() { Out[0] = Turn[1][2] + After; }
