"""Compiles expressions, a subset of Python's syntax, to closures. No source is ever passed to `eval`.

The language has no loops, assignments or imports. An expression can access only the tables, variables and functions of
its `Scope`. Arithmetic on a missing value is missing, and an ordering comparison (<, <=, >, >=) with one is false.
"""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache, reduce
from typing import Any

import numpy as np

from ....router.documents import suggest
from ...records.store import RecordTransaction
from .frame import Column, ExpressionError, Frame
from .functions import (
    AGGREGATES,
    FUNCTIONS,
    ensure_text,
    is_missing,
    is_text,
    select_where,
    to_bool,
    to_text,
    vectorize_function,
)

MAX_SOURCE_LENGTH = 2000
MAX_CACHED_CALLS = 32
_ARITHMETIC_OPERATORS = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Mod: np.mod,
}
_COMPARISON_OPERATORS = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
# BossAgents writes its conditions with JavaScript operators.
_JAVASCRIPT_OPERATORS = {" && ": " and ", " || ": " or ", " === ": " == "}
_CONSTANTS = {"true": True, "false": False, "null": np.nan}
Evaluator = Callable[["Scope"], Any]


@dataclass
class Scope:
    """The names that an expression can use. Lookup order: columns of `frame`, variables, tables, table loaders."""

    transaction: RecordTransaction | None = None
    variables: dict[str, Any] = field(default_factory=dict)
    tables: dict[str, Frame] = field(default_factory=dict)
    functions: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    table_loaders: Mapping[str, Callable[[], Frame]] = field(default_factory=dict)
    frame: Frame | None = None
    call_cache: dict[str, Any] = field(default_factory=dict)  # many rules repeat the same call on one frame

    def bind_frame(self, frame: Frame) -> "Scope":
        """Return a scope that evaluates expressions for each row of `frame`. It shares variables and tables."""
        return replace(self, frame=frame, call_cache={})

    def get_table(self, name: str) -> Frame:
        if name not in self.tables:
            if name not in self.table_loaders:
                known_names = [*self.variables, *self.tables, *self.table_loaders]
                if self.frame is not None:
                    known_names.extend(self.frame.fields)
                raise ExpressionError(f"`{name}` is not known. {suggest(name, known_names)}")
            self.tables[name] = self.table_loaders[name]()
        return self.tables[name]

    def evaluate(self, source: object) -> Any:
        """Return a scalar or a column. A `source` that is not a string is a literal value."""
        if not isinstance(source, str):
            return np.nan if source is None else source
        try:
            with np.errstate(all="ignore"):
                return compile_expression(source)(self)
        except ExpressionError as error:
            raise ExpressionError(f"in “{source:.80}”, {error}") from None
        except (TypeError, ValueError, IndexError, AttributeError) as error:
            raise ExpressionError(f"in “{source:.80}”, an operand or argument is invalid ({error}).") from None

    def evaluate_column(self, source: object) -> Column:
        """Return one value for each row of `frame`. A scalar is broadcast."""
        assert self.frame is not None
        value = self.evaluate(source)
        if np.ndim(value) and len(value) != len(self.frame):
            raise ExpressionError(
                f"“{source}” returns a column of another table. Use an aggregate such as sum() or first()."
            )
        return np.broadcast_to(np.asarray(value, object if is_text(value) else None), len(self.frame))

    def evaluate_scalar(self, source: object) -> Any:
        value = self.evaluate(source)
        if np.ndim(value):
            raise ExpressionError(
                f"“{source}” returns a column, but a scalar is required. Use an aggregate such as sum() or first()."
            )
        return value

    def evaluate_condition(self, source: object) -> bool:
        """A column counts as true if any of its values is true."""
        return bool(np.any(to_bool(self.evaluate(source))))

    def render_template(self, template: str) -> Any:
        """Substitute each {expression}. Returns a string, or a column of strings if any expression is a column."""
        segments = re.split(r"\{([^{}]*)\}", template)  # the segments at odd indexes are expressions
        texts = (to_text(self.evaluate(segment)) if index % 2 else segment for index, segment in enumerate(segments))
        return reduce(operator.add, texts)


@lru_cache(maxsize=16384)
def compile_expression(source: str) -> Evaluator:
    if len(source) > MAX_SOURCE_LENGTH:
        raise ExpressionError(f"the expression is longer than {MAX_SOURCE_LENGTH:,} characters. Split it.")
    python_source = " ".join(source.strip().splitlines())
    for javascript_operator, python_operator in _JAVASCRIPT_OPERATORS.items():
        python_source = python_source.replace(javascript_operator, python_operator)
    try:
        return _compile_node(ast.parse(python_source, mode="eval").body)
    except (SyntaxError, RecursionError, MemoryError) as error:
        raise ExpressionError(
            f"the expression cannot be parsed ({getattr(error, 'msg', 'nested too deeply')})."
        ) from None


