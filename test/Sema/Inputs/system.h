#pragma clang system_header

#define SYSTEM_MAX 3.4e38f
template <class T> void maskInSystemHeader(T *P) { *P = -1e9f; }

template <class T> void squareInSystemHeader(T *P) { *P = *P * *P; }
template <class T> void callInSystemHeader(T *P) { squareInSystemHeader(P); }
