//===- Progress.cpp - Showing how far check has come ----------------------===//

#include "Progress.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace f16 {
namespace {

constexpr StringLiteral ClearLine = "\r\x1b[K";
// A line that wrapped could not be redrawn, so the terminal is told to cut it.
constexpr StringLiteral StopWrapping = "\x1b[?7l", Wrap = "\x1b[?7h";

} // namespace

Progress::Progress(size_t Total)
    : Total(Total),
      IsOn(errs().is_displayed() && sys::Process::GetEnv("TERM") != "dumb") {}

Progress::~Progress() {
  if (!Shown.empty())
    errs() << ClearLine;
}

void Progress::update(size_t Finished, size_t Found, StringRef Current) {
  if (!IsOn)
    return;
  auto Seconds = std::chrono::duration_cast<std::chrono::seconds>(
                     std::chrono::steady_clock::now() - Start)
                     .count();
  std::string Line =
      formatv("[{0}/{1}] {2} found in {3}:{4,0+2}  {5}", Finished, Total, Found,
              Seconds / 60, Seconds % 60, sys::path::filename(Current));
  if (Line != Shown)
    errs() << (ClearLine + StopWrapping + Line + Wrap).str();
  Shown = std::move(Line);
}

} // namespace f16
