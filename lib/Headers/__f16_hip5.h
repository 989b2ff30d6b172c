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
/* Behind __syncthreads() and __threadfence(). It was in a bitcode library that
 * Clang no longer links. HIP declares it later, with types of its own. */
#ifdef __HIP_DEVICE_COMPILE__
extern "C" __attribute__((device)) inline void
__f16_fence(unsigned, int, int) __asm__("__atomic_work_item_fence");

#define __F16_FENCE(__where)                                                   \
  if (__order == __ATOMIC_ACQUIRE)                                             \
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, __where);                         \
  else if (__order == __ATOMIC_RELEASE)                                        \
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, __where);                         \
  else if (__order == __ATOMIC_ACQ_REL)                                        \
    __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, __where);                         \
  else if (__order != __ATOMIC_RELAXED)                                        \
    __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, __where);                         \
  return

extern "C" __attribute__((device)) inline void
__f16_fence(unsigned, int __order, int __scope) {
  switch (__scope) {
  case __OPENCL_MEMORY_SCOPE_WORK_ITEM:
    return;
  case __OPENCL_MEMORY_SCOPE_SUB_GROUP:
    __F16_FENCE("wavefront");
  case __OPENCL_MEMORY_SCOPE_WORK_GROUP:
    __F16_FENCE("workgroup");
  case __OPENCL_MEMORY_SCOPE_DEVICE:
    __F16_FENCE("agent");
  default:
    __F16_FENCE("");
  }
}
#undef __F16_FENCE
#endif

/* atomicInc() and atomicDec() each declare an intrinsic that LLVM has dropped,
 * and call it. The last argument tells the declaration from the call. */
#define __builtin_amdgcn_atomic_inc(__p, __x, __order, __scope, __last)        \
  __F16_WRAPPING_##__last(inc, __p, __x)
#define __builtin_amdgcn_atomic_dec(__p, __x, __order, __scope, __last)        \
  __F16_WRAPPING_##__last(dec, __p, __x)
#define __F16_WRAPPING_bool(__op, __p, __x) __f16_unused_##__op(__p, __x)
#define __F16_WRAPPING_false(__op, __p, __x)                                   \
  __builtin_amdgcn_atomic_##__op##32(__p, __x, __ATOMIC_RELAXED, "agent")

#endif
#endif

/* A division keeps hrcp() and h2rcp() correctly rounded. */
#define __llvm_amdgcn_rcp_f16(__x) ((_Float16)1 / (__x))
#define __llvm_amdgcn_rcp_2f16(__x) ((_Float16)1 / (__x))

#endif
#endif
