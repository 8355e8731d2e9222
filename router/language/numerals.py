"""Numbers in cleaned text, however they are written: 2,500, 两千五, 1.5万, 两吨半, a dozen, two and a half."""

import re
from dataclasses import dataclass
from decimal import Decimal

import cn2an

_ONES = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
SMALL_NUMBERS = {word: value for value, word in enumerate(f"{_ONES} seventeen eighteen nineteen".split())}
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
SMALL_NUMBERS |= {word: 20 + 10 * place for place, word in enumerate(_TENS.split())}
_LARGE = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_SUFFIXES = {"k": 10**3, "w": 10**4, "十": 10, "百": 100, "千": 10**3, "万": 10**4, "亿": 10**8}
_PLAIN_FORMS = str.maketrans("〇壹贰叁肆伍陆柒捌玖拾佰仟两俩仨幺", "零一二三四五六七八九十百千二二三一")

_DIGIT = "[零〇一二两三四五六七八九壹贰叁肆伍陆柒捌玖]"
# 千克 and 千瓦 are units, not thousands.
_MAGNITUDE = "(?:[十拾百佰万亿]|[千仟](?![克瓦卡焦帕伏]|米(?:外|远|范围)))"
_ARABIC = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?"
_SMALL_WORD, _LARGE_WORD = (f"(?:{'|'.join(words)})(?![a-z])" for words in (SMALL_NUMBERS, _LARGE))
_NUMERAL = re.compile(
    rf"""(?P<sign>零下|负(?=[\d一二三四五六七八九十])|minus\ |negative[ ]
      |(?<![a-z\d.%)\u4e00-\u9fff])-|(?<=[到为成至])-)?
    (?:百分之)?
    (?: (?P<mixed>{_ARABIC}\ ?{_MAGNITUDE}+(?:零?(?:\d+|{_DIGIT}){_MAGNITUDE}+){{0,4}}(?:零?\d+|零?{_DIGIT})?)
      | (?P<worded>(?:{_ARABIC}\ (?={_LARGE_WORD})|(?<![a-z])(?:half\ an?\ |an?\ )(?={_LARGE_WORD})|(?<![a-z]))
            (?:{_SMALL_WORD}|{_LARGE_WORD})
            (?:(?:[ -]|(?<=hundred)\ and\ |(?<=thousand)\ and\ |\ point\ )(?:{_SMALL_WORD}|{_LARGE_WORD})){{0,12}})
      | (?P<arabic>{_ARABIC}(?:[kw](?![a-z]))?)
      | (?P<half>一?半|(?<![a-z])half(?:\ an?)?(?![a-z]))
      | (?P<chinese>(?:{_DIGIT}|[十拾俩仨])(?:{_DIGIT}|{_MAGNITUDE}|点(?={_DIGIT})){{0,24}})
      | (?P<article>(?<![a-z])an?(?=\ (?!few|couple)[a-z]))
    )(?P<and_half>\ and\ a\ half)?""",
    re.VERBOSE,
)
_HALF_MORE = re.compile(r"(?:公斤|小时|分钟|[个吨斤米箱桶袋包卷车天年分倍度升])半(?![成导自圆])")
_ROUGH = ("几", "多", "来", "余")
_ROUGH_AFTER = re.compile(
    r"[几多来余](?!少)|[^\W\d]多(?![少久大远长])|\+|-?(?:odd|ish)|\ ?(?:[-~到至或]|to|or)\ ?[\d一二两三四五六七八九十]"
)
_ROUGH_BEFORE = re.compile(
    r"(?:[几数]|[\d一二两三四五六七八九十百千万]\ ?(?:[-~到至或]|to|or)\ ?|(?:few|several|couple|couple of)\ )$"
)
# In 采购-5吨, nobody can tell a minus from a dash.
_DASH_BEFORE = re.compile(r"[\u4e00-\u9fff]-$")
_FIGURE_OF_SPEECH = re.compile(
    r"一(?:下|点|些|直|起|共|样|般|定|切|会|遍|次|声|眼|看|查)|十分(?!钟)|万一|零[件部售食]|半[成导自]|陆续"
)
_CODE_BEFORE = re.compile(r"(?:[a-wyz]|[a-z]x|[a-z][-_])$")
MAX_DIGITS = 18


