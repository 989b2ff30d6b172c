// BIND: in.VALUE0 buffer f32 = 1..6
// BIND: out.VALUE0 buffer f32 size=3
// BIND: out1.VALUE0 buffer u32x2 size=3
// EXPECT: out.VALUE0 = 1 3 5
// EXPECT: out1.VALUE0 = 2 1  4 3  6 5

struct Even { float Value : VALUE; };
struct Odd { uint2 Value : VALUE; };

[shader("geometry")] [maxvertexcount(6)]
void main(triangleadj Even In[6], inout PointStream<Even> First,
          inout PointStream<Odd> Second) {
  for (uint I = 0; I < 6; I += 2) {
    First.Append(In[I]);
    Odd V = {uint2(In[I + 1].Value, I + 1)};
    Second.Append(V);
  }
}
