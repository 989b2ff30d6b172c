//===- Nvcc.cpp - nvcc's flags as Clang's ---------------------------------===//

#include "Nvcc.h"
#include "Database.h"
#include "ResponseFiles.h"
#include "clang-f16/Frontend/Toolchain.h"
#include "clang/Basic/OffloadArch.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"
#include <set>

using namespace llvm;

namespace f16 {
namespace {

using F = NvccFlag;
const NvccFlag Flags[] = {
#include "NvccFlags.def"
};

/// More than any build has, and an end to a file that names itself.
constexpr unsigned MaxOptionsFiles = 64;

/// The flag that \p Arg spells, or null, and the value that is part of \p Arg.
std::pair<const NvccFlag *, std::optional<StringRef>> match(StringRef Arg) {
  bool IsLong = Arg.consume_front("--");
  if (!IsLong && !Arg.consume_front("-"))
    return {};
  auto [Name, Value] = Arg.split('=');
  for (const NvccFlag &Flag : Flags)
    if (Name == (IsLong ? Flag.Long : Flag.Short))
      return {&Flag, Arg.contains('=') ? std::optional(Value) : std::nullopt};
  // A one-letter flag may be joined to its value, as in -O3. With other letters
  // than these it is the host compiler's, such as -mavx2.
  if (!IsLong && !Arg.empty() && StringRef("DUILlOo").contains(Arg.front()))
    for (const NvccFlag &Flag : Flags)
      if (Flag.Short == Arg.take_front())
        return {&Flag, Arg.drop_front()};
  return {};
}

/// Splits \p Text at each comma that is neither quoted nor escaped.
std::vector<std::string> splitList(StringRef Text) {
  std::vector<std::string> Items(1);
  bool Quoted = false;
  for (size_t I = 0; I < Text.size(); ++I) {
    Quoted ^= Text[I] == '"';
    if (Text.substr(I).starts_with("\\,"))
      Items.back() += Text[++I];
    else if (Text[I] == ',' && !Quoted)
      Items.emplace_back();
    else
      Items.back() += Text[I];
  }
  return Items;
}

/// The toolkit that holds \p Program. For a wrapper script, or an nvcc of
/// another machine, it is the one whose headers Clang would read.
std::optional<std::string> findToolkit(StringRef Program) {
  if (ErrorOr<std::string> Found = sys::findProgramByName(Program)) {
    std::string Path = canonicalPath(*Found);
    StringRef Root = sys::path::parent_path(sys::path::parent_path(Path));
    if (sys::fs::exists(Root + "/include/cuda.h") &&
        sys::fs::exists(Root + "/nvvm"))
      return Root.str();
  }
  return findDefaultCudaToolkit();
}

/// nvcc's macros for its version, which sources test before they use a feature.
void defineVersion(StringRef Toolkit, std::vector<std::string> &Args) {
  auto Header = MemoryBuffer::getFile(Toolkit + "/include/cuda.h");
  if (!Header)
    return;
  StringRef Text = (*Header)->getBuffer().split("#define CUDA_VERSION ").second;
  if (unsigned Version; !Text.consumeInteger(10, Version))
    append_values(Args, "-D__CUDACC_VER_MAJOR__=" + utostr(Version / 1000),
                  "-D__CUDACC_VER_MINOR__=" + utostr(Version % 1000 / 10));
}

class Respeller {
public:
  explicit Respeller(StringRef Directory) : Directory(Directory) {}

  Error read(ArrayRef<std::string> Args) {
    for (size_t I = 0; I < Args.size(); ++I) {
      auto [Flag, Value] = match(Args[I]);
      if (!Flag) {
        Result.push_back(Args[I]);
        continue;
      }
      if (Flag->Arity == F::None)
        Value = "";
      else if (!Value && I + 1 == Args.size())
        return createStringError("nvcc's flag '" + Args[I] + "' has no value");
      else if (!Value)
        Value = Args[++I];
      for (const std::string &Item : Flag->Arity == F::List
                                         ? splitList(*Value)
                                         : std::vector{Value->str()})
        if (!Item.empty() || Flag->Arity == F::None)
          if (Error Failure = apply(*Flag, Item))
            return Failure;
    }
    return Error::success();
  }

  std::vector<std::string> finish(StringRef Program) {
    if (!Numbers.empty()) {
      SmallVector<std::string> List;
      for (unsigned Number : Numbers)
        List.push_back(utostr(Number) + "0");
      Result.push_back("-D__CUDA_ARCH_LIST__=" + join(List, ","));
    }
    // nvcc offers the toolkit's headers to C and C++ files too.
    if (std::optional<std::string> Root = findToolkit(Program)) {
      append_values(Result, "--cuda-path=" + *Root,
                    "-isystem" + *Root + "/include",
                    "-isystem" + *Root + "/include/cccl");
      defineVersion(*Root, Result);
    }
    return std::move(Result);
  }

private:
  Error apply(const NvccFlag &Flag, StringRef Value) {
    switch (Flag.Action) {
    case F::Drop:
      break;
    case F::Respell:
      Result.push_back((Flag.Clang + Value).str());
      break;
    case F::RespellIf:
      if (Value == Flag.When)
        Result.push_back(Flag.Clang.str());
      break;
    case F::Target:
      addTarget(Value);
      break;
    case F::HostFlags:
      addHostFlags(Value);
      break;
    case F::OptionsFile:
      return readFile(Value);
    }
    return Error::success();
  }

  /// \p Value is such as sm_90a, or arch=compute_80,code=sm_86, in which only
  /// the first part decides __CUDA_ARCH__. `native` and `all` name none, and
  /// leave the toolkit's default.
  void addTarget(StringRef Value) {
    if (Value.contains("arch="))
      Value = Value.split("arch=").second;
    StringRef Name = Value.split('_').second.take_while(isAlnum);
    StringRef Digits = Name.take_while(isDigit);
    unsigned Number;
    if (Digits.getAsInteger(10, Number))
      return;
    // Clang lacks some suffixes, such as the f of sm_100f.
    for (StringRef Spelling : {Name, Digits}) {
      std::string Arch = ("sm_" + Spelling).str();
      if (clang::IsNVIDIAOffloadArch(clang::StringToOffloadArch(Arch))) {
        Result.push_back("--offload-arch=" + Arch);
        Numbers.insert(Number);
        return;
      }
    }
  }

  /// nvcc hands these to a shell, which splits them again.
  void addHostFlags(StringRef Value) {
    BumpPtrAllocator Allocator;
    StringSaver Saver(Allocator);
    SmallVector<const char *> Words;
    cl::TokenizeGNUCommandLine(Value, Saver, Words);
    append_range(Result, Words);
  }

  Error readFile(StringRef Path) {
    if (++FilesRead > MaxOptionsFiles)
      return createStringError("its command reads more than %u options files",
                               MaxOptionsFiles);
    auto Args = expandResponseFiles({("@" + Path).str()}, Directory);
    return Args ? read(*Args) : Args.takeError();
  }

  StringRef Directory;
  std::vector<std::string> Result;
  std::set<unsigned> Numbers; ///< Of the architectures: 80 for sm_80.
  unsigned FilesRead = 0;
};

} // namespace

ArrayRef<NvccFlag> nvccFlags() { return Flags; }

Expected<std::vector<std::string>> respellNvcc(StringRef Program,
                                               ArrayRef<std::string> Args,
                                               StringRef Directory) {
  Respeller Reader(Directory);
  if (Error Failure = Reader.read(Args))
    return Failure;
  return Reader.finish(Program);
}

} // namespace f16
