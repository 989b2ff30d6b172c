//===- Packing.cpp - Which elements share a register ----------------------===//
//
// Stages link by register and column, so each element must land exactly where
// DXC puts it: in the first place that Direct3D's rules allow.
//
//===----------------------------------------------------------------------===//

#include "Signature.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVector.h"

using namespace llvm;

namespace f16::shader::dxil {
namespace {

using Place = Element::Place;

/// Clip and cull distances may lie in this many registers.
constexpr unsigned DistanceRegisters = 2;

/// The neighbours that an array joins a register to.
enum Links : unsigned { ToPrevious = 1, ToNext = 2 };

/// A part of an element, in one register.
struct Tenant {
  Role Is;
  InterpolationMode Mode;
  bool IsNarrow;
  unsigned Column, Lanes, Links;
};

class Registers {
public:
  explicit Registers(unsigned Count) : Rows(Count) {}

  bool fits(const Element &E, Place At) const;
  /// The first place for \p E in the registers from \p First to before \p End.
  std::optional<Place> find(const Element &E, unsigned First = 0,
                            unsigned End = MaxRegisters) const;
  void put(Element &E, Place At);
  /// Puts \p E in the place that find gives, if it gives one.
  bool add(Element &E, unsigned First = 0, unsigned End = MaxRegisters) {
    std::optional<Place> At = find(E, First, End);
    if (At)
      put(E, *At);
    return At.has_value();
  }

private:
  std::vector<SmallVector<Tenant, Columns>> Rows;
};

} // namespace

/// Within a register, this may only rise from left to right.
static unsigned getRank(Role Is) {
  return Is == Role::Arbitrary ? 0 : Is == Role::Generated ? 2 : 1;
}

/// Whether a register that holds \p Is can be in no array but that element's.
static bool fixesLinks(Role Is) {
  return is_contained({Role::System, Role::Generated, Role::TessFactor}, Is);
}

static bool canShare(const Tenant &Left, const Tenant &Right) {
  auto Accepts = [](const Tenant &A, const Tenant &B) {
    return !fixesLinks(A.Is) || !(B.Links & ~A.Links);
  };
  return Left.Column + Left.Lanes <= Right.Column &&
         getRank(Left.Is) <= getRank(Right.Is) && Left.Mode == Right.Mode &&
         Left.IsNarrow == Right.IsNarrow && Accepts(Left, Right) &&
         Accepts(Right, Left);
}

static Tenant getTenant(const Element &E, unsigned Row, unsigned Column) {
  unsigned Joined = (Row ? ToPrevious : 0U) | (Row + 1 < E.Rows ? ToNext : 0U);
  return {E.Is, E.Mode, E.IsNarrow, Column, E.Lanes, Joined};
}

static bool isTessFactorArray(const Element &E) {
  return E.Is == Role::TessFactor && E.Rows > 1;
}

bool Registers::fits(const Element &E, Place At) const {
  return At.Row + E.Rows <= Rows.size() && all_of(seq(E.Rows), [&](unsigned I) {
           Tenant New = getTenant(E, I, At.Column);
           return all_of(Rows[At.Row + I], [&](const Tenant &Old) {
             return canShare(Old, New) || canShare(New, Old);
           });
         });
}

std::optional<Place> Registers::find(const Element &E, unsigned First,
                                     unsigned End) const {
  // These keep to the right, since the user's values must be on their left.
  unsigned Leftmost = isTessFactorArray(E) ? Columns - E.Lanes : 0;
  for (unsigned Row = First; Row + E.Rows <= End; ++Row)
    for (unsigned Column = Leftmost; Column + E.Lanes <= Columns; ++Column)
      if (fits(E, {Row, Column}))
        return Place{Row, Column};
  return std::nullopt;
}

void Registers::put(Element &E, Place At) {
  E.At = At;
  for (unsigned I : seq(E.Rows))
    Rows[At.Row + I].push_back(getTenant(E, I, At.Column));
}

/// Distances get whole registers to themselves, since more may follow.
static const Element *packInOrder(ArrayRef<Element *> Elements) {
  Registers All(MaxRegisters), Distances(DistanceRegisters);
  SmallVector<unsigned, DistanceRegisters> Reserved;
  for (Element *E : Elements) {
    if (!(E->Is == Role::ClipCull ? Distances : All).add(*E))
      return E;
    if (E->Is != Role::ClipCull)
      continue;
    if (unsigned Needed = E->At->Row + E->Rows; Needed > Reserved.size()) {
      Element Room = *E;
      Room.Rows = Needed - Reserved.size();
      Room.Lanes = Columns;
      bool Continues = E->Rows > Room.Rows;
      if (!All.add(Room, Continues ? Reserved.back() + 1 : 0))
        return E;
      append_range(Reserved, seq(Room.At->Row, Room.At->Row + Room.Rows));
    }
    if (E->Rows > 1 && Reserved[0] + 1 != Reserved[1])
      return E;
    E->At->Row = Reserved[E->At->Row];
  }
  return nullptr;
}

/// With an array among them, all distances lie in two neighbouring registers.
static bool addDistanceArrays(Registers &All, ArrayRef<Element *> Distances) {
  for (unsigned Row = 0; Row + DistanceRegisters <= MaxRegisters; ++Row) {
    Registers Trial = All;
    if (all_of(Distances, [&](Element *E) {
          return Trial.add(*E, Row, Row + DistanceRegisters);
        })) {
      All = std::move(Trial);
      return true;
    }
  }
  return false;
}

/// Otherwise they form two runs, each of which moves as one.
static bool addDistances(Registers &All, ArrayRef<Element *> Distances) {
  if (any_of(Distances, [](const Element *E) { return E->Rows > 1; }))
    return addDistanceArrays(All, Distances);
  Registers Apart(DistanceRegisters);
  std::array<SmallVector<Element *, Columns>, DistanceRegisters> Runs;
  for (Element *E : Distances) {
    if (!Apart.add(*E))
      return false;
    Runs[E->At->Row].push_back(E);
  }
  for (ArrayRef<Element *> Run : Runs) {
    if (Run.empty())
      continue;
    Element Whole = *Run.back();
    Whole.Lanes += Whole.At->Column;
    if (!All.add(Whole))
      return false;
    for (Element *E : Run)
      E->At = {Whole.At->Row, Whole.At->Column + E->At->Column};
  }
  return true;
}

/// The elements that are hardest to place go first.
static unsigned getTurn(const Element &E) {
  if (E.Lanes == Columns && (E.Is == Role::Arbitrary || E.Is == Role::System))
    return 0;
  if (isTessFactorArray(E))
    return 1;
  switch (E.Is) {
  case Role::Arbitrary:
    return 2;
  case Role::ClipCull:
    return 4;
  case Role::Generated:
    return 5;
  default:
    return 3;
  }
}

static const Element *packTightly(ArrayRef<Element *> Elements) {
  SmallVector<Element *> Sorted(Elements);
  // The elements lie in one array, so ties keep their order.
  sort(Sorted, [](const Element *A, const Element *B) {
    return std::tuple(getTurn(*A), A->Mode, B->Rows, B->Lanes, A) <
           std::tuple(getTurn(*B), B->Mode, A->Rows, A->Lanes, B);
  });
  Registers All(MaxRegisters);
  for (ArrayRef<Element *> Left = Sorted; !Left.empty();) {
    ArrayRef<Element *> Distances = Left.take_while(
        [](const Element *E) { return E->Is == Role::ClipCull; });
    if (Distances.empty() ? !All.add(*Left.front())
                          : !addDistances(All, Distances))
      return Left.front();
    Left = Left.drop_front(std::max<size_t>(Distances.size(), 1));
  }
  return nullptr;
}

const Element *pack(ArrayRef<Element *> Elements, bool Tightly) {
  return Tightly ? packTightly(Elements) : packInOrder(Elements);
}

} // namespace f16::shader::dxil
