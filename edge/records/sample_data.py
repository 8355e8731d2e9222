"""Generates sample records of a small fertilizer factory, including shortages, unreliable vendors and invalid rows."""

import random
from collections import defaultdict
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from ...router.documents import read_documents

Row = dict[str, Any]
HISTORY_DAYS = 400


def generate_sample_records(today: date) -> dict[str, list[Row]]:
    """Return the rows of each record type. The output is deterministic, with dates relative to `today`."""
    generator = _SampleDataGenerator(read_documents(Path(__file__).with_name("sample.yaml"))[0][0], today)
    generator.add_warehouses_and_vendors()
    generator.add_materials()
    for number, product in enumerate(generator.seed_data["products"], 1):
        generator.add_product(f"P{number:03}", *product)
    generator.add_changes_and_documents()
    return generator.rows


class _SampleDataGenerator:
    def __init__(self, seed_data: Row, today: date) -> None:
        self.seed_data = seed_data
        self._today = today
        self._random = random.Random(7)
        self.rows: dict[str, list[Row]] = defaultdict(list)
        self._rows_by_name: dict[str, Row] = {}

    def add_warehouses_and_vendors(self) -> None:
        for code, names in self.seed_data["warehouses"].items():
            self._add_named_row("warehouse", code, names)
        for number, (names, score, previous_score, valid_days) in enumerate(self.seed_data["vendors"], 1):
            fields = {
                "score": score,
                "previous_score": previous_score,
                "qualified_until": self._format_past_date(-valid_days),
                "status": "active",
            }
            self._add_named_row(
                "vendor",
                f"V{number:02}",
                names,
                **fields,
                qualification="ISO 9001",
                phone=None if number == 8 else f"555-01{number:02}",  # one vendor lacks a phone number
            )

    def add_materials(self) -> None:
        for number, material in enumerate(self.seed_data["materials"], 1):
            names, unit, cost, category, warehouse, stock_quantity, safety_stock, vendor_numbers = material
            code = f"M{number:03}"
            self._add_named_row(
                "part",
                code,
                names,
                unit=unit,
                unit_cost=cost,
                category=category,
                safety_stock=safety_stock,
                daily_use=safety_stock / 10,
            )
            self._add_row("stock", material=code, warehouse=warehouse, quantity=stock_quantity, unit=unit)
            for vendor_number in vendor_numbers:
                vendor = f"V{vendor_number:02}"
                price = round(cost * self._random.uniform(0.93, 1.08), 2 if cost < 100 else 0)
                quote = {"material": code, "vendor": vendor, "price": price, "unit": unit}
                self._add_row("quote", **quote, lead_days=self._random.randint(3, 14), date=self._format_past_date(9))
                vendor_score = self.seed_data["vendors"][vendor_number - 1][1]
                self._add_purchase_orders(quote, safety_stock, is_unreliable=vendor_score < 60)
        self._add_row("stock", material="M001", warehouse="W1", quantity=12000, unit="公斤")
        self.rows["part"] += self.seed_data["faulty_parts"]
        self._add_row("stock", material="M903", warehouse="W4", quantity=-4, unit="米")
        self._add_row("quote", material="M904", vendor="V01", price=12.5, unit="公斤", lead_days=5)

    def add_product(
        self,
        code: str,
        names: str,
        state: str,
        revision: str,
        conversion_cost: int,
        markup: float,
        failure_rate: float,
        bom: Row,
    ) -> None:
        cost = round(
            conversion_cost + sum(self._rows_by_name[name]["unit_cost"] * amount for name, amount in bom.items()), 2
        )
        fields = {
            "state": state,
            "revision": revision,
            "conversion_cost": conversion_cost,
            "category": "成品" if markup else "半成品",
        }
        self._add_named_row("part", code, names, unit="吨", unit_cost=cost, **fields)
        self._add_row(
            "stock",
            material=code,
            warehouse="W2" if markup else "W3",
            quantity=self._random.randint(80, 600),
            unit="吨",
        )
        for name, amount in bom.items():
            self._add_row(
                "bom",
                product=code,
                material=self._rows_by_name[name]["code"],
                quantity=amount,
                unit=self._rows_by_name[name]["unit"],
            )
        if not markup:
            return
        for days_ago in (*range(0, 30), *range(30, HISTORY_DAYS, 12)):
            self._add_sale(code, days_ago, cost, markup)
            failed = round(200 * failure_rate * self._random.uniform(0.3, 1.7))
            batch = {
                "product": code,
                "batch": f"B{self._format_past_date(days_ago)[2:].replace('-', '')}-{code[-1]}",
                "date": self._format_past_date(days_ago),
            }
            self._add_row(
                "inspection",
                **batch,
                inspected=200,
                failed=failed,
                defect=self._random.choice(self.seed_data["defects"]),
            )
            temperature, pressure, minutes, mean_yield, cost_ratio = self.seed_data["settings"][days_ago % 4]
            process_parameters = {"temperature": temperature, "pressure": pressure, "minutes": minutes}
            outcome = {
                "yield_percent": round(self._random.gauss(mean_yield, 0.2), 1),
                "unit_cost": round(cost * self._random.gauss(cost_ratio, 0.004), 2),
            }
            self._add_row("process_run", **batch, **process_parameters, **outcome)
            if days_ago == 0:
                self._add_row("process_setting", product=code, **process_parameters)
        for item, unit, minimum, maximum, typical_value in self.seed_data["limits"]:
            value = round(
                typical_value
                * (1.8 if failure_rate > 0.03 and unit == "%" and maximum else self._random.uniform(0.95, 1.1)),
                1,
            )
            self._add_row(
                "limit_test",
                product=code,
                item=item,
                value=value,
                unit=unit,
                minimum=minimum,
                maximum=maximum,
                standard="企业标准",
            )

    def add_changes_and_documents(self) -> None:
        for number, subject, part, replacement, reason, days_ago, status, revision in self.seed_data["changes"]:
            parts = {
                "material": self._rows_by_name[part]["code"],
                "replacement": self._rows_by_name[replacement]["code"] if replacement else None,
            }
            self._add_row(
                "change",
                number=number,
                subject=subject,
                **parts,
                reason=reason,
                date=self._format_past_date(days_ago),
                status=status,
                revision=revision,
            )
        for index, (name, category, text) in enumerate(self.seed_data["documents"], 1):
            self._add_row("document", code=f"DOC-{index:03}", name=name, category=category, text=text)

    def _add_purchase_orders(self, quote: Row, amount: float, *, is_unreliable: bool) -> None:
        for days_ago in (self._random.randint(14, 24), self._random.randint(40, 120)):
            is_late = self._random.random() < (0.6 if is_unreliable else 0.08)
            delay_days = 4 if is_late else 0
            received = (
                ""
                if is_late and is_unreliable and days_ago < 25
                else self._format_past_date(days_ago - 10 - delay_days)
            )
            dates = {
                "date": self._format_past_date(days_ago),
                "due": self._format_past_date(days_ago - 10),
                "received": received,
            }
            number = f"PO-{1001 + len(self.rows['purchase_order'])}"
            self._add_row(
                "purchase_order",
                number=number,
                **quote,
                quantity=amount / 2,
                **dates,
                status="closed" if received else "open",
            )

    def _add_sale(self, product: str, days_ago: int, cost: float, markup: float) -> None:
        serial = 2001 + len(self.rows["sales_order"])
        customer = self._random.choice(self.seed_data["customers"])
        quantity = self._random.randint(2, 16) * 5
        price = round(cost * markup * self._random.uniform(0.98, 1.02))
        is_open = days_ago < 7 or (days_ago < 16 and self._random.random() < 0.15)
        order = {"customer": customer, "product": product, "quantity": quantity, "unit": "吨", "price": price}
        dates = {"date": self._format_past_date(days_ago), "due": self._format_past_date(days_ago - 7)}
        self._add_row("sales_order", number=f"SO-{serial}", **order, **dates, status="open" if is_open else "closed")
        self._add_row(
            "delivery_order",
            number=f"DN-{serial}",
            order=f"SO-{serial}",
            due=dates["due"],
            shipped=None if is_open else dates["due"],
        )
        entry = {"number": f"JV-{serial}", "party": customer, "date": dates["date"]}
        amount = quantity * price
        for kind, entry_amount in (("revenue", amount), ("cost", quantity * cost), ("expense", 0.04 * amount)):
            self._add_row("account", **entry, kind=kind, amount=round(entry_amount, 2))
        if days_ago < 70:
            paid = amount if days_ago > 20 and self._random.random() < 0.7 else 0
            self._add_row(
                "account",
                **entry,
                kind="receivable",
                amount=amount,
                paid=paid,
                due=self._format_past_date(days_ago - 30),
            )

    def _format_past_date(self, days_ago: int) -> str:
        return str(self._today - timedelta(days_ago))

    def _add_row(self, type_name: str, /, **fields: object) -> None:
        self.rows[type_name].append({name: value for name, value in fields.items() if value not in (None, "")})

    def _add_named_row(self, type_name: str, code: str, names: str, **fields: object) -> None:
        name, _, aliases = names.partition(";")
        self._add_row(type_name, code=code, name=name, aliases=aliases, **fields)
        self._rows_by_name[name] = self.rows[type_name][-1]