def _compile_node(node: ast.expr) -> Evaluator:
    match node:
        case ast.Constant(value=str() | bool() as value):
            return lambda scope: value
        case ast.Constant(value=int() | float() | None as number) if abs(number or 0) < 1e300:
            return lambda scope: np.nan if number is None else float(number)
        case ast.Name() | ast.Attribute():
            path = _parse_dotted_name(node)
            return lambda scope: _resolve_name(scope, path)
        case ast.UnaryOp(op=ast.Not()):
            operand = _compile_node(node.operand)
            return lambda scope: ~to_bool(operand(scope))
        case ast.UnaryOp(op=ast.USub()):
            operand = _compile_node(node.operand)
            return lambda scope: np.negative(operand(scope))
        case ast.BoolOp():
            operands = list(map(_compile_node, node.values))
            combine = operator.and_ if isinstance(node.op, ast.And) else operator.or_
            return lambda scope: reduce(combine, (to_bool(evaluate(scope)) for evaluate in operands))
        case ast.BinOp() if type(node.op) in _ARITHMETIC_OPERATORS:
            left, right = _compile_node(node.left), _compile_node(node.right)
            operation = _ARITHMETIC_OPERATORS[type(node.op)]
            return lambda scope: _apply_arithmetic(operation, left(scope), right(scope))
        case ast.Compare():
            # `a < b < c` means `a < b and b < c`.
            triples = zip([node.left, *node.comparators], node.ops, node.comparators, strict=False)
            comparisons = [_compile_comparison(*triple) for triple in triples]
            return lambda scope: reduce(operator.and_, (evaluate(scope) for evaluate in comparisons))
        case ast.IfExp():
            condition, if_true, if_false = map(_compile_node, (node.test, node.body, node.orelse))
            return lambda scope: select_where(condition(scope), if_true(scope), if_false(scope))
        case ast.Call(func=ast.Name(id=name), keywords=[]):
            arguments = list(map(_compile_node, node.args))
            cache_key = ast.dump(node)
            return lambda scope: _call_function(scope, name, arguments, cache_key)
    raise ExpressionError(
        f"`{ast.unparse(node):.40}` is not allowed. Use fields, comparisons, arithmetic and functions."
    )


def _parse_dotted_name(node: ast.expr) -> list[str]:
    if not isinstance(node, ast.Name | ast.Attribute):
        raise ExpressionError("only a name can come before a dot.")
    return [node.id] if isinstance(node, ast.Name) else [*_parse_dotted_name(node.value), node.attr]


def _resolve_name(scope: Scope, path: list[str]) -> Any:
    if scope.frame is not None and scope.frame.has_column(path[0]):
        frame = scope.frame
    elif path[0] in scope.variables or path[0] in _CONSTANTS:
        return _resolve_variable(scope, path)
    else:
        frame = scope.get_table(path[0])
        path = path[1:]
        if not path:
            # A bare table name is a column of ones, so count(table) is its row count.
            return np.ones(len(frame))
    for name in path[:-1]:
        assert scope.transaction is not None
        frame = frame.follow_reference(name, scope.transaction)
    return frame.get_column(path[-1])


def _resolve_variable(scope: Scope, path: list[str]) -> Any:
    """Look up a dotted path in JSON data. An absent key is missing, and a list or dict evaluates to its length."""
    value = scope.variables.get(path[0], _CONSTANTS.get(path[0]))
    for name in path[1:]:
        if isinstance(value, dict):
            value = value.get(name)
        elif name == "length" and isinstance(value, list):
            value = len(value)
        else:
            value = None
    if value is None:
        return np.nan
    return len(value) if isinstance(value, list | dict) else value


def _apply_arithmetic(operation: np.ufunc, left: Any, right: Any) -> Any:
    if is_text(left) or is_text(right):
        if operation is not np.add:
            raise ExpressionError("texts can only be added.")
        return ensure_text(left) + ensure_text(right)
    result = operation(left, right, dtype=np.float64)
    if operation is np.divide:
        # Division by zero yields a missing value.
        return np.where(np.isinf(result), np.nan, result)[()]
    return result


def _compile_comparison(left_node: ast.expr, operator_node: ast.cmpop, right_node: ast.expr) -> Evaluator:
    left = _compile_node(left_node)
    if isinstance(operator_node, ast.In | ast.NotIn) and isinstance(right_node, ast.List | ast.Tuple):
        constants = frozenset(_compile_node(element)(Scope()) for element in right_node.elts)
        is_member = vectorize_function(constants.__contains__, numeric=None)
        expected = isinstance(operator_node, ast.In)
        return lambda scope: is_member(left(scope)) == expected
    if type(operator_node) not in _COMPARISON_OPERATORS:
        raise ExpressionError("`in` takes a list of constants, and `is` is not supported. Use contains() or missing().")
    right = _compile_node(right_node)
    compare = _COMPARISON_OPERATORS[type(operator_node)]
    is_ordering = not isinstance(operator_node, ast.Eq | ast.NotEq)

    def evaluate_comparison(scope: Scope) -> Any:
        left_value, right_value = left(scope), right(scope)
        if is_text(left_value) != is_text(right_value):
            # An operand that is entirely missing has no reliable type, so it is not a type error.
            if not np.all(is_missing(left_value)) and not np.all(is_missing(right_value)):
                raise ExpressionError("a text cannot be compared with a number.")
            return np.full(np.broadcast(left_value, right_value).shape, compare is operator.ne)
        result = np.asarray(compare(left_value, right_value), bool)
        if is_ordering and is_text(left_value):
            return result & to_bool(left_value) & to_bool(right_value)
        return result

    return evaluate_comparison


def _call_function(scope: Scope, name: str, arguments: list[Evaluator], cache_key: str) -> Any:
    function = scope.functions.get(name) or FUNCTIONS.get(name)
    if function is None:
        raise ExpressionError(f"there is no function `{name}`. {suggest(name, [*FUNCTIONS, *scope.functions])}")
    if cache_key in scope.call_cache:
        return scope.call_cache[cache_key]
    result = function(*(argument(scope) for argument in arguments))
    is_expensive = is_text(result) or name in AGGREGATES
    if is_expensive and scope.frame is not None and len(scope.call_cache) < MAX_CACHED_CALLS:
        scope.call_cache[cache_key] = result
    return result
