// An error in a root signature is at its own line, whatever came before it.
// RUN: clang-f16-dxc -T lib_6_8 -fsyntax-only -Xclang -verify %s

[RootSignature("CBV(b0),"
               "DescriptorTable(SRV(t0, numDescriptors = 4)),"
               "UAV(u0, space = x)," // expected-error {{expected integer literal}}
               "CBV(b1)")]
void first() {}

[RootSignature("CBV(t0)," // expected-error {{invalid parameter of CBV}}
               "CBV(b1)")]
void second() {}
