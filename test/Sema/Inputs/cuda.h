// As much of CUDA's and HIP's headers as the tests need.
#pragma clang system_header

#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define BOTH __host__ __device__

struct dim3 {
  unsigned x;
  BOTH dim3(unsigned x = 1) : x(x) {}
};
extern "C" {
int cudaConfigureCall(dim3, dim3, __SIZE_TYPE__ = 0, void * = 0);
int hipConfigureCall(dim3, dim3, __SIZE_TYPE__ = 0, void * = 0);
}

struct __half {
  unsigned short Bits;
  __half() = default;
  BOTH __half(float);
  BOTH __half(double);
  BOTH __half(int);
  BOTH __half &operator=(float);
  BOTH operator float() const;
};
struct __half2 {
  __half x, y;
};
struct __nv_bfloat16 {
  unsigned short Bits;
  BOTH __nv_bfloat16(float);
};
typedef __half half;

BOTH __half operator+(const __half &, const __half &);
BOTH __half operator*(const __half &, const __half &);
BOTH __half &operator+=(__half &, const __half &);
BOTH __half &operator++(__half &);
BOTH bool operator<(const __half &, const __half &);
BOTH __half __hadd(__half, __half), __hmul(__half, __half);
BOTH __half __hadd_rn(__half, __half), __hfma(__half, __half, __half);
BOTH __half2 __hfma2(__half2, __half2, __half2);
BOTH __half __float2half(float), __float2half_rz(float), __float2half_ru(float);
BOTH __half __int2half_rn(int), __ushort_as_half(unsigned short);
BOTH __half2 __floats2half2_rn(float, float), __float2half2_rn(float);
struct float2 { float x, y; };
BOTH float2 make_float2(float, float);
BOTH __half2 __float22half2_rn(float2);
BOTH __nv_bfloat16 __float2bfloat16(float);
BOTH float __half2float(__half);
BOTH float __bfloat162float(__nv_bfloat16), __low2float(__half2);
BOTH float2 __half22float2(__half2);
BOTH __half2 __hmul2(__half2, __half2);
BOTH __nv_bfloat16 operator*(const __nv_bfloat16 &, const __nv_bfloat16 &);
BOTH unsigned short __half_as_ushort(__half), __half2ushort_rn(__half);
BOTH unsigned short __bfloat16_as_ushort(__nv_bfloat16);
BOTH unsigned __float_as_uint(float);
__device__ __half atomicAdd(__half *, __half);
__device__ __half2 atomicAdd(__half2 *, __half2);
__device__ float atomicAdd(float *, float);
extern const __device__ dim3 threadIdx, blockIdx;
