// WMMA fragments of our types, and their loads and stores.

#ifndef __CLANG_F16_GPU_WMMA_H
#define __CLANG_F16_GPU_WMMA_H
#pragma clang system_header

#include "types.h"

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 700
namespace nvcuda {
namespace wmma {

#define __F16_FRAGMENTS(CLASS, T)                                              \
  template <class _Use, int __m, int __n, int __k, class _Layout>              \
  class fragment<_Use, __m, __n, __k, T, _Layout>                              \
      : public fragment<_Use, __m, __n, __k, CLASS, _Layout> {};               \
  template <class _Fragment, class... _Rest>                                   \
  __F16_ON_DEVICE void load_matrix_sync(_Fragment &__to, const T *__from,      \
                                        _Rest... __rest) {                     \
    load_matrix_sync(__to, (const CLASS *)__from, __rest...);                  \
  }                                                                            \
  template <class _Fragment, class... _Rest>                                   \
  __F16_ON_DEVICE void store_matrix_sync(T *__to, const _Fragment &__from,     \
                                         _Rest... __rest) {                    \
    store_matrix_sync((CLASS *)__to, __from, __rest...);                       \
  }
__F16_FRAGMENTS(__half, _Float16)
__F16_FRAGMENTS(__nv_bfloat16, __bf16)

} // namespace wmma
} // namespace nvcuda
#endif

#endif
