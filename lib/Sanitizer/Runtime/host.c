//===- host.c - The sanitizer's runtime on a CPU --------------------------===//
//
// It is compiled into each module that has checks, and the linker keeps one
// copy for each program or shared library. Preprocessed input comes with no
// search paths, so it declares the little of the C library that it uses.
//
//===----------------------------------------------------------------------===//

typedef __SIZE_TYPE__ size_t;
typedef __UINTPTR_TYPE__ Word;

#ifdef _MSC_VER
#pragma comment(lib, "legacy_stdio_definitions")
#define vsnprintf _vsnprintf
#endif
int vsnprintf(char *, size_t, const char *, __builtin_va_list);
int strcmp(const char *, const char *);
size_t strlen(const char *);
void *malloc(size_t);
void *fopen(const char *, const char *);
int fclose(void *);
int fputs(const char *, void *);
long write(int, const void *, size_t);
int getpid(void);
int atexit(void (*)(void));
int __cxa_atexit(void (*)(void *), void *, void *);
int *__errno_location(void);
void abort(void);
void exit(int);
void _Exit(int);

struct Place {
  const char *File;
  unsigned Line, Column;
};

// Other modules may have the same place, each with a counter of its own.
struct Failure {
  const struct Place *Where;
  const char *Check;
  Word *Counter;
  struct Failure *Next;
};

enum { LongestLine = 4096 };

static void emit(const char *Line);

static void format(char *To, size_t Size, const char *Format, ...) {
  __builtin_va_list Args;
  __builtin_va_start(Args, Format);
  vsnprintf(To, Size, Format, Args);
  __builtin_va_end(Args);
}

// One write, so that the lines of several processes stay whole.
static void print(const char *Format, ...) {
  char Line[LongestLine];
  __builtin_va_list Args;
  __builtin_va_start(Args, Format);
  vsnprintf(Line, sizeof Line, Format, Args);
  __builtin_va_end(Args);
  emit(Line);
}

#include "options.h"
#include "stack.h"

struct {
  Word IsLocked;
  struct Failure *First;
  struct Options Options;
} __f16san_state;
#define STATE __f16san_state

static void lock(void) {
  while (__atomic_exchange_n(&STATE.IsLocked, 1, __ATOMIC_ACQUIRE))
    ;
}

static void unlock(void) {
  __atomic_store_n(&STATE.IsLocked, 0, __ATOMIC_RELEASE);
}

static void emit(const char *Line) {
  const char *Prefix = STATE.Options.LogPath;
  if (!*Prefix || !strcmp(Prefix, "stderr") || !strcmp(Prefix, "stdout")) {
    write(strcmp(Prefix, "stdout") ? 2 : 1, Line, strlen(Line));
    return;
  }
  char Path[LongestPath + 16];
#ifdef __wasi__
  format(Path, sizeof Path, "%s", Prefix);
#else
  format(Path, sizeof Path, "%s.%d", Prefix, getpid());
#endif
  void *Log = fopen(Path, "a");
  if (Log) {
    fputs(Line, Log);
    fclose(Log);
    return;
  }
  STATE.Options.LogPath[0] = 0;
  print("F16Sanitizer: cannot write to '%s'\n%s", Path, Line);
}

static int areAlike(const struct Failure *A, const struct Failure *B) {
  return A->Where->Line == B->Where->Line &&
         A->Where->Column == B->Where->Column && !strcmp(A->Check, B->Check) &&
         !strcmp(A->Where->File, B->Where->File);
}

static void summarise(void) {
  for (const struct Failure *F = STATE.First; F;) {
    const struct Failure *Head = F;
    unsigned long long Count = 0;
    for (; F && areAlike(F, Head); F = F->Next)
      Count += __atomic_load_n(F->Counter, __ATOMIC_RELAXED);
    print("SUMMARY: F16Sanitizer: %s %s:%u:%u, %llu time%s\n", Head->Check,
          Head->Where->File, Head->Where->Line, Head->Where->Column, Count,
          Count == 1 ? "" : "s");
  }
}

static void summariseAtExit(void) {
  lock();
  summarise();
  unlock();
}

static void start(void) {
  readOptions(&STATE.Options);
#ifdef __gnu_linux__
  // glibc lets a handler call exit again, and then runs the other handlers.
  // This one is the library's own, so it outlives a module that is unloaded.
  if (STATE.Options.HasExitCode)
    __cxa_atexit((void (*)(void *))(void *)exit,
                 (void *)(Word)STATE.Options.ExitCode, 0);
#endif
  if (STATE.Options.PrintSummary)
    atexit(summariseAtExit);
}

// Puts New beside its like, and returns whether it has none.
static int record(struct Failure New) {
  struct Failure **Link = &STATE.First;
  while (*Link && !areAlike(*Link, &New))
    Link = &(*Link)->Next;
  // A counter that wraps round comes here again.
  for (struct Failure *F = *Link; F && areAlike(F, &New); F = F->Next)
    if (F->Counter == New.Counter)
      return 0;
  New.Next = *Link;
  struct Failure *Kept = malloc(sizeof New);
  if (Kept)
    *Kept = New, *Link = Kept;
  return !New.Next;
}

// A debugger can stop here, after each report.
__attribute__((noinline)) void __f16san_on_report(void) {
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

void __f16san_report(const struct Place *Where, const char *Check,
                     Word *Counter, const char *Format, const double *V,
                     Word Halts) {
#ifdef __gnu_linux__
  const int Error = *__errno_location();
#endif
  lock();
  if (!STATE.First)
    start();
  const int IsNew = record((struct Failure){Where, Check, Counter, 0});
  if (IsNew) {
    char Message[512];
    format(Message, sizeof Message, Format, V[0], V[1], V[2], V[3], V[4], V[5],
           V[6], V[7], V[8]);
    print("%s:%u:%u: runtime error: %s\n", Where->File, Where->Line,
          Where->Column, Message);
    if (STATE.Options.PrintStackTrace)
      PRINT_STACK(&STATE.Options);
    __f16san_on_report();
  }
  if (Halts || STATE.Options.HaltOnError) {
    if (STATE.Options.PrintSummary)
      summarise();
    if (STATE.Options.AbortOnError)
      abort();
    _Exit(STATE.Options.ExitCode);
  }
  unlock();
#ifdef __gnu_linux__
  *__errno_location() = Error;
#endif
}

struct Pending {
  Word *Counter;
  Word Count;
};

// Takes over the repeats that a loop has counted.
void __f16san_count(struct Pending *All, Word Size) {
  for (struct Pending *P = All; P != All + Size; ++P)
    if (P->Count) {
      __atomic_fetch_add(P->Counter, P->Count, __ATOMIC_RELAXED);
      P->Count = 0;
    }
}
