// What is wrong with an entry point is said without generating code.
// RUN: clang-f16-dxc -T lib_6_8 -fsyntax-only -ferror-limit=0 -Xclang -verify %s

struct Point { float4 Position : SV_Position; };
struct Factors { float Edges[3] : SV_TessFactor; float Inside : SV_InsideTessFactor; };
struct Unnamed { float4 Position : SV_Position; float Fog; }; // expected-error {{'Fog' needs a semantic}}

[shader("vertex")] Unnamed unnamed() { return (Unnamed)0; }
[shader("vertex")] float4 target() : SV_Target { return 0; }      // expected-error {{a vertex shader has no output 'SV_Target'}}
[shader("vertex")] void misspelt(uint Id : SV_Vertex) {}          // expected-error {{'SV_Vertex' is not a system value}}
[shader("vertex")] void typed(float Id : SV_VertexID) {}          // expected-error {{'SV_VertexID' needs one integer}}
[shader("vertex")] void wide(double X : X) {}                     // expected-error {{'X' cannot have 64 bits}}
[shader("vertex")] void bound(Texture2D T : T) {}                 // expected-error {{'T' cannot be passed between stages}}
[shader("vertex")] void huge(float4 A[100000] : A) {}             // expected-error {{too large}}
[shader("vertex")] void overlap(float4x4 M : A0, float B : a3) {} // expected-error {{the semantic 'a3' overlaps that of 'M'}}
[shader("vertex")] void patch(InputPatch<Point, 3> P) {}          // expected-error {{cannot take 'InputPatch'}}
[shader("pixel")] float4 ninth() : SV_Target8 { return 0; }       // expected-error {{the last target is 'SV_Target7'}}

[shader("compute")] void unsized() {}                                       // expected-error {{needs the attribute 'numthreads'}}
[shader("compute")] [numthreads(1, 1, 1)] void input(uint V : SV_VertexID) {} // expected-error {{a compute shader has no input 'SV_VertexID'}}
[shader("compute")] [numthreads(1, 1, 1)] void real(float3 G : SV_GroupID) {} // expected-error {{'SV_GroupID' needs up to 3 integers}}
[shader("compute")] [numthreads(1, 1, 1)] void output(out float X : X) {}     // expected-error {{a compute shader has no outputs}}

[shader("geometry")] void endless(point Point P[1]) {}                        // expected-error {{needs the attribute 'maxvertexcount'}}
[shader("geometry")] [maxvertexcount(3)] void count(triangle Point P[2]) {}   // expected-error {{a 'triangle' is an array of 3}}
[shader("geometry")] [maxvertexcount(3)] void nothing() {}                    // expected-error {{needs a parameter that is 'point'}}
[shader("geometry")] [MaxVertexCount(3)]
void two(line Point P[2], inout LineStream<Point> A, inout LineStream<Point> B) {} // expected-error {{up to four of points}}

[shader("domain")] [domain("round")] void round() {} // expected-error {{'domain' needs one of: isoline, tri, quad}}

Factors factors(OutputPatch<Point, 4> P) { return (Factors)1; } // expected-error {{this patch must have 3 control points}}
#define HULL [domain("tri")] [shader("hull")] [partitioning("integer")] [outputtopology("point")] [outputcontrolpoints(3)]
HULL [patchconstantfunc("factors")] Point hull() { return (Point)0; }
HULL [patchconstantfunc("missing")] void lost() {} // expected-error {{the patch-constant function 'missing' is not defined}}

[shader("pixel")] [WaveOpsIncludeHelperLanes] void helpers() {} // expected-error {{'WaveOpsIncludeHelperLanes' is not supported}}
[shader("raygeneration")] void rays() {} // expected-error {{raygeneration shaders are not supported}}

// The modifiers are no keywords.
struct line { float point; };
float ordinary(line triangle) { float sample = triangle.point, linear = sample; return linear; }
