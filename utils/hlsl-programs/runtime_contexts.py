"""Cases whose code runs in a block, a function or a method."""
from dataclasses import replace

import expressions as e
import random_expressions
import statements as s
from case import Case, add_locals, final_expression, function_body, leading_statements, used
from dice import retry
from expressions import Expr, State, TypeName
from kinds import BOOL, ENUM, INT, Type, count, passes_back, require
from scope import Scope, mentions
from statements import Statement
from values import Value, convert


def finish_block(scope: Scope, variables: dict[str, Expr], first: list[Statement]) -> Case:
    code = s.sequence(first + leading_statements(scope)).text
    expr, (value,) = final_expression(scope)
    case, variables = Case(), used(variables, f"{code} {expr.text}")
    for name, initialiser in variables.items():
        case.declare(scope.spell(scope.type_of(initialiser)), name, initialiser.text)
    if code:
        case.run(code)
    case.declare(scope.spell(value.type), "r", expr.within(e.ASSIGNMENT))
    case.observe("r", value)
    for name in scope.writable:
        if name in variables or not name.isidentifier():
            case.observe(name, scope.states[0].values[name])
    return case


def block(scope: Scope) -> Case:
    variables = add_locals(scope)
    counter, function = scope.fresh("calls"), scope.fresh("next")
    scope.helpers[function] = f"static int {counter} = 0;\n"
    scope.helpers[function] += f"int {function}() {{ return {counter}++; }}\n"
    scope.states[0].values[counter] = Value(Type(INT), (0,))
    step = e.increment("+", e.variable(counter), postfix=True)
    scope.extras.append(replace(step, text=function + "()"))
    case = finish_block(scope, variables, [])
    if mentions(case.body, function):
        case.observe(counter, scope.states[0].values[counter])
    return case


def initialiser_list(scope: Scope) -> Case:
    """An array, a struct, a vector or a matrix is initialised from a list, and then used."""
    dice, variables = scope.dice, add_locals(scope)
    of = scope.spell(Type(scope.kind(), scope.shape()))
    lanes = count(of.resolve(scope.states[0]).shape)
    form, length = dice.pick(["array", "array", "struct", "plain"]), 2 + (lanes < 3)
    if form == "array":
        parts = {f"list[{n}]": of for n in range(length)}
        declarator = f"{of.text} list[{dice.pick([str(length), ''])}]"
    elif form == "struct":
        name, other = scope.fresh("Pair"), scope.spell(Type(scope.kind(), dice.pick([(), (2,)])))
        scope.helpers[name] = f"struct {name} {{ {of.text} first; {other.text} second; }};\n"
        parts, declarator = {"list.first": of, "list.second": other}, f"{name} list"
    else:
        parts, declarator = {"list": of}, f"{of.text} list"
    total = sum(count(part.resolve(scope.states[0]).shape) for part in parts.values())
    declared = retry(10, lambda: scope.accept(s.list_declaration(
        declarator, parts, random_expressions.pieces(scope, 2, total),
        slice(dice.below(3), dice.below(4)))))
    scope.readable += parts
    scope.writable += parts
    if form == "array":
        scope.arrays["list"] = length
    case = finish_block(scope, variables, [declared])
    if form == "plain":
        case.observe("list", scope.states[0].values["list"])
    return case


def function(scope: Scope) -> Case:
    """Arguments are converted on the way in and on the way out."""
    dice, arguments = scope.dice, add_locals(scope)
    given = scope.states[0].copy()
    for name, value in given.values.items():
        of = Type(scope.kind(), value.shape)
        fits = name not in scope.writable or passes_back(value.type, of)
        if fits and value.kind is not ENUM and dice.chance(0.5):
            scope.states[0].values[name] = convert(value, of)
    types = {name: scope.spell(value.type) for name, value in scope.states[0].values.items()}
    directions = {name: dice.pick(["inout ", "inout ", "out ", "in "]) for name in scope.writable}

    outputs = [name for name, direction in directions.items() if direction == "out "]
    readable, writable = scope.readable, scope.writable
    scope.readable, scope.writable = [name for name in readable if name not in outputs], []
    first = [retry(10, lambda: scope.accept(s.discard(e.assignment(
        "", e.variable(name), random_expressions.expression(scope, 1))))) for name in outputs]
    scope.readable, scope.writable = readable, writable
    body, (value,) = function_body(scope, first)

    case, name, arguments = Case(), scope.fresh("f"), used(arguments, body)
    parameters = ", ".join(f"{directions.get(p, '')}{types[p].text} {p}" for p in arguments)
    case.definitions = f"{scope.spell(value.type).text} {name}({parameters}) {body}\n"
    for p, initialiser in arguments.items():
        case.declare(scope.spell(given.values[p].type), p, initialiser.text)
    case.declare(scope.spell(value.type), "r", f"{name}({', '.join(arguments)})")
    case.observe("r", value)
    for p in arguments:
        if p in directions:
            last = (given if directions[p] == "in " else scope.states[0]).values[p]
            case.observe(p, convert(last, given.values[p].type))
    return case


def call_method(scope: Scope, case: Case, of: str, name: str, members: dict[str, Expr],
                method: str, value: Value, state: State) -> None:
    """Makes an object called `name`, and observes what its method returns and writes."""
    case.declare(TypeName(of), name, "{" + e.listed(list(members.values())) + "}")
    case.declare(scope.spell(value.type), "r" + name, name + method)
    case.observe("r" + name, value)
    # DXC's SPIR-V often reads a method's bool member as an integer, and is then invalid.
    case.dxil_only |= any(state.values[member].kind is BOOL for member in members)
    for member in members:
        if member in scope.writable:
            case.observe(f"{name}.{member}", state.values[member])


def method(scope: Scope) -> Case:
    members = add_locals(scope)
    body, (value,) = function_body(scope)
    case, name, members = Case(), scope.fresh("Object"), used(members, body)
    require(members)
    fields = "".join(f"{scope.spell(scope.type_of(v)).text} {m};\n" for m, v in members.items())
    is_operator = scope.dialect.version >= 2021 and scope.dice.chance(0.3)
    declarator, call = ("operator+(int unused)", " + 1") if is_operator else ("run()", ".run()")
    code = f"{scope.spell(value.type).text} {declarator} {body}"
    if scope.dice.chance(0.3):
        case.definitions = f"struct Base{name} {{\n{s.indent(fields)}}};\n"
        case.definitions += f"struct {name} : Base{name} {{\n{s.indent(code)}}};\n"
    else:
        case.definitions = f"struct {name} {{\n{s.indent(fields + code)}}};\n"
    call_method(scope, case, name, "s", members, call, value, scope.states[0])
    return case
