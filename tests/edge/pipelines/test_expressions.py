"""Unit tests of the expression language: precedence, types, missing values, functions, errors and rejected syntax."""

import re

import numpy as np
import pytest
import sqlalchemy as sa
from mtrouter.edge.pipelines.expressions.compiler import MAX_SOURCE_LENGTH, Scope, compile_expression
from mtrouter.edge.pipelines.expressions.frame import ExpressionError, Frame, to_json_value
from mtrouter.edge.records.schema import RecordType, RecordTypeRegistry
from mtrouter.edge.records.store import RecordStore
from mtrouter.edge.storage.tables import metadata

PARTS = [
    {"code": "A", "name": "bolt", "quantity": 10, "price": 2.5, "due": "2026-01-31"},
    {"code": "B", "name": "nut", "quantity": 0, "price": 4, "due": "2026-03-01"},
    {"code": "C", "name": None, "quantity": None, "price": 1, "due": None},
]
ORDERS = [
    {"part": "A", "amount": 3},
    {"part": "B", "amount": 5},
    {"part": "A", "amount": 4},
    {"part": "A", "amount": None},
]
VARIABLES = {"limit": 5, "result": {"status": "ok", "items": [1, 2, 3], "nested": {"count": 2}, "empty": None}}


def build_scope(parts=PARTS) -> Scope:
    """Return a scope whose current rows are `parts`, with the tables `orders` and `no_orders`."""
    tables = {"orders": Frame.from_rows(ORDERS), "no_orders": Frame.from_rows([], ["amount"])}
    return Scope(variables=dict(VARIABLES), tables=tables, frame=Frame.from_rows(parts, PARTS[0]))


def assert_result(scope: Scope, source, expected):
    """A list in `expected` is a column, and None is a missing value. Types must match too: True is not 1."""
    value = scope.evaluate(source)
    actual = [to_json_value(item) for item in value] if np.ndim(value) else to_json_value(value)
    assert repr(actual) == repr(expected)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("1 + 2 * 3", 7),
        ("(1 + 2) * 3", 9),
        ("10 - 4 - 3", 3),
        ("24 / 4 / 2", 3),
        ("1 + 7 % 4 * 2", 7),
        ("-7 % 4", 1),
        ("1 + 1 == 2", True),
        ("1 < 2 < 3", True),
        ("1 < 3 < 2", False),
        ("3 > 2 > 1", True),
        ("not 1 == 2", True),
        ("not false and false", False),
        ("true or true and false", True),
        ("(true or true) and false", False),
        ("1 + 1 if false else 2 + 3", 5),
        ("1 if false else 2 if true else 3", 2),
        ("true || true && false", True),
        ("true && false", False),
        ("1 + 1 === 2", True),
        ("  1 +\n2  ", 3),
    ],
)
def test_operator_precedence_and_associativity(source, expected):
    assert_result(build_scope(), source, expected)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("7 / 2", 3.5),
        ("true + true", 2),
        ("True == true", True),
        ("'a' + 'b'", "ab"),
        ("'total ' + 1234.567", "total 1,234.57"),
        ("0.12346 + ' kg'", "0.1235 kg"),
        ("2 and 'text'", True),
        ("0 or ''", False),
        ("1 if true else 'text'", "1"),
        ("price * limit", [12.5, 20, 5]),
        ("code + price", ["A2.5", "B4", "C1"]),
        ("price >= 2.5", [True, True, False]),
        ("price <= 2.5", [True, False, True]),
        ("code > 'A'", [False, True, True]),
        ("code in ['A', 'C']", [True, False, True]),
        ("price not in (1, -4)", [True, True, False]),
        ("'high' if price > 3 else 'low'", ["low", "high", "low"]),
        (2.5, 2.5),
        (False, False),
    ],
)
def test_result_type_and_coercion(source, expected):
    assert_result(build_scope(), source, expected)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (None, None),
        ("null", None),
        ("None + 1", None),
        ("quantity + 1", [11, 1, None]),
        ("missing(price / quantity)", [False, True, True]),
        ("missing(1 % 0)", True),
        ("quantity < 5", [False, True, False]),
        ("quantity >= 5", [True, False, False]),
        ("quantity == 0", [False, True, False]),
        ("quantity != 0", [True, False, True]),
        ("quantity in [0, 10]", [True, True, False]),
        ("due < '2026-02-01'", [True, False, False]),
        ("'2026-02-01' > due", [True, False, False]),
        ("name == ''", [False, False, True]),
        ("name == null", [False, False, False]),
        ("name != null", [True, True, True]),
        ("null == null", False),
        ("not quantity", [False, True, True]),
        ("not name", [False, False, True]),
        ("code + quantity", ["A10", "B0", "C"]),
        ("missing(name)", [False, False, True]),
        ("coalesce(quantity, null, -1)", [10, 0, -1]),
        ("coalesce(name, code)", ["bolt", "nut", "C"]),
        ("least(quantity, 5)", [5, 0, 5]),
        ("days('2026-01-01', due)", [30, 59, None]),
        ("add_days(due, 1)", ["2026-02-01", "2026-03-02", None]),
        ("count(quantity)", 2),
        ("mean(quantity)", 5),
        ("sum(no_orders.amount)", 0),
        ("count(no_orders)", 0),
        ("mean(no_orders.amount)", None),
        ("first(no_orders.amount)", None),
    ],
)
def test_missing_value_semantics(source, expected):
    assert_result(build_scope(), source, expected)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("count(orders)", 4),
        ("count(price > 2)", 2),
        ("distinct(orders.part)", 2),
        ("max(price) - min(price)", 3),
        ("join(orders.part)", "A, B"),
        ("sum(orders.amount, orders.part == 'A')", 7),
        ("sum(orders.amount, orders.part, code)", [7, 5, 0]),
        ("first(orders.amount, orders.part, code)", [3, 5, None]),
        ("first(name, code, orders.part)", ["bolt", "nut", "bolt", "bolt"]),
        ("abs(-2) + ceil(1.2)", 4),
        ("round(1.26, 1)", 1.3),
        ("greatest(price, 2)", [2.5, 4, 2]),
        ("text(1000)", "1,000"),
        ("len(name)", [4, 3, 0]),
        ("lower(trim('  M8   Bolt '))", "m8 bolt"),
        ("replace('a-b', '-', 1)", "a1b"),
        ("contains(name, 'ol')", [True, False, False]),
        ("starts_with(name, 'n')", [False, True, False]),
        ("ends_with(name, 't')", [True, True, False]),
        ("matches(name, '^b.+t$')", [True, False, False]),
        ("excerpt('Wear gloves. Close the valve. Call the lab. Leave.', 'valve')", "Close the valve. Call the lab."),
    ],
)
def test_builtin_function_result(source, expected):
    assert_result(build_scope(), source, expected)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("result.status", "ok"),
        ("result.nested.count", 2),
        ("result.items", 3),
        ("result.items.length", 3),
        ("result.empty", None),
        ("result.absent.count", None),
        ("result.absent == 'ok'", False),
        # A dot reads JSON keys, never Python attributes.
        ("result.__class__", None),
        ("result.status.upper", None),
    ],
)
def test_dotted_name_reads_json_keys(source, expected):
    assert_result(build_scope(), source, expected)


