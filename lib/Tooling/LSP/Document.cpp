//===- Document.cpp - An open buffer and its analysis ---------------------===//

#include "Document.h"
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;

namespace f16 {
namespace {

using Clock = std::chrono::system_clock;

/// The files that one reading included, as they were then.
class Includes {
public:
  Includes() = default;
  /// \p Began is when \p Reading was asked for.
  Includes(const Analysis &Reading, Clock::time_point Began)
      : LacksHeader(Reading.LacksHeader) {
    for (const std::string &File : Reading.Dependencies) {
      Stamp &S = Stamps.emplace_back(File);
      // The child may have read it before this change.
      if (S.Modified >= Began && S.Modified <= Clock::now())
        S.Modified = {};
    }
  }

  bool changed() const {
    return !all_of(Stamps, [](const Stamp &S) { return S.isCurrent(); });
  }
  /// A header that was missing may exist by now.
  bool mayHaveChanged() const { return LacksHeader || changed(); }

private:
  std::vector<Stamp> Stamps;
  bool LacksHeader = false;
};

} // namespace

/// Reads the buffer for one side. It has one task at most in the pool.
class Document::Reader {
public:
  Reader(Document &Owner, Side Source)
      : Owner(Owner), Source(std::move(Source)) {}
  ~Reader() { forgetPreamble(); }

  void restart() {
    Result.reset();
    Preamble Start = Preamble::of(Owner.Text);
    if (!Cached || Cached->Text != Start.Text ||
        Cached->EndsAtStartOfLine != Start.EndsAtStartOfLine ||
        InPreamble.changed())
      return compile(std::move(Start));
    // A preamble that is still being compiled goes on to the newest text.
    if (Headers)
      parse();
  }

  /// Whether Result may be out of date. If so, restart() must follow.
  bool dropStaleWork() {
    // What a preamble that failed has included is not known.
    if (!Headers->Compiled || InPreamble.mayHaveChanged())
      forgetPreamble();
    return !Cached || InRest.mayHaveChanged();
  }

  std::optional<Analysis> Result;

private:
  void forgetPreamble() {
    Owner.Pool.cancel(this);
    if (Cached)
      close(Cached->Descriptor);
    Cached.reset();
    Headers.reset();
    InPreamble = {};
  }

  void compile(Preamble Start) {
    forgetPreamble();
    // A file without a name, so that a killed server leaves nothing behind.
    Start.Descriptor = memfd_create("preamble", MFD_CLOEXEC);
    Cached = std::move(Start);
    Owner.Pool.add<Analysis>(
        this, [this] { return compilePreamble(Source, *Cached); },
        [this, Began = Clock::now()](Expected<Analysis> Outcome) {
          // Without a preamble the whole text is parsed, which tells the cause.
          Headers = expectedToOptional(std::move(Outcome)).value_or(Analysis());
          InPreamble = Includes(*Headers, Began);
          parse();
        });
  }

  void parse() {
    Owner.Pool.cancel(this);
    Owner.Pool.add<Analysis>(
        this,
        [this] {
          return analyzeBuffer(Source, Owner.Text,
                               Headers->Compiled ? &*Cached : nullptr);
        },
        [this, Began = Clock::now()](Expected<Analysis> Outcome) {
          if (Outcome)
            Result = std::move(*Outcome);
          else
            Result.emplace().Findings = {makeFailure(
                Source.File, Source.Name, toString(Outcome.takeError()))};
          InRest = Includes(*Result, Began);
          if (Headers->Compiled)
            append_range(Result->Findings, Headers->Findings);
          Owner.finishIfDone();
        });
  }

  Document &Owner;
  Side Source;
  std::optional<Preamble> Cached;
  std::optional<Analysis> Headers; ///< Unset while Cached is being compiled.
  Includes InPreamble, InRest;
};

Document::Document(ProcessPool &Pool, std::string Path, std::string Text,
                   unique_function<void()> OnReady)
    : Pool(Pool), Path(std::move(Path)), Text(std::move(Text)),
      OnReady(std::move(OnReady)) {}

Document::~Document() { Pool.cancel(this); }

void Document::setCommands(std::vector<Entry> Entries, const Project &Home) {
  Pool.cancel(this);
  Known = &Home.Known;
  OwesRefresh = false;
  IsPlanned = false;
  Readers.clear();
  Result.reset();
  Pool.add<Plan>(
      this,
      [Entries = std::move(Entries), Chosen = Home.Chosen] {
        Plan All;
        for (const Entry &Source : Entries) {
          Plan One = planSides(Source, Chosen);
          append_range(All.Sides, One.Sides);
          append_range(All.Errors, One.Errors);
        }
        return All;
      },
      [this](Expected<Plan> P) {
        usePlan(P ? std::move(*P) : Plan{{}, {toString(P.takeError())}});
      });
}

void Document::usePlan(Plan P) {
  IsPlanned = true;
  PlanErrors = std::move(P.Errors);
  for (Side &S : P.Sides)
    Readers.push_back(std::make_unique<Reader>(*this, std::move(S)));
  restart();
}

void Document::setText(std::string NewText) {
  Text = std::move(NewText);
  restart();
}

void Document::refresh() {
  // Only finished work knows which files it has read.
  if (!Result)
    OwesRefresh = true;
  else if (dropStaleWork())
    restart();
}

bool Document::dropStaleWork() {
  return count_if(Readers, [](auto &R) { return R->dropStaleWork(); }) != 0;
}

void Document::restart() {
  Result.reset();
  for (auto &R : Readers)
    R->restart();
  finishIfDone();
}

void Document::finishIfDone() {
  if (!IsPlanned || any_of(Readers, [](auto &R) { return !R->Result; }))
    return;
  if (std::exchange(OwesRefresh, false) && dropStaleWork())
    return restart();
  Result.emplace();
  FindingSet Findings;
  for (const std::string &Cause : PlanErrors)
    Findings.add(makeFailure(Path, "", Cause), /*Rank=*/0);
  for (auto [Rank, R] : enumerate(Readers)) {
    for (Finding &F : R->Result->Findings)
      Findings.add(std::move(F), Rank);
    append_range(Result->Constants, R->Result->Constants);
  }
  Result->Findings = Findings.take();
  Known->removeKnown(Result->Findings);
  OnReady();
}

} // namespace f16
