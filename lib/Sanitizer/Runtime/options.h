//===- options.h - F16SAN_OPTIONS, a part of host.c -----------------------===//

char *getenv(const char *);
size_t strcspn(const char *, const char *);
size_t strspn(const char *, const char *);
long strtol(const char *, char **, int);

enum { LongestPath = 1024 };

struct Options {
  int HaltOnError, AbortOnError, PrintStackTrace, PrintSummary;
  int ExitCode, HasExitCode;
  char LogPath[LongestPath], Symbolizer[LongestPath];
};

// Each of these returns whether Text was a value of its kind.

static int readNumber(const char *Text, int *To) {
  char *End = 0;
  const long Number = strtol(Text, &End, 10);
  if (!*Text || *End)
    return 0;
  *To = (int)Number;
  return 1;
}

static int readTruth(const char *Text, int *To) {
  const int IsTrue = !strcmp(Text, "true") || !strcmp(Text, "yes");
  if (!IsTrue && strcmp(Text, "false") && strcmp(Text, "no"))
    return readNumber(Text, To);
  *To = IsTrue;
  return 1;
}

static int readPath(const char *Text, char *To) {
  if (strlen(Text) >= LongestPath)
    return 0;
  format(To, LongestPath, "%s", Text);
  return 1;
}

static int readOption(const char *Name, const char *Text, struct Options *O) {
  if (!strcmp(Name, "halt_on_error"))
    return readTruth(Text, &O->HaltOnError);
  if (!strcmp(Name, "abort_on_error"))
    return readTruth(Text, &O->AbortOnError);
  if (!strcmp(Name, "print_stacktrace"))
    return readTruth(Text, &O->PrintStackTrace);
  if (!strcmp(Name, "print_summary"))
    return readTruth(Text, &O->PrintSummary);
  if (!strcmp(Name, "exitcode"))
    return O->HasExitCode = readNumber(Text, &O->ExitCode);
  if (!strcmp(Name, "log_path"))
    return readPath(Text, O->LogPath);
  if (!strcmp(Name, "external_symbolizer_path"))
    return readPath(Text, O->Symbolizer);
  return 0;
}

// The syntax is the other sanitizers': name=value, where a value may be quoted.
static void readOptions(struct Options *O) {
  O->ExitCode = O->PrintSummary = 1;
  const char *Rest = getenv("F16SAN_OPTIONS");
  while (Rest && *(Rest += strspn(Rest, ":, \t\r\n"))) {
    char Name[64], Text[LongestPath + 1];
    size_t Length = strcspn(Rest, "=:, \t\r\n");
    format(Name, sizeof Name, "%.*s", (int)Length, Rest);
    Rest += Length + (Rest[Length] == '=');
    const char Quote[] = {*Rest == '"' || *Rest == '\'' ? *Rest++ : 0, 0};
    Length = strcspn(Rest, *Quote ? Quote : ":, \t\r\n");
    format(Text, sizeof Text, "%.*s", (int)Length, Rest);
    Rest += Length + (Rest[Length] != 0);
    if (!readOption(Name, Text, O))
      print("F16Sanitizer: ignoring '%s=%s' in F16SAN_OPTIONS\n", Name, Text);
  }
}
