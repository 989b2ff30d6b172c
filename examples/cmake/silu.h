#ifndef SILU_H
#define SILU_H

#ifdef __cplusplus
extern "C"
#endif
    void silu(_Float16 *Values, int Count);

#endif
