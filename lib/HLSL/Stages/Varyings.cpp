//===- Varyings.cpp - Flattening a value by its semantics -----------------===//
//
// The outermost semantic wins, and counts up through the rows inside it:
//
//   struct S { float4 a : X; float2x3 b; };   S s : A1   ->   a: A1, b: A2 to
//   A4
//
//===----------------------------------------------------------------------===//

#include "Varyings.h"
#include "Sema/Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/Lexer.h"

using namespace clang;
using namespace f16::shader;

namespace f16::hlsl {
namespace {

/// No signature has room for more.
constexpr unsigned MaxRows = 1024;

/// What a field takes over from the declarations around it.
struct Inherited {
  const DeclaratorDecl *Declaration = nullptr;
  /// The name of the semantic, and where its next index is kept.
  StringRef Semantic;
  bool IndexIsWritten = false;
  unsigned *NextIndex = nullptr, *NextLocation = nullptr;
  Interpolation Mode;
  std::optional<unsigned> VulkanIndex;
  StringRef BuiltIn;
  /// The fields that lead here, and the arrays that lie on the way.
  SmallVector<const void *, 4> Path;
  SmallVector<unsigned, 2> Extents;
};

Interpolation readMode(const Decl &D, Interpolation Outer) {
  Interpolation Own{!!findMark(D, "linear"), !!findMark(D, "nointerpolation"),
                    !!findMark(D, "noperspective"), !!findMark(D, "centroid"),
                    !!findMark(D, "sample")};
  return Own.Linear || Own.Flat || Own.NoPerspective || Own.Centroid ||
                 Own.Sample
             ? Own
             : Outer;
}

/// The attribute itself does not tell TEXCOORD from TEXCOORD0.
bool endsInDigit(const Attr &Semantic, const ASTContext &Ctx) {
  const SourceManager &SM = Ctx.getSourceManager();
  SmallString<32> Buffer;
  StringRef Word = Lexer::getSpelling(SM.getSpellingLoc(Semantic.getLocation()),
                                      Buffer, SM, Ctx.getLangOpts());
  return !Word.empty() && llvm::isDigit(Word.back());
}

bool isThreadId(SystemValue Value) {
  return getRole(Value, Port::ComputeIn) != Role::Invalid;
}

class Flattener {
public:
  Flattener(Signature &To, ASTContext &Ctx, Port At, unsigned Stream)
      : To(To), Ctx(Ctx), At(At), Stream(Stream) {}

  void visit(const DeclaratorDecl &D, QualType T, unsigned Offset,
             Inherited From) {
    unsigned Index = 0, Place = 0;
    From.Declaration = &D;
    From.Path.push_back(&D);
    From.Mode = readMode(D, From.Mode);
    if (const auto *Semantic = D.getAttr<HLSLParsedSemanticAttr>();
        Semantic && !From.NextIndex) {
      From.Semantic = Semantic->getSemanticName();
      From.IndexIsWritten = endsInDigit(*Semantic, Ctx);
      // Each element of an array around it goes on where the last one stopped.
      auto Known = NextIndices.find(From.Path);
      Index = Known == NextIndices.end() ? Semantic->getSemanticIndex()
                                         : Known->second;
      From.NextIndex = &Index;
    }
    if (To.Vulkan) {
      if (std::optional<unsigned> Given = getMarkNumber(D, "vk::location");
          Given && !From.NextLocation) {
        Place = *Given;
        From.NextLocation = &Place;
      }
      if (std::optional<unsigned> Given = getMarkNumber(D, "vk::index"))
        From.VulkanIndex = Given;
      if (findMark(D, "vk::builtin"))
        From.BuiltIn = getMarkText(D, "vk::builtin");
    }
    visitType(T, Offset, From);
    if (From.NextIndex == &Index)
      NextIndices[From.Path] = Index;
  }

  std::vector<Transfer> finish(bool MayShare) {
    SmallVector<unsigned> Numbers;
    for (auto [V, Owner] : llvm::zip(Made, Owners))
      Numbers.push_back(Failed || !check(V, *Owner) || isThreadId(V.Value)
                            ? 0
                            : enter(std::move(V), *Owner, MayShare));
    for (Transfer &Row : Rows)
      Row.Varying = Numbers[Row.Varying];
    return std::move(Rows);
  }

private:
  bool fail(const Decl &D, const Twine &Message) {
    if (!std::exchange(Failed, true))
      refuse(D, Message);
    return false;
  }

