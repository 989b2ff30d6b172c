// A DXIL library leaves open registers to the linker.

// DXIL-DAG: Open: unbound
RWStructuredBuffer<float> Open;
// DXIL-DAG: Fixed: t2 space1 x1
StructuredBuffer<float> Fixed : register(t2, space1);
// DXIL-DAG: $Globals: unbound
float Scale;

export void put(uint I) { Open[I] = Fixed[I] * Scale; }
