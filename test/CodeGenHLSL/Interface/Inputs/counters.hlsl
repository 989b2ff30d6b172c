// Vulkan's counters are numbered as DXC meets them: a function's callees after all of it.

// DXIL-DAG: Late: u0 space0 x1
RWStructuredBuffer<uint> Late, Stored, Passed, Dead, Index, Copied;
// This has no counter, so the binding stays free.
[[vk::counter_binding(7)]] RWStructuredBuffer<uint> Plain;

// SPIRV-DAG: counter.var.Copied: set0 binding7
static RWStructuredBuffer<uint> Copy = Copied;

uint read(RWStructuredBuffer<uint> Buffer) { return Buffer[0]; }
uint late() { return Late.IncrementCounter(); }

[numthreads(1, 1, 1)] void main() {
  // SPIRV-DAG: counter.var.Late: set0 binding12
  Plain[0] = late() + Copy.IncrementCounter();
  // Passed takes 8, and Dead takes 9.
  Plain[1] = read(Passed);
  while (false)
    Dead.IncrementCounter();
  if (false)
    Plain.IncrementCounter();
  // SPIRV-DAG: counter.var.Stored: set0 binding10
  // SPIRV-DAG: counter.var.Index: set0 binding11
  Plain[Index.IncrementCounter()] = Stored.DecrementCounter();
}