  void visitType(QualType T, unsigned Offset, const Inherited &From) {
    const DeclaratorDecl &D = *From.Declaration;
    if (Failed)
      return;
    if (Rows.size() > MaxRows) {
      fail(D, "'" + D.getName() + "' is too large to pass between stages");
    } else if (const ConstantArrayType *Array = Ctx.getAsConstantArrayType(T)) {
      visitArray(*Array, Offset, From);
    } else if (T->isIncompleteType() || getResourceType(T) ||
               !(T->isRecordType() || T->isVectorType() || T->isScalarType())) {
      fail(D, "'" + D.getName() + "' cannot be passed between stages");
    } else if (T->isRecordType() && !getMatrixShape(T)) {
      for (const Subobject &Sub : getSubobjects(*T->getAsCXXRecordDecl()))
        if (!Sub.Field)
          visitType(Sub.Type, Offset + Sub.Offset, From);
        else if (Sub.Field->isBitField())
          fail(*Sub.Field, "a bit-field cannot be passed between stages");
        else
          visit(*Sub.Field, Sub.Type, Offset + Sub.Offset, From);
    } else {
      visitLeaf(T, Offset, From);
    }
  }

  void visitArray(const ConstantArrayType &Array, unsigned Offset,
                  Inherited From) {
    QualType Element = Array.getElementType();
    QualType Innermost = Ctx.getBaseElementType(Element);
    // Vulkan numbers locations element by element, and DXIL field by field.
    bool Apart =
        To.Vulkan && Innermost->isRecordType() && !getMatrixShape(Innermost);
    if (!Apart)
      From.Extents.push_back(Array.getZExtSize());
    for (uint64_t I = 0; I != Array.getZExtSize() && !Failed; ++I) {
      if (Apart)
        ByPath.clear();
      visitType(Element,
                Offset + I * Ctx.getTypeSizeInChars(Element).getQuantity(),
                From);
    }
  }

  void begin(const DataType &Leaf, const Inherited &From) {
    const DeclaratorDecl &D = *From.Declaration;
    Varying &V = Made.emplace_back();
    Owners.push_back(&D);
    V.Name = D.getName();
    V.Where = getLocation(D);
    V.At = At;
    V.Semantic = From.Semantic;
    V.IndexIsWritten = From.IndexIsWritten;
    V.Mode = From.Mode;
    V.Stream = Stream;
    V.VulkanIndex = From.VulkanIndex;
    V.VulkanBuiltIn = From.BuiltIn;
    if (From.NextLocation)
      V.VulkanLocation = *From.NextLocation;
    V.Type = Leaf;
    for (unsigned Extent : llvm::reverse(From.Extents)) {
      DataType Array;
      Array.Kind = DataType::Array;
      Array.Count = Extent;
      Array.SizeInIR = Extent * V.Type.SizeInIR;
      Array.Members.push_back(std::move(V.Type));
      V.Type = std::move(Array);
    }
    if (std::optional<SystemValue> Value = findSystemValue(V.Semantic))
      V.Value = *Value;
    else
      fail(D, "'" + V.Semantic + "' is not a system value");
  }

  void visitLeaf(QualType T, unsigned Offset, const Inherited &From) {
    DataType Leaf = To.Types.describe(T, From.Declaration->getLocation());
    auto [Known, IsNew] = ByPath.try_emplace(From.Path, Made.size());
    if (IsNew)
      begin(Leaf, From);
    Varying &V = Made[Known->second];

    bool ByColumns =
        Leaf.Kind == DataType::Matrix && !To.Vulkan && !Leaf.RowMajor;
    unsigned Lane = Ctx.getTypeSizeInChars(getLaneType(T)).getQuantity(),
             Line = Leaf.SizeInIR / Leaf.Rows;
    V.Lanes = ByColumns ? Leaf.Rows : Leaf.Count;
    for (unsigned I : llvm::seq(ByColumns ? Leaf.Count : Leaf.Rows)) {
      Rows.push_back({Known->second, V.countRows(),
                      Offset + I * (ByColumns ? Lane : Line),
                      ByColumns ? Line : Lane, V.Lanes, Leaf.Element,
                      isThreadId(V.Value) ? V.Value : SystemValue::None});
      V.Indices.push_back(From.NextIndex ? (*From.NextIndex)++ : 0);
      // A location holds 16 bytes.
      if (From.NextLocation)
        *From.NextLocation += llvm::divideCeil(Lane * V.Lanes, 16);
    }
  }

