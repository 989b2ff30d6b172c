// As much of other libraries' 16-bit types as the tests need.
#pragma clang system_header

typedef unsigned short ggml_fp16_t;
typedef struct {
  unsigned short bits;
} ggml_bf16_t;
ggml_fp16_t ggml_fp32_to_fp16(float);
float ggml_fp16_to_fp32(ggml_fp16_t);
ggml_bf16_t ggml_fp32_to_bf16(float);
float ggml_bf16_to_fp32(ggml_bf16_t);

#ifdef __cplusplus
namespace c10 {
struct Half {
  struct from_bits_t {};
  unsigned short x;
  Half() = default;
  Half(float);
  Half(unsigned short, from_bits_t);
  operator float() const;
};
struct BFloat16 {
  unsigned short x;
  BFloat16(float);
  operator float() const;
};
Half operator+(const Half &, const Half &), operator*(const Half &, const Half &);
float operator+(Half, float);
Half &operator+=(Half &, const Half &);
float &operator+=(float &, const Half &);
} // namespace c10

namespace Eigen {
struct half {
  unsigned short x;
  template <class T> explicit half(T);
  operator float() const;
};
half operator*(const half &, const half &);
half &operator+=(half &, const half &);
} // namespace Eigen
#endif