@dataclass(frozen=True)
class Numeral:
    start: int
    end: int
    value: int | float | None  # None when it is rough, a range or of unclear sign: 十几, 两三, 10-20
    weak: bool  # an article, or a lone 一 or "one": often no number at all


def find_numerals(text: str) -> list[Numeral]:
    numerals = []
    taken = 0
    for match in _NUMERAL.finditer(text):
        start, end = match.span()
        if start < taken or (end - start == 1 and _FIGURE_OF_SPEECH.match(text, start)):
            continue
        value = _value(match)
        half_more = _HALF_MORE.match(text, end)
        taken = half_more.end() if half_more else end
        if value is not None and (half_more or match["and_half"]):
            value += Decimal("0.5")
        if _ROUGH_AFTER.match(text, end) or _ROUGH_BEFORE.search(text, max(0, start - 12), start):
            # In 十几吨 and 几十吨, the 几 is part of the number.
            value, start, end = None, start - text.endswith(("几", "数"), 0, start), end + text.startswith(_ROUGH, end)
        if not match["sign"] and _DASH_BEFORE.search(text, max(0, start - 2), start):
            value = None
        if value is not None and match["sign"]:
            value = -value
        number = None if value is None else int(value) if value == int(value) else float(value)
        numerals.append(Numeral(start, end, number, match[0] in ("a", "an", "一", "one") and not half_more))
    return numerals


def stands_alone(numeral: Numeral, text: str) -> bool:
    """False for digits that are part of a code, such as A302 or HDMI-1."""
    return not _CODE_BEFORE.search(text, max(0, numeral.start - 3), numeral.start)


def _value(match: re.Match[str]) -> Decimal | None:
    if sum(map(str.isdigit, match[0])) > MAX_DIGITS:
        return None
    if digits := match["arabic"]:
        return Decimal(digits.rstrip("kw").replace(",", "")) * _SUFFIXES.get(digits[-1], 1)
    if words := match["worded"]:
        return _english(words)
    if chinese := match["mixed"] or match["chinese"]:
        return _chinese(re.sub("[, ]", "", chinese).translate(_PLAIN_FORMS))
    return Decimal("0.5") if match["half"] else Decimal(1)


def _chinese(numeral: str) -> Decimal | None:
    if re.search("[一二三四五六七八九]{2}", numeral.partition("点")[0]):
        return None
    if scaled := re.fullmatch(r"([\d.]+|.+点[^十百千万亿]+)([十百千万亿]+)", numeral):
        value = Decimal(scaled[1]) if re.fullmatch(_ARABIC, scaled[1]) else _chinese(scaled[1])
        for magnitude in scaled[2]:
            value = value and value * _SUFFIXES[magnitude]
        return value
    try:
        spelt = re.sub(r"\d+", lambda digits: str(cn2an.an2cn(int(digits[0]))), numeral)
        return Decimal(str(cn2an.cn2an(re.sub("(?<=[百千万零])十", "一十", spelt), "normal")))
    except (ValueError, KeyError):
        return None


def _english(numeral: str) -> Decimal | None:
    total = current = Decimal(0)
    place = None  # of the next digit, once past "point"
    for word in re.split("[ -]", numeral):
        if word == "point":
            place = Decimal("0.1")
        elif word in _LARGE:
            current, place = (current or Decimal(1)) * _LARGE[word], None
            if _LARGE[word] > 100:
                total, current = total + current, Decimal(0)
        elif word in SMALL_NUMBERS and place is not None:
            current, place = current + SMALL_NUMBERS[word] * place, place / 10
        elif word in SMALL_NUMBERS:
            if current % (10 if SMALL_NUMBERS[word] < 10 else 100) or current % 100 == 10:
                return None  # "two three", "twenty twenty"
            current += SMALL_NUMBERS[word]
        elif word not in ("a", "an", "and"):
            current = Decimal("0.5" if word == "half" else word.replace(",", ""))
    return total + current
