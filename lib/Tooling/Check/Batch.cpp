//===- Batch.cpp - Reading every side of every entry ----------------------===//

#include "Batch.h"
#include "../Analysis/Analysis.h"
#include "../ProcessPool.h"
#include "Progress.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FileSystem.h"
#include <malloc.h>

using namespace llvm;

namespace f16 {
namespace {

constexpr int RedrawMilliseconds = 500;
/// A fork takes longer the larger the database is, so entries share one.
constexpr size_t MostPlanners = 200;

Plan planItem(const Selection::Item &Item) {
  Plan P = planSides(Item.Source, *Item.Chosen);
  // The input of a link, say, need not have been built.
  if (std::error_code Code =
          sys::fs::access(Item.Source.File, sys::fs::AccessMode::Exist);
      Code && !P.isSkipped())
    return Plan{{}, {"cannot read it: " + Code.message()}};
  return P;
}

class Batch {
public:
  Batch(ArrayRef<Selection::Item> Items, unsigned Jobs, bool Colors)
      : Items(Items), Pool(Jobs), Colors(Colors) {}

  BatchResult run() {
    planAll(0, Items.size(), divideCeil(Items.size(), MostPlanners));
    Progress Meter(Items.size());
    while (true) {
      Meter.update(Finished, Findings.size(),
                   Left.empty() ? StringRef() : fileOf(Left.begin()->first));
      if (Pool.isIdle())
        break;
      Pool.wait(/*Input=*/-1, RedrawMilliseconds);
    }
    Result.Findings = Findings.take();
    return std::move(Result);
  }

private:
  const std::string &fileOf(size_t Index) const {
    return Items[Index].Source.File;
  }

  /// The pool starts the newest task first: an entry's sides, once they are
  /// planned, go ahead of the later entries.
  void planAll(size_t Begin, size_t End, size_t Together) {
    while (End > Begin) {
      const size_t From = End - std::min(Together, End - Begin);
      plan(From, End);
      End = From;
    }
  }

  void plan(size_t Begin, size_t End) {
    Pool.add<std::vector<Plan>>(
        this,
        [Some = Items.slice(Begin, End - Begin)] {
          std::vector<Plan> Plans;
          transform(Some, std::back_inserter(Plans), planItem);
          return Plans;
        },
        [this, Begin, End](Expected<std::vector<Plan>> Plans) {
          if (Plans) {
            for (size_t Index : reverse(seq(Begin, End)))
              start(Index, (*Plans)[Index - Begin]);
            return;
          }
          const std::string Cause = toString(Plans.takeError());
          // Alone, only the entry that is to blame crashes again.
          if (End - Begin > 1)
            planAll(Begin, End, 1);
          else
            start(Begin, {{}, {Cause}});
        });
  }

  void start(size_t Index, const Plan &P) {
    (P.isSkipped() ? Result.Skipped : Result.Checked).insert(fileOf(Index));
    for (const std::string &Cause : P.Errors)
      Findings.add(makeFailure(fileOf(Index), "", Cause), Index);
    if (P.Sides.empty())
      ++Finished;
    else
      Left[Index] = P.Sides.size();
    for (size_t Number : seq(P.Sides.size()))
      read(P.Sides[Number], Index, uint64_t(Index) << 16 | Number);
  }

  void read(const Side &S, size_t Index, uint64_t Rank) {
    Pool.add<Analysis>(
        this, [this, S] { return analyzeFile(S, Colors); },
        [this, Name = S.Name, Index, Rank](Expected<Analysis> Outcome) {
          const std::string &File = fileOf(Index);
          if (!Outcome) {
            Findings.add(makeFailure(File, Name, toString(Outcome.takeError())),
                         Rank);
          } else {
            for (Finding &F : Outcome->Findings)
              Findings.add(std::move(F), Rank);
            if (Outcome->HidesErrors)
              Result.Unparsed.insert(File);
          }
          if (--Left[Index] == 0) {
            Left.erase(Index);
            ++Finished;
          }
        });
  }

  ArrayRef<Selection::Item> Items;
  ProcessPool Pool;
  bool Colors;
  size_t Finished = 0;
  /// How many sides each entry that is being read still waits for.
  std::map<size_t, size_t> Left;
  FindingSet Findings;
  BatchResult Result;
};

} // namespace

BatchResult readAll(ArrayRef<Selection::Item> Items, unsigned Jobs,
                    bool Colors) {
  // Each fork copies page tables, also for what loading the database freed.
  malloc_trim(0);
  return Batch(Items, Jobs, Colors).run();
}

} // namespace f16
