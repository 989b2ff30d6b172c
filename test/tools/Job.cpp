//===- Job.cpp - A dispatch, its resources and what it must give ----------===//

#include "Job.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/WithColor.h"
#include <cmath>

using namespace llvm;

namespace f16::test {

void fail(const Twine &Message) {
  WithColor::error() << Message << '\n';
  std::exit(1);
}

static const fltSemantics &getSemantics(unsigned Bits) {
  return Bits == 16   ? APFloat::IEEEhalf()
         : Bits == 32 ? APFloat::IEEEsingle()
                      : APFloat::IEEEdouble();
}

double decodeFloat(uint64_t Value, unsigned Bits) {
  return APFloat(getSemantics(Bits), APInt(Bits, Value)).convertToDouble();
}

uint64_t encodeFloat(double Value, unsigned Bits) {
  APFloat Result(Value);
  bool Inexact = false;
  Result.convert(getSemantics(Bits), APFloat::rmNearestTiesToEven, &Inexact);
  return Result.bitcastToAPInt().getZExtValue();
}

unsigned Resource::rank() const {
  if (!isTexture() || Shape == Kind::Texture1D || Shape == Kind::Texture1DArray)
    return 1;
  return Shape == Kind::Texture3D ? 3 : 2;
}

size_t Resource::levelOffset(unsigned Level) const {
  size_t Texels = 0;
  for (unsigned L = 0; L < Level; ++L)
    Texels += size_t(extent(0, L)) * extent(1, L) * extent(2, L) * Layers;
  return Texels * Type.texelBytes();
}

uint64_t Resource::read(uint64_t Offset, unsigned Count) const {
  uint64_t Value = 0;
  if (Offset + Count <= Bytes.size())
    std::memcpy(&Value, &Bytes[Offset], Count);
  return Value;
}

void Resource::write(uint64_t Offset, unsigned Count, uint64_t Value) {
  if (Offset + Count <= Bytes.size())
    std::memcpy(&Bytes[Offset], &Value, Count);
}

namespace {
/// One line of a job: the words before its lone equals sign, and those after.
struct Directive {
  StringRef Name;
  std::vector<StringRef> Words, Values;
};
} // namespace

static std::vector<Directive> findDirectives(StringRef Text) {
  std::vector<Directive> Found;
  std::vector<StringRef> *Open = nullptr;
  for (StringRef Line : split(Text, '\n')) {
    SmallVector<StringRef> Words;
    SplitString(Line.ltrim("/ "), Words);
    for (StringRef Word : Words) {
      if (!Open) {
        if (!is_contained({"DISPATCH:", "DRAW:", "BIND:", "EXPECT:"}, Word))
          break;
        Open = &Found.emplace_back(Directive{Word, {}, {}}).Words;
      } else if (Word == "=") {
        Open = &Found.back().Values;
      } else if (Word != "\\") {
        Open->push_back(Word);
      }
    }
    if (!Line.rtrim().ends_with("\\"))
      Open = nullptr;
  }
  return Found;
}

template <typename T> static T parseNumber(StringRef Text) {
  T Value{};
  bool Valid = false;
  if constexpr (std::is_integral_v<T>)
    Valid = to_integer(Text, Value);
  else
    Valid = to_float(Text, Value);
  if (!Valid)
    fail("'" + Text + "' is not a number");
  return Value;
}

/// The position in \p Names of \p Word.
static unsigned parseName(StringRef Word, ArrayRef<StringRef> Names) {
  if (!is_contained(Names, Word))
    fail("'" + Word + "' is not one of " + join(Names, ", "));
  return find(Names, Word) - Names.begin();
}

static Format parseFormat(StringRef Word) {
  StringRef Letters = Word.take_while(isAlpha);
  auto [Bits, Lanes] = Word.drop_front(Letters.size()).split('x');
  return {
      Format::Encoding(parseName(Letters, {"u", "i", "f", "unorm", "depth"})),
      8U << parseName(Bits, {"8", "16", "32", "64"}),
      Lanes.empty() ? 1 : parseNumber<unsigned>(Lanes)};
}

/// The bits of each value, or none for a star.
static std::vector<std::optional<uint64_t>>
parseValues(ArrayRef<StringRef> Words, const Format &Type) {
  std::vector<std::optional<uint64_t>> Values;
  auto AddInteger = [&](int64_t N) {
    Values.emplace_back(Type.isFloat()
                            ? encodeFloat(N, Type.Bits)
                            : N & maskTrailingOnes<uint64_t>(Type.Bits));
  };
  for (StringRef Word : Words) {
    if (auto [First, Last] = Word.split(".."); !Last.empty())
      for (auto N = parseNumber<int64_t>(First);
           N <= parseNumber<int64_t>(Last); ++N)
        AddInteger(N);
    else if (Word == "*")
      Values.emplace_back();
    else if (Word.starts_with("0x"))
      Values.emplace_back(parseNumber<uint64_t>(Word));
    else if (Type.isFloat() || Word.contains('.'))
      Values.emplace_back(encodeFloat(parseNumber<double>(Word), Type.Bits));
    else
      AddInteger(parseNumber<int64_t>(Word));
  }
  return Values;
}

static void parseOption(StringRef Word, Resource &R) {
  auto [Name, Value] = Word.split('=');
  unsigned *Numbers[] = {&R.Levels, &R.Space, &R.Binding, &R.ArrayElement,
                         &R.HeapIndex};
  bool *Flags[] = {&R.Linear, &R.Wrap, &R.CompareLess, &R.Combined};
  if (Name == "size") {
    unsigned Axis = 0;
    for (StringRef Extent : split(Value, ','))
      (Axis < R.rank() ? R.Size[Axis++] : R.Layers) =
          parseNumber<unsigned>(Extent);
  } else if (Value.empty()) {
    *Flags[parseName(Name, {"linear", "wrap", "less", "combined"})] = true;
  } else {
    *Numbers[parseName(Name, {"levels", "space", "binding", "element",
                              "heap"})] = parseNumber<unsigned>(Value);
  }
}

static Resource parseResource(const Directive &D) {
  if (D.Words.size() < 2 || (D.Words.size() < 3 && D.Words[1] != "sampler"))
    fail("BIND needs a register, a kind and a type");
  Resource R;
  R.Name = D.Words[0];
  if (!D.Words[0].contains('.')) {
    R.Class = "tubscvoidk"[parseName(
        D.Words[0].take_front(),
        {"t", "u", "b", "s", "c", "v", "o", "i", "d", "k"})];
    R.Binding = R.Register = parseNumber<unsigned>(D.Words[0].drop_front());
  }
  R.Shape = Kind(
      parseName(D.Words[1], {"buffer", "texels", "sampler", "1d", "2d", "3d",
                             "cube", "1darray", "2darray", "cubearray"}));
  if (R.Shape != Kind::Sampler)
    R.Type = parseFormat(D.Words[2]);
  for (StringRef Word : drop_begin(D.Words, R.Shape == Kind::Sampler ? 2 : 3))
    parseOption(Word, R);
  R.Layers *= R.isCube() ? 6 : 1;

  std::vector<std::optional<uint64_t>> Values = parseValues(D.Values, R.Type);
  if (!R.isTexture())
    R.Size[0] =
        std::max<size_t>(R.Size[0], divideCeil(Values.size(), R.Type.Lanes));
  R.Bytes.resize(R.levelOffset(R.Levels));
  unsigned Width = R.Type.Bits / 8;
  if (Values.size() * Width > R.Bytes.size())
    fail(D.Words[0] + " has more values than room");
  for (auto [Index, Value] : enumerate(Values))
    R.write(Index * Width, Width, Value.value_or(0));
  return R;
}

static Draw parseDraw(const Directive &D) {
  Draw How;
  unsigned *Numbers[] = {&How.Vertices,      &How.Instances, &How.FirstVertex,
                         &How.FirstInstance, &How.Corners,   &How.Patch,
                         &How.Viewports,     &How.Views,     &How.Samples,
                         &How.Sources};
  for (StringRef Word : D.Words) {
    auto [Name, Value] = Word.split('=');
    *Numbers[parseName(Name, {"vertices", "instances", "first-vertex",
                              "first-instance", "corners", "patch", "viewports",
                              "views", "samples", "sources"})] =
        parseNumber<unsigned>(Value);
  }
  return How;
}

static bool matches(uint64_t Actual, uint64_t Expected, const Format &Type,
                    double Distance) {
  if (Actual == Expected || !Type.isFloat())
    return Actual == Expected;
  double X = decodeFloat(Actual, Type.Bits);
  double Y = decodeFloat(Expected, Type.Bits);
  return std::isnan(Y) ? std::isnan(X) : std::abs(X - Y) < Distance;
}

static std::string describe(uint64_t Value, const Format &Type) {
  if (Type.isFloat())
    return formatv("{0:x} ({1:e6})", Value, decodeFloat(Value, Type.Bits));
  return formatv("{0:x} ({1})", Value, SignExtend64(Value, Type.Bits));
}

/// Reports the first few values that \p D is wrong about, and counts them all.
static unsigned countMismatches(const Directive &D, const Job &J) {
  auto R = find_if(J.Resources, [&](const Resource &R) {
    return !D.Words.empty() && D.Words[0] == R.Name;
  });
  if (R == J.Resources.end() || D.Values.empty())
    fail("EXPECT needs a bound register and values");
  double Distance = D.Words.size() > 1
                        ? parseNumber<double>(D.Words[1].split('=').second)
                        : 0;
  unsigned Width = R->Type.Bits / 8, Count = 0;
  for (auto [Index, Value] : enumerate(parseValues(D.Values, R->Type))) {
    if (Index * Width >= R->Bytes.size())
      fail(D.Words[0] + " is shorter than what is expected of it");
    uint64_t Actual = R->read(Index * Width, Width);
    if (Value && !matches(Actual, *Value, R->Type, Distance) && ++Count <= 16)
      WithColor::error() << formatv("{0}[{1}] is {2}, not {3}\n", D.Words[0],
                                    Index, describe(Actual, R->Type),
                                    describe(*Value, R->Type));
  }
  return Count;
}

static void printOutputs(const Job &J) {
  for (const Resource &R : J.Resources) {
    if (!StringRef("ucod").contains(R.Class))
      continue;
    outs() << R.Class << R.Register << " =";
    for (size_t At = 0; At < R.Bytes.size(); At += R.Type.Bits / 8)
      outs() << formatv(" {0:x}", R.read(At, R.Type.Bits / 8));
    outs() << '\n';
  }
}

int runTool(int Argc, char **Argv, function_ref<void(StringRef, Job &)> Run) {
  if (Argc != 3)
    fail(Twine("usage: ") + Argv[0] + " SHADER JOB");
  auto Read = [](const char *Path) {
    return ExitOnError(Path + std::string(": "))(
        errorOrToExpected(MemoryBuffer::getFileOrSTDIN(Path)));
  };
  std::unique_ptr<MemoryBuffer> Shader = Read(Argv[1]), Text = Read(Argv[2]);

  Job J;
  std::vector<Directive> Expectations;
  for (Directive &D : findDirectives(Text->getBuffer())) {
    if (D.Name == "BIND:")
      J.Resources.push_back(parseResource(D));
    else if (D.Name == "DRAW:")
      J.Drawn = parseDraw(D);
    else if (D.Name == "EXPECT:")
      Expectations.push_back(std::move(D));
    else
      for (auto [Word, Count] : zip(D.Words, J.Groups))
        Count = parseNumber<unsigned>(Word);
  }
  Run(Shader->getBuffer(), J);

  if (Expectations.empty())
    printOutputs(J);
  unsigned Wrong = 0;
  for (const Directive &D : Expectations)
    Wrong += countMismatches(D, J);
  if (Wrong)
    fail(formatv("{0}: {1} values are wrong", Argv[2], Wrong));
  return 0;
}

} // namespace f16::test
