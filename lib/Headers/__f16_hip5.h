/* Supplies what the headers of HIP 5 expect and Clang 22 no longer has. The
 * driver includes it when it finds that HIP; see docs/driver.md. */

#ifndef __CLANG_F16_HIP5_H
#define __CLANG_F16_HIP5_H
#pragma clang system_header

#ifdef __HIP__

#ifndef __AMDGCN_WAVEFRONT_SIZE
#if defined(__GFX10__) || defined(__GFX11__) || defined(__GFX12__)
#define __AMDGCN_WAVEFRONT_SIZE 32
#else
#define __AMDGCN_WAVEFRONT_SIZE 64
#endif
#endif

/* A division keeps hrcp() and h2rcp() correctly rounded. */
#define __llvm_amdgcn_rcp_f16(__x) ((_Float16)1 / (__x))
#define __llvm_amdgcn_rcp_2f16(__x) ((_Float16)1 / (__x))

#endif
#endif
