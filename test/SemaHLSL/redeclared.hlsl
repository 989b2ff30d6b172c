// RUN: clang-f16-dxc -T lib_6_8 -fsyntax-only -Xclang -verify %s

void fill(float Values[2]);
void fill(inout float Values[2]) {} // expected-error {{'out' and 'inout' differ from this function's earlier declaration}}