def test_column_shadows_variable_and_variable_shadows_table():
    scope = build_scope()
    scope.variables |= {"price": 99, "orders": 42}
    assert_result(scope, "price", [2.5, 4, 1])
    assert_result(scope, "orders", 42)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("part.price", [2.5, None, None]),
        ("part.code", ["A", "deleted", None]),
        ("part.title", ["bolt", "deleted", None]),
    ],
)
def test_dotted_name_follows_valid_dangling_and_missing_references(source, expected):
    part_fields = {"code": {}, "name": {}, "price": {"kind": "number"}}
    types = RecordTypeRegistry(
        part=RecordType(name="part", label="part", key=["code"], fields=part_fields),
        order=RecordType(name="order", label="order", key=["id"], fields={"id": {}, "part": {"refers": "part"}}),
    )
    orders = Frame.from_records(types["order"], [{"id": "1", "part": "A"}, {"id": "2", "part": "deleted"}, {"id": "3"}])
    engine = sa.create_engine("sqlite://")
    metadata.create_all(engine)
    try:
        with RecordStore(engine, is_sample=False).begin_write(types) as transaction:
            transaction.write_rows("part", {"A": PARTS[0]})
            assert_result(Scope(transaction, frame=orders), source, expected)
    finally:
        engine.dispose()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("prise > 1", "`prise` is not known"),
        ("limt", "Did you mean `limit`?"),
        ("orders.amont", "there is no field `amont`. Did you mean `amount`?"),
        ("summ(price)", "there is no function `summ`. Did you mean `sum`?"),
        ("name > 1", "a text cannot be compared with a number"),
        ("price == 'high'", "a text cannot be compared with a number"),
        ("name * 2", "texts can only be added"),
        ("-name", "an operand or argument is invalid"),
        ("missing()", "an operand or argument is invalid"),
        ("price + orders.amount", "an operand or argument is invalid"),
        ("matches(name, '(')", "invalid regular expression"),
        ("__builtins__", "`__builtins__` is not known"),
        ("__import__('math')", "there is no function `__import__`"),
        ("eval('1')", "there is no function `eval`"),
        ("getattr(name, 'upper')", "there is no function `getattr`"),
    ],
)
def test_evaluation_error_names_the_source_and_the_cause(source, message):
    with pytest.raises(ExpressionError, match=f"^in “{re.escape(source)}”, .*{re.escape(message)}"):
        build_scope().evaluate(source)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "cannot be parsed"),
        ("1 +", "cannot be parsed"),
        ("price = 1", "cannot be parsed"),
        ("import math", "cannot be parsed"),
        ("1; 2", "cannot be parsed"),
        ("2 ** 8", "is not allowed"),
        ("7 // 2", "is not allowed"),
        ("1 << 8", "is not allowed"),
        ("true & false", "is not allowed"),
        ("~1", "is not allowed"),
        ("1e300", "is not allowed"),
        ("1j", "is not allowed"),
        ("b'bytes'", "is not allowed"),
        ("f'{price}'", "is not allowed"),
        ("[1, 2]", "is not allowed"),
        ("{'key': 1}", "is not allowed"),
        ("name[0]", "is not allowed"),
        ("[row for row in orders]", "is not allowed"),
        ("lambda: 1", "is not allowed"),
        ("(total := 1)", "is not allowed"),
        ("name.upper()", "is not allowed"),
        ("round(price, digits=1)", "is not allowed"),
        ("sum(*orders)", "is not allowed"),
        ("false and 2 ** 8", "is not allowed"),
        ("'text'.__class__", "only a name can come before a dot"),
        ("first(orders).part", "only a name can come before a dot"),
        ("'o' in name", "`in` takes a list of constants"),
        ("name is None", "`is` is not supported"),
        ("code in [name]", "`name` is not known"),
        pytest.param("(" * 500 + "1" + ")" * 500, "cannot be parsed", id="nested parentheses"),
        pytest.param("-" * 1999 + "1", "cannot be parsed", id="nested negation"),
    ],
)
def test_unsupported_syntax_is_rejected_at_compile_time(source, message):
    with pytest.raises(ExpressionError, match=re.escape(message)):
        compile_expression(source)


