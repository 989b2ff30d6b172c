"""Cases whose code stands in a template that is instantiated more than once."""
from dataclasses import dataclass

from case import Case, add_locals, function_body, used
from expressions import Expr, TypeName, constant
from harness import initial
from kinds import INT, Type, require
from runtime_contexts import call_method
from scope import Scope
from statements import indent
from values import Value

HEAD = "template <typename R, int N, typename T>\n"


@dataclass
class Template:
    body: str
    # The type of each variable that the body uses. The others are by instantiation.
    types: dict[str, str]
    initialisers: list[dict[str, Expr]]
    returned: list[Value]


def make_template(scope: Scope) -> Template:
    dice, fixed = scope.dice, add_locals(scope)
    names, shape = list(fixed), scope.usual_shape
    # T is either the kind alone or the whole type, and then its shape may vary too.
    is_kind = bool(shape) and dice.chance(0.4)
    varies = not is_kind and dice.chance(0.3)
    whole = "T"
    if is_kind:
        whole = f"{('vector', 'matrix')[len(shape) - 1]}<T, {', '.join(map(str, shape))}>"
    dependent = {names[0]: whole, names[2]: dice.pick(["T", whole])}
    scope.template_types = [TypeName("T"), TypeName(whole)]
    scope.states = [scope.states[0].copy() for _ in range(dice.pick([2, 2, 3]))]
    scope.readable.append("N")
    initialisers = []
    for n, state in enumerate(scope.states):
        kind = scope.kind()
        state.types = {"T": Type(kind), whole: Type(kind, scope.shape() if varies else shape)}
        own = {name: initial(dice, state.types[of], False) for name, of in dependent.items()}
        state.values |= {name: expr.evaluate(state) for name, expr in own.items()}
        state.values["N"] = Value(Type(INT), (n + 1,))
        state.constants.add("N")
        initialisers.append(fixed | own)
    body, returned = function_body(scope)
    types = {name: dependent.get(name) or scope.spell(scope.type_of(expr)).text
             for name, expr in used(fixed, body).items()}
    return Template(body, types, [used(each, body) for each in initialisers], returned)


def function_template(scope: Scope) -> Case:
    case, name, template = Case(), scope.fresh("f"), make_template(scope)
    parameters = ", ".join(
        f"{'inout ' * (p in scope.writable)}{of} {p}" for p, of in template.types.items())
    case.definitions = f"{HEAD}R {name}({parameters}) {template.body}\n"
    for n, (state, value) in enumerate(zip(scope.states, template.returned), 1):
        arguments = dict(template.initialisers[n - 1])
        written = [p for p in arguments if p in scope.writable]
        for p in written:
            case.declare(scope.spell(state.values[p].type), f"{p}{n}", arguments[p].text)
            arguments[p] = constant(f"{p}{n}", state.values[p])
        is_deduced = "T" in template.types.values() and scope.dice.chance(0.5)
        explicit = f"{value.type}, {n}" + ("" if is_deduced else f", {state.types['T']}")
        call = f"{name}<{explicit}>({', '.join(a.text for a in arguments.values())})"
        case.declare(scope.spell(value.type), f"r{n}", call)
        case.observe(f"r{n}", value)
        for p in written:
            case.observe(f"{p}{n}", state.values[p])
    return case


def class_template(scope: Scope) -> Case:
    case, name, template = Case(), scope.fresh("Box"), make_template(scope)
    require(template.types)
    fields = "".join(f"{of} {member};\n" for member, of in template.types.items())
    case.definitions = f"{HEAD}struct {name} {{\n{indent(f'{fields}R run() {template.body}')}}};\n"
    for n, (state, value) in enumerate(zip(scope.states, template.returned), 1):
        call_method(scope, case, f"{name}<{value.type}, {n}, {state.types['T']}>", f"s{n}",
                    template.initialisers[n - 1], ".run()", value, state)
    return case
