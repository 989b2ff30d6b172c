"""What the code being made may name, and the states in which it will run."""
import re
from dataclasses import dataclass, field

from dice import Dice
from expressions import Expr, State, TypeName
from kinds import ENUM, INT, Dialect, Kind, Shape, Type
from statements import Statement
from values import Value


def mentions(text: str, name: str) -> bool:
    return name in text and bool(re.search(rf"(?<![\w.]){name}\b", text))


def random_shape(dice: Dice) -> Shape:
    if dice.chance(0.25):
        return dice.pick([(2, 2), (2, 2), (2, 3), (3, 2), (3, 3), (1, 1), (1, 3), (2, 1), (2, 4)])
    return dice.pick([(), (), (), (1,), (2,), (2,), (3,), (3,), (4,)])


@dataclass
class Scope:
    dice: Dice
    dialect: Dialect
    # Ends each global name, and sets it apart from those of the program's other cases.
    tag: str
    # One for each instantiation. A statement that is accepted has been run in all of them.
    states: list[State] = field(default_factory=lambda: [State()])
    readable: list[str] = field(default_factory=list)
    writable: list[str] = field(default_factory=list)
    # The length of each array.
    arrays: dict[str, int] = field(default_factory=dict)
    template_types: list[TypeName] = field(default_factory=list)
    # Whether only what makes an integral constant expression may be used. DXC refuses vectors and
    # matrices there.
    integral: bool = False
    has_floats: bool = True
    # Expressions that a context offers beside its variables.
    extras: list[Expr] = field(default_factory=list)
    # Global definitions by name. Those that the finished code does not mention are left out.
    helpers: dict[str, str] = field(default_factory=dict)
    names_made: int = 0

    def __post_init__(self) -> None:
        # Most types come from a few kinds and one shape, so that operands tend to fit.
        self.usual_kinds = [self.dice.pick(self.dialect.kinds) for _ in range(3)]
        self.usual_shape = random_shape(self.dice)

    def fresh(self, stem: str) -> str:
        self.names_made += 1
        return f"{stem}{self.names_made}_{self.tag}"

    def kind(self) -> Kind:
        kinds = self.usual_kinds if self.dice.chance(0.7) else self.dialect.kinds
        return self.dice.pick([k for k in kinds if self.has_floats or not k.floating] or [INT])

    def shape(self) -> Shape:
        if self.integral:
            return ()
        return self.dice.pick([self.usual_shape] * 5 + [(), (), random_shape(self.dice)])

    def type(self) -> Type:
        return Type(ENUM) if self.dice.chance(0.03) else Type(self.kind(), self.shape())

    def spell(self, of: Type) -> TypeName:
        name, extents = of.kind.name, list(map(str, of.shape))
        if extents and self.dice.chance(0.1):
            template = ("vector", "matrix")[len(extents) - 1]
            return TypeName(f"{template}<{', '.join([name] + extents)}>", of)
        name += "x".join(extents)
        if self.dice.chance(0.05):
            alias = self.fresh("Alias")
            self.helpers[alias] = f"typedef {name} {alias};\n"
            return TypeName(alias, of)
        return TypeName(name, of)

    def type_name(self) -> TypeName:
        if self.template_types and self.dice.chance(0.5):
            return self.dice.pick(self.template_types)
        return self.spell(self.type())

    def values(self, expr: Expr) -> list[Value]:
        return [expr.evaluate(state.copy()) for state in self.states]

    def type_of(self, expr: Expr) -> Type:
        """In the first instantiation."""
        return expr.evaluate(self.states[0].copy()).type

    def checked(self, expr: Expr) -> Expr:
        self.values(expr)
        return expr

    def accept(self, statement: Statement) -> Statement:
        states = [state.copy() for state in self.states]
        for state in states:
            statement.execute(state)
        self.states = states
        return statement
