from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fairr_jax.language.values import find_values, parse_value
from fairr_jax.logic.values import Ambiguous, Amount, Clock, Date, Period, Unclear


def amount(number, unit=None, per=None):
    return Amount(F(number), unit, per)


def clock(hour, minute=0, zone=None):
    return Clock(3600 * hour + 60 * minute, zone)


SPELLINGS = {
    "−5|-5|minus 5|minus five": amount(-5),
    "-$50|$-50|−$50|-50 dollars": amount(-50, "USD"),
    ".5|0.5|1/2|½|one half|zero point five": amount("1/2"),
    "$.99|$0.99|US$0.99": amount("0.99", "USD"),
    "1 1/2|1½|1 ½|one and a half": amount("3/2"),
    "⅓|one third|1/3": amount("1/3"),
    "1,500|1\u2009500|1'500|1.5k|1.5e3|fifteen hundred": amount(1500),
    "1,00,000|a hundred thousand|100 000": amount(100_000),
    "2 million|two million|2M": amount(2_000_000),
    "half a million": amount(500_000),
    "£2.5m|£2.5 million|GBP 2,500,000": amount(2_500_000, "GBP"),
    "$40k|$40K|$40,000 USD": amount(40_000, "USD"),
    "$50 CAD|C$50": amount(50, "CAD"),
    "twenty-one|Twenty one": amount(21),
    "two hundred and fifty": amount(250),
    "one million two hundred thousand and five": amount(1_200_005),
    "a hundred": amount(100),
    "two dozen": amount(24),
    "twice": amount(2),
    "1.234,56": amount("1234.56"),
    "€1,5|1,50 €": amount("3/2", "EUR"),
    "half an hour|½ hour|0.5h": amount("1/2", "hour"),
    "three quarters of an hour": amount("3/4", "hour"),
    "an hour and a half|one and a half hours": amount("3/2", "hour"),
    "1 hour 30 minutes|1h 30m|1 hr 30|90 mins": amount(90, "minute"),
    "a week|one week": amount(1, "week"),
    "once a year|1 time per year|once annually": amount(1, None, "year"),
    "5%|5 %|5 per cent|five percent": amount(5, "percent"),
    "EUR 30|30 euros|€30|30€|30 EUR": amount(30, "EUR"),
    "50p|50 pence|£0.50": amount("1/2", "GBP"),
    "99 cents|99¢": amount(99, "cent"),
    "22 lb|22lbs": amount(22, "lb"),
    "1.2s|1.2 seconds": amount("1.2", "second"),
    "800ms": amount(800, "ms"),
    "three full days|3 calendar days|three (3) days|3-day": amount(3, "day"),
    "5 business days|five working days": amount(5, "working day"),
    "10 consecutive nights": amount(10, "night"),
    "6 ft 2 in|6 feet 2 inches|6 foot 2": amount(74, "inch"),
    "−5 degrees|5 degrees below zero": amount(-5, "degree"),
    "-18°C|-18 degrees Celsius": amount(-18, "°C"),
    "£1,500 a month|£1,500/month|£1,500 pcm|£4,500 every 3 months": amount(1500, "GBP", "month"),
    "£5 every single day": amount(5, "GBP", "day"),
    "40 hours a week|40 working hours per week": amount(40, "hour", "week"),
    "135 g/km": amount(135, "g", "km"),
    "30 mph|30 miles an hour": amount(30, "mile", "hour"),
    "€110 per night": amount(110, "EUR", "night"),
    "8 months and 27 days": Period(F(8), F(27 * 86400)),
    "2 years less a day": Period(F(24), F(-86400)),
    "12 noon|noon|12pm|12:00": clock(12),
    "midnight|24:00": clock(24),
    "12am|00:00": clock(0),
    "9am|9 a.m.|09:00|nine o'clock in the morning": clock(9),
    "9.30 am|9:30 AM|9:30|half past 9 am": clock(9, 30),
    "16:00|4 pm": clock(16),
    "5pm EST": clock(17, zone="EST"),
    "3pm on 12 March 2025|12 March 2025 at 15:00|2025-03-12T15:00": Date(2025, 3, 12, clock(15)),
    "10:00 on Tuesday, June 10, 2025": Date(2025, 6, 10, clock(10)),
    "May 2, 2025|2 May 2025|2nd May, 2025|2025-05-02|2-May-2025|2 may 2025": Date(2025, 5, 2),
    "2nd of May|May 2nd|2 May": Date(None, 5, 2),
    "13/06/2024|6/13/2024|13.06.2024|13/6/24": Date(2024, 6, 13),
    "05/05/2024": Date(2024, 5, 5),
    "5 Jan 2024|Jan. 5, 2024": Date(2024, 1, 5),
    "March 2025": Date(2025, 3),
    "05/06/2024": Ambiguous((Date(2024, 6, 5), Date(2024, 5, 6)), ""),
    "5:30|half past five": Ambiguous((clock(5, 30), clock(17, 30)), ""),
    "40 pounds": Ambiguous((amount(40, "GBP"), amount(40, "lb")), ""),
}


