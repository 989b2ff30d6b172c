// Two mistakes that stock Clang accepts in silence; see docs/warnings.md.

_Float16 mask(_Float16 score, int visible) { return visible ? score : -1e9f; }

_Float16 total(const _Float16 *values, int count) {
  _Float16 sum = 0;
  for (int i = 0; i < count; ++i)
    sum += values[i];
  return sum;
}
