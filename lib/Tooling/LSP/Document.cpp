//===- Document.cpp - An open buffer and its analysis ---------------------===//

#include "Document.h"
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;

namespace f16 {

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
        headersChanged())
      return compile(std::move(Start));
    // A preamble that is still being compiled goes on to the newest text.
    if (Headers)
      parse();
  }

  void refresh() {
    // One that failed may have lacked a header that now exists.
    if (Headers && !Headers->Compiled)
      forgetPreamble();
  }

  bool isStale() const { return !Cached || headersChanged(); }

  std::optional<Analysis> Result;

private:
  bool headersChanged() const {
    return !all_of(Stamps, [](const Stamp &S) { return S.isCurrent(); });
  }

  void forgetPreamble() {
    Owner.Pool.cancel(this);
    if (Cached)
      close(Cached->Descriptor);
    Cached.reset();
    Headers.reset();
    Stamps.clear();
  }

  void compile(Preamble Start) {
    forgetPreamble();
    // A file without a name, so that a killed server leaves nothing behind.
    Start.Descriptor = memfd_create("preamble", MFD_CLOEXEC);
    Cached = std::move(Start);
    Owner.Pool.add<Analysis>(
        this, [this] { return compilePreamble(Source, *Cached); },
        [this,
         Began = std::chrono::system_clock::now()](Expected<Analysis> Outcome) {
          // Without a preamble the whole text is parsed, which tells the cause.
          Headers = expectedToOptional(std::move(Outcome)).value_or(Analysis());
          for (std::string &File : Headers->Dependencies) {
            Stamp &S = Stamps.emplace_back(std::move(File));
            // The child may have read it before this change.
            if (S.Modified >= Began &&
                S.Modified <= std::chrono::system_clock::now())
              S.Modified = {};
          }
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
        [this](Expected<Analysis> Outcome) {
          if (Outcome)
            Result = std::move(*Outcome);
          else
            Result.emplace().Findings = {makeFailure(
                Source.File, Source.Name, toString(Outcome.takeError()))};
          if (Headers->Compiled)
            append_range(Result->Findings, Headers->Findings);
          Owner.finishIfDone();
        });
  }

  Document &Owner;
  Side Source;
  std::optional<Preamble> Cached;
  std::optional<Analysis> Headers; ///< Unset while Cached is being compiled.
  std::vector<Stamp> Stamps;       ///< Of the files that Cached includes.
};

Document::Document(ProcessPool &Pool, std::string Path, std::string Text,
                   unique_function<void()> OnReady)
    : Pool(Pool), Path(std::move(Path)), Text(std::move(Text)),
      OnReady(std::move(OnReady)) {}

Document::~Document() { Pool.cancel(this); }

void Document::setCommands(std::vector<Entry> Entries) {
  Pool.cancel(this);
  IsPlanned = false;
  Readers.clear();
  Result.reset();
  Pool.add<Plan>(
      this,
      [Entries = std::move(Entries)] {
        Plan All;
        for (const Entry &Source : Entries) {
          Plan One = planSides(Source);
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
  for (auto &R : Readers)
    R->refresh();
  if (any_of(Readers, [](auto &R) { return R->isStale(); }))
    restart();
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
  OnReady();
}

} // namespace f16