@pytest.mark.parametrize("spellings", SPELLINGS)
def test_a_spelling_has_its_value_alone_and_in_a_sentence(spellings):
    for text in spellings.split("|"):
        value = parse_value(text)
        assert (value, value.text) == (SPELLINGS[spellings], text)
        assert find_values(f"It is {text}, they say.") == [(6, 6 + len(text), value)]


@pytest.mark.parametrize(
    "text",
    """SEV1|p99|tier-1|PR #4812|INC-231|MATB1|v2.5.1|2.5.1|24/7|401(k)|C-3PO|the 3rd year|first
    |the twenty-first day|no one|one of them|one who pays|a third party|10.0.0.1|call 555-1234|007
    |you may march in a second line with us|once it is signed|the 1990s|in their 20s|1080p|5G
    |1,2x|a Day Pass|(555) 123-4567
    |COVID-19|10^3|5'11|report_2024.pdf|many hours a week|one-off""".replace("\n    ", "").split(
        "|"
    ),
)
def test_names_codes_and_words_hold_no_value(text):
    assert find_values(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It has 3 approvals.", {"3": "3"}),
        ("Ann is 19 years old.", {"19 years": "19 years"}),
        ("a 16-year-old", {"16-year": "16 years"}),
        ("3 visits a week", {"3": "3"}),
        ("Give 2 people notice within a week.", {"2": "2", "a week": "1 week"}),
        ("Put 5 in the box; 2 may stay.", {"5": "5", "2": "2"}),
        ("2 second chances", {"2": "2"}),
        ("at least one of them", {"one": "1"}),
        ("Anyone who is <=18 or ≥65", {"18": "18", "65": "65"}),
        ("Pay £10 to 20 people.", {"£10": "£10", "20": "20"}),
        ("£50 minus £5", {"£50": "£50", "£5": "£5"}),
        ("£50 a week later", {"£50": "£50", "a week": "1 week"}),
        ("In May 20 days were lost.", {"20 days": "20 days"}),
        ("In May 5% left, in June 5,000.", {"5%": "5%", "5,000": "5,000"}),
        ("Age:18", {"18": "18"}),
        ("1 to 120", {"1": "1", "120": "120"}),
        ("9am to 4pm", {"9am": "9am", "4pm": "4pm"}),
        ("9-5pm", {"9": "9am", "5pm": "5pm"}),
        ("2-5pm", {"2": "2pm", "5pm": "5pm"}),
        ("09:00-17:00", {"09:00": "9am", "17:00": "5pm"}),
        ("10-20 kg", {"10": "10 kg", "20 kg": "20 kg"}),
        ("5–7 days", {"5": "5 days", "7 days": "7 days"}),
        ("5%-10%", {"5%": "5%", "10%": "10%"}),
        ("-5 to 5°C", {"-5": "-5°C", "5°C": "5°C"}),
        ("£2-3m", {"£2": "£2m", "3m": "£3m"}),
        ("£5 to £9 a day", {"£5": "£5 a day", "£9 a day": "£9 a day"}),
        ("between 5 and 10 years", {"5": "5 years", "10 years": "10 years"}),
        ("between 1 hour and 90 minutes", {"1 hour": "1 hour", "90 minutes": "90 minutes"}),
        ("5-7 June 2025", {"5": "2025-06-05", "7 June 2025": "2025-06-07"}),
        ("June 5-7, 2025", {"June 5": "2025-06-05", "7, 2025": "2025-06-07"}),
        ("20 Dec to 3 Jan 2025", {"20 Dec": "2024-12-20", "3 Jan 2025": "2025-01-03"}),
    ],
)
def test_what_is_found_in_a_text(text, expected):
    found = {text[start:end]: value for start, end, value in find_values(text)}
    assert found == {span: parse_value(meant) for span, meant in expected.items()}


@pytest.mark.parametrize(
    "text",
    [
        "1,5",
        "1 500 euros",
        "5 pounds 50",
        "1,23,4",
        "1e999999",
        "9" * 5000,
        "31 February 2025",
        "13/13/2024",
        "ten (12) days",
    ],
    ids=lambda text: text[:16],
)
def test_what_cannot_be_read_is_kept_as_unclear(text):
    assert isinstance(parse_value(text), Unclear)


PIECES = """0 1 5 12 29 31 2024 0000 9999 1,5 .5 ½ 1/2 - − – / : . , £ $ % m s in am
    May Feb a an half
    one hundred million and to per every less past 000
    day days month year ft pounds noon midnight T e İ ٣"""


@settings(derandomize=True, max_examples=600, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split() + [" "] * 25), max_size=14).map("".join))
def test_any_text_gives_ordered_spans_of_itself(text):
    found = find_values(text)
    edges = [0, *(edge for start, end, _ in found for edge in (start, end)), len(text)]
    assert edges == sorted(edges)
    assert [value.text for *_, value in found] == [text[start:end] for start, end, _ in found]