  bool check(const Varying &V, const Decl &Owner) {
    if (!V.VulkanBuiltIn.empty())
      return true;
    if (V.Semantic.empty())
      return fail(Owner, "'" + V.Name + "' needs a semantic");
    Role Is = getRole(V.Value, At);
    if (Is == Role::Invalid)
      return fail(Owner, "a " + getName(To.Entry.Kind) + " shader has no " +
                             (isOutput(At) ? "output '" : "input '") +
                             V.Semantic + "'");

    using llvm::dxil::ElementType;
    ElementType Element = V.getLeafType().Element;
    bool Wide = llvm::is_contained(
        {ElementType::I64, ElementType::U64, ElementType::F64}, Element);
    if (Wide && (!To.Vulkan || Is != Role::Arbitrary))
      return fail(Owner, "'" + V.Semantic + "' cannot have 64 bits");
    if (Is == Role::Arbitrary)
      return true;

    const SystemValueInfo &Info = getInfo(V.Value);
    const llvm::Triple &Target = Ctx.getTargetInfo().getTriple();
    if (!To.Vulkan && Target.getOSVersion() < VersionTuple(6, Info.Minor))
      return fail(Owner, "'" + V.Semantic + "' needs shader model 6." +
                             Twine(Info.Minor));
    if (Is == Role::Target && V.Indices.back() > 7)
      return fail(Owner, "the last target is 'SV_Target7'");
    bool Floating = !llvm::is_contained({ElementType::I1, ElementType::I16,
                                         ElementType::U16, ElementType::I32,
                                         ElementType::U32},
                                        Element);
    bool MayHaveRows = llvm::is_contained(
        {Role::Target, Role::TessFactor, Role::ClipCull}, Is);
    // Vulkan keeps the factors in an array, however they are written.
    unsigned Most = Is == Role::TessFactor && To.Vulkan ? 4 : Info.Lanes;
    if ((Info.Lane != SystemValueInfo::Any &&
         Floating != (Info.Lane == SystemValueInfo::Float)) ||
        V.Lanes > Most || (V.countRows() > 1 && !MayHaveRows))
      return fail(
          Owner,
          "'" + V.Semantic + "' needs " +
              (Most > 1 ? "up to " + Twine(Most) : Twine("one")) +
              (Info.Lane == SystemValueInfo::Float ? " float" : " integer") +
              (Most > 1 ? "s" : ""));
    return true;
  }

  /// In Vulkan an array or a matrix takes only the index that it is given.
  bool overlap(const Varying &A, const Varying &B) const {
    if (To.Vulkan)
      return A.Indices.front() == B.Indices.front();
    return llvm::any_of(A.Indices, [&](unsigned Index) {
      return llvm::is_contained(B.Indices, Index);
    });
  }

  /// Returns the index of \p V among all varyings.
  unsigned enter(Varying V, const Decl &Owner, bool MayShare) {
    for (unsigned Index : To.Entry.Varyings) {
      const Varying &Other = To.Varyings[Index];
      if (Other.At != At || Other.Stream != Stream ||
          Other.VulkanBuiltIn != V.VulkanBuiltIn ||
          !StringRef(Other.Semantic).equals_insensitive(V.Semantic) ||
          !overlap(V, Other))
        continue;
      bool Same = Other.Indices == V.Indices && Other.Lanes == V.Lanes &&
                  Other.getLeafType().Element == V.getLeafType().Element;
      if (Same && (MayShare || getRole(V.Value, At) == Role::Outside ||
                   (!V.VulkanBuiltIn.empty() && !isOutput(At))))
        return Index;
      // Vulkan goes by locations, which may tell the two apart.
      if (!V.VulkanLocation || !Other.VulkanLocation)
        fail(Owner, "the semantic '" + V.Semantic + Twine(V.Indices.front()) +
                        "' overlaps that of '" + Other.Name + "'");
    }
    To.Entry.Varyings.push_back(To.Varyings.size());
    To.Varyings.push_back(std::move(V));
    return To.Entry.Varyings.back();
  }

  Signature &To;
  ASTContext &Ctx;
  Port At;
  unsigned Stream;
  bool Failed = false;

  std::vector<Varying> Made;
  SmallVector<const Decl *> Owners;
  std::vector<Transfer> Rows;
  std::map<SmallVector<const void *, 4>, unsigned> ByPath, NextIndices;
};

} // namespace

std::vector<Transfer> addVaryings(Signature &To, const DeclaratorDecl &Owner,
                                  QualType T, Port At, unsigned Stream,
                                  bool MayShare) {
  Flattener Walk(To, Owner.getASTContext(), At, Stream);
  Walk.visit(Owner, T, 0, {});
  return Walk.finish(MayShare);
}

} // namespace f16::hlsl
