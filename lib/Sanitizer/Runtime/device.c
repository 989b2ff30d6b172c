//===- device.c - The sanitizer's runtime on a GPU ------------------------===//
//
// A report is one call of the device's printf, which needs nothing of the
// launch. Its arguments vary in number, so this uses the layer below printf.
//
//===----------------------------------------------------------------------===//

typedef unsigned long long Word;

struct Place {
  const char *File;
  unsigned Line, Column;
};

#ifdef __NVPTX__

int vprintf(const char *, void *);

// Each argument lies at the next multiple of its size.
struct Message {
  const char *Format;
  unsigned Used;
  _Alignas(8) unsigned Units[32];
};

static void begin(struct Message *M, const char *Format) {
  M->Format = Format;
  M->Used = 0;
}
static void addNumber(struct Message *M, unsigned N) {
  M->Units[M->Used++] = N;
}
static void addWord(struct Message *M, Word W) {
  M->Used += M->Used % 2;
  addNumber(M, (unsigned)W);
  addNumber(M, (unsigned)(W >> 32));
}
static void addText(struct Message *M, const char *Text) {
  sizeof Text == 8 ? addWord(M, (Word)Text) : addNumber(M, (Word)Text);
}
static void end(struct Message *M, unsigned Last) {
  addNumber(M, Last);
  vprintf(M->Format, M->Units);
}

#define BLOCK(Axis) __nvvm_read_ptx_sreg_ctaid_##Axis()
#define THREAD(Axis) __nvvm_read_ptx_sreg_tid_##Axis()

#else

Word __ockl_printf_begin(Word);
Word __ockl_printf_append_string_n(Word, const char *, Word, unsigned IsLast);
Word __ockl_printf_append_args(Word, unsigned Count, Word, Word, Word, Word,
                               Word, Word, Word, unsigned IsLast);

struct Message {
  Word State;
};

__attribute__((noinline)) static Word append(Word State, Word W, int IsLast) {
  return __ockl_printf_append_args(State, 1, W, 0, 0, 0, 0, 0, 0, IsLast);
}
static void addWord(struct Message *M, Word W) {
  M->State = append(M->State, W, 0);
}
static void addNumber(struct Message *M, unsigned N) { addWord(M, N); }
static void addText(struct Message *M, const char *Text) {
  Word Size = 0;
  while (Text[Size++])
    ;
  M->State = __ockl_printf_append_string_n(M->State, Text, Size, 0);
}
static void begin(struct Message *M, const char *Format) {
  M->State = __ockl_printf_begin(0);
  addText(M, Format);
}
static void end(struct Message *M, unsigned Last) { append(M->State, Last, 1); }

#define BLOCK(Axis) __builtin_amdgcn_workgroup_id_##Axis()
#define THREAD(Axis) __builtin_amdgcn_workitem_id_##Axis()

#endif

// HIP has the optimiser drop all but kernels.
__attribute__((used, retain)) void __f16san_report(const struct Place *Where,
                                                   const char *Kernel,
                                                   const char *Format,
                                                   const double *Values,
                                                   __UINTPTR_TYPE__ Count) {
  struct Message M;
  begin(&M, Format);
  addText(&M, Where->File);
  addNumber(&M, Where->Line);
  addNumber(&M, Where->Column);
  while (Count--)
    addWord(&M, __builtin_bit_cast(Word, *Values++));
  addText(&M, Kernel);
  addNumber(&M, BLOCK(x));
  addNumber(&M, BLOCK(y));
  addNumber(&M, BLOCK(z));
  addNumber(&M, THREAD(x));
  addNumber(&M, THREAD(y));
  end(&M, THREAD(z));
}