def test_source_length_is_limited():
    assert_result(build_scope(), "1".ljust(MAX_SOURCE_LENGTH), 1)
    with pytest.raises(ExpressionError, match="longer than 2,000 characters"):
        compile_expression("1".ljust(MAX_SOURCE_LENGTH + 1))


def test_scalar_is_broadcast_to_a_column():
    assert build_scope().evaluate_column("limit + 1").tolist() == [6, 6, 6]


def test_column_of_another_table_is_rejected():
    with pytest.raises(ExpressionError, match="returns a column of another table"):
        build_scope().evaluate_column("orders.amount")


def test_column_is_rejected_where_a_scalar_is_required():
    with pytest.raises(ExpressionError, match="a scalar is required"):
        build_scope().evaluate_scalar("price")


def test_undefined_name_is_detected_without_rows():
    with pytest.raises(ExpressionError, match="`prise` is not known"):
        build_scope(parts=[]).evaluate("false and prise > 1")


@pytest.mark.parametrize(("source", "expected"), [("price > 3", True), ("price > 4", False), ("null", False)])
def test_condition_is_true_if_any_row_matches(source, expected):
    assert build_scope().evaluate_condition(source) is expected


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("no placeholder", "no placeholder"),
        ("{count(orders)} orders, {limit * 1000} kg", "4 orders, 5,000 kg"),
        ("{code}: {quantity}", ["A: 10", "B: 0", "C: "]),
        ("{limit} in {result.status}{null}", "5 in ok"),
    ],
)
def test_template_substitutes_expressions(template, expected):
    assert np.asarray(build_scope().render_template(template)).tolist() == expected


def test_template_does_not_evaluate_substituted_values():
    assert Scope(variables={"name": "{1 + 1}"}).render_template("{name}") == "{1 + 1}"


def test_cached_call_is_not_reused_for_another_frame():
    scope = build_scope()
    assert_result(scope, "sum(price)", 7.5)
    assert_result(scope.bind_frame(Frame.from_rows(PARTS[:1])), "sum(price)", 2.5)
