//===- stack.h - print_stacktrace, a part of host.c -----------------------===//

#ifndef __gnu_linux__

#define PRINT_STACK(Options)                                                   \
  print("F16Sanitizer: print_stacktrace needs Linux\n")

#else

#define PRINT_STACK(Options) printStack(__builtin_return_address(0), Options)

struct SymbolInfo {
  const char *File;
  const char *Base;
  const char *Name;
  void *Address;
};

// Not every C library has these, and a static program links no weak ones.
#define OPTIONAL __attribute__((weak))
OPTIONAL int backtrace(void **, int);
OPTIONAL int dladdr(const void *, struct SymbolInfo *);
OPTIONAL int posix_spawn_file_actions_init(void *);
OPTIONAL int posix_spawn_file_actions_adddup2(void *, int, int);
OPTIONAL int posix_spawn_file_actions_destroy(void *);
OPTIONAL int posix_spawnp(int *, const char *, const void *, const void *,
                          char *const *, char *const *);
OPTIONAL extern char **environ;
int pipe(int *);
int close(int);
int waitpid(int, int *, int);
void *fdopen(int, const char *);
char *fgets(char *, int, void *);
long readlink(const char *, char *, size_t);
unsigned long getauxval(unsigned long);

enum { MostFrames = 64 };

// Writes to Query what the symbolizer calls Address: "module" 0xoffset.
static void locate(const char *Address, char *Query, size_t Size) {
  enum { ProgramHeaders = 3, TypeOffset = 16, FixedExecutable = 2 };
  struct SymbolInfo Info = {"", 0, 0, 0}, Main = Info;
  dladdr(Address, &Info);
  // The program is known only by the name that started it.
  char Program[LongestPath] = "";
  dladdr((const void *)getauxval(ProgramHeaders), &Main);
  if (Info.Base == Main.Base &&
      readlink("/proc/self/exe", Program, sizeof Program - 1) > 0)
    Info.File = Program;
  if (Info.Base && *(const short *)(Info.Base + TypeOffset) == FixedExecutable)
    Info.Base = 0;
  format(Query, Size, "\"%s\" 0x%zx", Info.File, (size_t)(Address - Info.Base));
}

// Starts the symbolizer, with no shell, and returns its output or null.
static void *symbolize(char **Args, const char *Chosen, int *Child) {
  const char *Names[] = {Chosen, "llvm-symbolizer-22", "llvm-symbolizer"};
  int Ends[2];
  if (!posix_spawnp || pipe(Ends))
    return 0;
  void *Actions[64]; // Larger than any library's.
  posix_spawn_file_actions_init(Actions);
  posix_spawn_file_actions_adddup2(Actions, Ends[1], 1);
  int Failed = 1;
  for (int I = !*Chosen; Failed && I < (*Chosen ? 1 : 3); ++I) {
    Args[0] = (char *)Names[I];
    Failed = posix_spawnp(Child, Args[0], Actions, 0, Args, environ);
  }
  posix_spawn_file_actions_destroy(Actions);
  close(Ends[1]);
  if (Failed)
    close(Ends[0]);
  return Failed ? 0 : fdopen(Ends[0], "r");
}

// Reads a line, without its end. Returns whether it has any text.
static int readLine(void *From, char *Line, int Size) {
  int Length = 0;
  for (char Part[128]; From && fgets(Part, sizeof Part, From);) {
    const int PartLength = (int)strcspn(Part, "\n");
    format(Line + Length, Size - Length, "%.*s", PartLength, Part);
    Length = (int)strlen(Line);
    if (Part[PartLength])
      break;
  }
  return Length > 0;
}

// Prints the frames beyond that of Inspector, which is the sanitizer's own.
static void printStack(void *Inspector, const struct Options *O) {
  static char Queries[MostFrames][LongestPath];
  void *Frames[MostFrames];
  if (!backtrace || !dladdr) {
    print("F16Sanitizer: print_stacktrace needs glibc, linked dynamically\n");
    return;
  }
  const int Depth = backtrace(Frames, MostFrames);
  int First = 0;
  while (First < Depth && Frames[First++] != Inspector)
    ;
  char *Args[MostFrames + 2] = {0};
  for (int I = First; I < Depth; ++I) {
    // A return address may belong to the next line.
    locate((const char *)Frames[I] - 1, Queries[I], sizeof Queries[I]);
    Args[I - First + 1] = Queries[I];
  }
  int Child = 0, Number = 0;
  void *Answers = First < Depth ? symbolize(Args, O->Symbolizer, &Child) : 0;
  for (int I = First; I < Depth; ++I) {
    // It gives a name and a line for each inlined call, and then a blank line.
    char Name[512], Line[LongestPath];
    const int Before = Number;
    while (readLine(Answers, Name, sizeof Name) &&
           readLine(Answers, Line, sizeof Line))
      print("    #%d %p in %s %s\n", Number++, Frames[I], Name,
            *Line == '?' ? Queries[I] : Line);
    if (Number == Before)
      print("    #%d %p in %s\n", Number++, Frames[I], Queries[I]);
  }
  print("\n");
  if (Answers) {
    fclose(Answers);
    waitpid(Child, 0, 0);
  }
}

#endif
