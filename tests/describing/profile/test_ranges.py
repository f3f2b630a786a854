"""Two columns that are the ends of one thing."""

import pytest

import kg2text

DAYS = [("1964-05-01", "1974-06-02"), ("1980-03-04", ""), ("", "1990-07-08"), ("2001-01-02", "2141-05-06")]
YEARS = [("1964", "1974"), ("1980", ""), ("", "1990"), ("2001", "2011")]
COUNTS = [("2", "6"), ("3", ""), ("", "8"), ("4", "9")]
NAMES = ["Alder", "Birchby", "Corvin", "Dunmere"]


@pytest.fixture
def texts(tmp_path):
    """The paragraphs of a thing with both ends, one with the first, one with the last, and another with both."""

    def tell(headings, rows):
        path = tmp_path / "mills.csv"
        lines = [f"{name},Tarn,{first},{last}" for name, (first, last) in zip(NAMES, rows, strict=True)]
        path.write_text("\n".join([f"name,town,{headings}", *lines]))
        told = {each.topic: each.text for each in kg2text.describe_all(path, model="template")}
        return [told[name] for name in NAMES]

    return tell


@pytest.mark.parametrize(
    ("headings", "state"),
    [
        ("OperationalFrom,OperationalTo", "was operational"),
        ("active from,active until", "was active"),
        ("effective_from,effective_through", "was effective"),
        ("Open from,Open to", "was open"),
        ("in service from,in service to", "was in service"),
        ("member from,member to", "was a member"),
        ("employed from,employed to", "was employed"),
        ("served from,served to", "served"),
        ("runs from,runs to", "ran"),
    ],
)
def test_a_state_that_has_ended_is_told_in_the_past(texts, headings, state):
    both, _, last, _ = texts(headings, DAYS)
    assert both.endswith(f"It {state} from 1 May 1964 to 2 June 1974.")
    assert last.endswith(f"It {state} until 8 July 1990.")
    both, _, last, _ = texts(headings, YEARS)
    assert both.endswith(f"It {state} from 1964 to 1974.")
    assert last.endswith(f"It {state} until 1990.")


def test_a_state_that_has_not_ended_is_told_in_the_present(texts):
    _, first, _, both = texts("open from,open to", DAYS)
    assert first.endswith("It is open from 4 March 1980.")
    assert both.endswith("It is open from 2 January 2001 to 6 May 2141.")


@pytest.mark.parametrize(
    ("headings", "rows", "of_both", "of_the_last"),
    [
        ("lease from,lease to", YEARS, "lease was from 1964 to 1974", "had a lease until 1990"),
        ("year from,year to", YEARS, "dates were from 1964 to 1974", "end date was 1990"),
        ("from,to", YEARS, "dates were from 1964 to 1974", "end date was 1990"),
        ("actual start,actual end", YEARS, "actual start was 1964", "actual end was 1990"),
        ("price from,price to", YEARS, "a price of 1,964 to 1,974", "a price of up to"),
        ("guests from,guests to", COUNTS, "2 to 6 guests", "up to 8 guests"),
        ("aged from,aged to", COUNTS, "aged 2 to 6", "aged up to 8"),
        ("pages from,pages to", COUNTS, "on pages 2–6", "ends on page 8"),
    ],
)
def test_other_ends_are_told_by_what_they_are_the_ends_of(texts, headings, rows, of_both, of_the_last):
    both, _, last, _ = texts(headings, rows)
    assert of_both in both
    assert of_the_last in last


@pytest.mark.parametrize("label", ["due", "from", "price from", "priced to"])
def test_an_amount_that_looks_like_a_year_is_not_told_as_a_date(label):
    text = kg2text.describe([("Alder", "town", "Tarn"), ("Alder", label, "1500")], model="template").text
    assert "date" not in text
    assert "until" not in text


@pytest.mark.parametrize(
    ("label", "date", "expected"),
    [
        ("active until", "1990-07-08", "Alder was active until 8 July 1990."),
        ("active until", "2190-07-08", "Alder is active until 8 July 2190."),
        ("current to", "1990-07-08", "Alder was current to 8 July 1990."),
        ("open until", "1990-07-08", "Alder was open until 8 July 1990."),
        ("closed until", "2190-07-08", "Alder is closed until 8 July 2190."),
        ("expires on", "1990-07-08", "Alder expired on 8 July 1990."),
        ("closes", "1990-07-08", "Alder closed on 8 July 1990."),
        ("closes", "2190-07-08", "Alder closes on 8 July 2190."),
        ("begins", "1990-07-08", "Alder began on 8 July 1990."),
        ("dates from", "1990-07-08", "Alder dates from 8 July 1990."),
        ("moved to", "1990-07-08", "moved to 8 July 1990."),
    ],
)
def test_a_label_in_the_present_takes_its_tense_from_its_date(label, date, expected):
    assert kg2text.describe([("Alder", label, date)], model="template").text.endswith(expected)
