// launch KERNEL BLOCKS: runs a kernel that model-ptx has made a function, on four threads of the
// CPU, in blocks of 256. Its argument is an array of zeros.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <string>
#include <thread>
#include <vector>

static thread_local unsigned Block, Thread;

template <class T> static T take(const char *&Args) {
  Args += -reinterpret_cast<size_t>(Args) % sizeof(T) + sizeof(T);
  T Value;
  memcpy(&Value, Args - sizeof(T), sizeof(T));
  return Value;
}

extern "C" {
unsigned model_ctaid_x() { return Block; }
unsigned model_ctaid_y() { return 0; }
unsigned model_ctaid_z() { return 0; }
unsigned model_tid_x() { return Thread; }
unsigned model_tid_y() { return 0; }
unsigned model_tid_z() { return 0; }

// As NVIDIA's ABI has it: each argument at the next multiple of its size.
int model_vprintf(const char *Format, const char *Args) {
  std::string Line;
  for (char Number[32]; *Format; ++Format) {
    if (*Format != '%')
      Line += *Format;
    else if (*++Format == 's')
      Line += take<const char *>(Args);
    else if (*Format == 'u')
      Line += std::to_string(take<unsigned>(Args));
    else if (*Format == 'g')
      Line.append(Number, snprintf(Number, sizeof Number, "%g", take<double>(Args)));
    else
      abort();
  }
  fputs(Line.c_str(), stdout);
  return fflush(stdout);
}
}

int main(int Count, char **Args) {
  for (int Arg = 1; Arg + 1 < Count; Arg += 2) {
    auto *Kernel = reinterpret_cast<void (*)(void *)>(dlsym(RTLD_DEFAULT, Args[Arg]));
    const unsigned Blocks = atoi(Args[Arg + 1]);
    std::vector<std::thread> Workers;
    for (unsigned First = 0; First < 4; ++First)
      Workers.emplace_back([=] {
        for (Block = First; Block < Blocks; Block += 4)
          for (Thread = 0; Thread < 256; ++Thread) {
            alignas(16) char Zeros[64] = {};
            Kernel(Zeros);
          }
      });
    for (std::thread &Worker : Workers)
      Worker.join();
  }
}
