// Under afn a GPU uses its approximate instructions, and otherwise none.

// DEFINE: %{ptx} = clang-f16 --target=nvptx64 --cuda-feature=+ptx80 -O2 -S -o - %s
// DEFINE: %{amd} = clang-f16 --target=amdgcn-amd-amdhsa -nogpulib -O2 -S -o - %s
// RUN: %{ptx} -march=sm_80 -ffast-math | FileCheck %s --check-prefixes=ALL,PTX,TANH
// RUN: %{ptx} -march=sm_52 -fapprox-func -DBFLOAT | FileCheck %s --check-prefixes=ALL,PTX,RCP
// RUN: %{amd} -mcpu=gfx90a -ffast-math | FileCheck %s --check-prefixes=ALL,AMD -DT=f16
// RUN: %{amd} -mcpu=gfx90a -fapprox-func -DBFLOAT | FileCheck %s --check-prefixes=ALL,AMD -DT=f32
// RUN: %{amd} -mcpu=kaveri -fapprox-func | FileCheck %s --check-prefixes=ALL,AMD -DT=f32

// DEFINE: %{exact} = FileCheck %s --check-prefix=ALL \
// DEFINE:   --implicit-check-not='{{(ex2|lg2|sin|cos|tanh)\.approx|v_(exp|log|sin|cos)_|call|swappc}}'
// RUN: %{ptx} -march=sm_80 | %{exact}
// RUN: %{ptx} -march=sm_80 -ffast-math -ff16-portable | %{exact}
// RUN: %{amd} -mcpu=gfx90a | grep -v '^\s*[.;]' | %{exact}

#include <f16math.h>

#ifdef BFLOAT
typedef __bf16 T;
#define CALL(Name) Name##bf16
#else
typedef _Float16 T;
#define CALL(Name) Name##f16
#endif

// ALL-LABEL: {{^(.visible.* )?}}Exp
// PTX: ex2.approx
// AMD: v_exp_[[T]]
T Exp(T X) { return CALL(exp)(X); }

// ALL-LABEL: {{^(.visible.* )?}}Log
// PTX: lg2.approx
// AMD: v_log_[[T]]
T Log(T X) { return CALL(log10)(X); }

// ALL-LABEL: {{^(.visible.* )?}}Sin
// PTX: sin.approx
// AMD: v_sin_[[T]]
T Sin(T X) { return CALL(sin)(X); }

// ALL-LABEL: {{^(.visible.* )?}}Tangent
// PTX: cos.approx
// AMD: v_cos_f32
T Tangent(T X) { return CALL(tan)(X); }

// ALL-LABEL: {{^(.visible.* )?}}Tanh
// TANH: tanh.approx
// RCP: rcp.approx
// AMD: v_exp_f32
T Tanh(T X) { return CALL(tanh)(X); }

// ALL-LABEL: {{^(.visible.* )?}}Pow
// PTX: lg2.approx
// PTX: ex2.approx
// AMD: v_log_f32
// AMD: v_exp_f32
T Pow(T X, T Y) { return CALL(pow)(X, Y); }
