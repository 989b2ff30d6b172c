// What the shader and its reference share. Each thread folds the results of its
// inputs into one hash a case.
#define CASES 37

uint hash(uint Hash, uint Bits) {
  return Hash * 31 + ((Bits & 0x7fff) > 0x7c00 ? 0x7e00 : Bits);
}

// The float and the double lie on the midpoint above x, or one unit either side.
#define DECLARE_INPUTS(I)                                                      \
  uint Random = I * 2654435761u;                                               \
  half x = asfloat16((uint16_t)I), y = asfloat16((uint16_t)(Random >> 16));    \
  float Midpoint = ((float)x + (float)asfloat16((uint16_t)(I + 1))) * 0.5f;    \
  int Side = (int)(Random % 3) - 1, n = (int)Random >> (I & 31);               \
  if ((I & 0x7fff) == 0x7bff)                                                  \
    Midpoint = x < 0 ? -65520.0f : 65520.0f;                                   \
  float f = asfloat(asuint(Midpoint) + Side);                                  \
  double d = (double)Midpoint * (1 + (double)Side / 1099511627776.0f);
