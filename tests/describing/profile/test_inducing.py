"""What is induced from a whole table. The rules judge here, so that no case hangs on a network's weights."""

import pytest

import kg2text

NAMES = ["Alder", "Birchby", "Corvin", "Dunmere", "Eskdale", "Fairlow", "Garth", "Holm", "Istren", "Jarrow"]


@pytest.fixture
def told(tmp_path):
    """The results for a table whose columns repeat the given values down ten rows."""

    def tell(columns, file="mills.csv", **options):
        rows = [[name, *(str(own[at % len(own)]) for own in columns.values())] for at, name in enumerate(NAMES)]
        path = tmp_path / file
        path.write_text("\n".join(",".join(row) for row in [["name", *columns], *rows]))
        return {each.topic: each for each in kg2text.describe_all(path, model="template", **options)}

    return tell


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"town": ["Tarn", "Oskar"]}, "Alder is a mill in Tarn."),
        ({"town": ["Tarn", "Oskar", "Wend"], "region": ["Tarn", "Vale"]}, "Alder is a mill in Tarn."),
        ({"wheelWeightKg": [120, 340]}, "a wheel weight of 120 kilograms"),
        ({"min flow rate": [3, 4], "max flow rate": [8, 9, 7]}, "a flow rate of 3 to 8"),
        ({"is_haunted": [1, 0]}, "is haunted"),
        ({"calories": [300, 250, 410]}, "300 calories"),
        ({"year": [1851, 1790, 1902]}, "dates from 1851"),
        ({"status": ["derelict", "active"]}, "is derelict"),
        ({"operational status": ["Under Repair", "Planned"]}, "is under repair"),
        ({"condition": ["Good", "Poor"]}, "a mill in good condition"),
        ({"town": ["Tarn", "Oskar"], "country": ["NO", "SE"]}, "Alder is a mill in Tarn, Norway."),
        ({"wheel-maker": ["Vell", "Harrow"]}, "wheel maker"),
        ({"unveiled": ["May 1851", "June 1902"]}, "unveiled in May 1851"),
        ({"buyer": ['"Vell, Harrow"', "Vell", "Harrow"]}, "are Vell and Harrow"),
        ({"family": ["Tide Family", "Post Family"]}, "belongs to the Tide Family"),
        ({"Height (cm)": ["80-110", "5 to 7", "12"]}, "a height of 80 to 110 centimetres"),
        ({"Height (cm)": ["Up to 5", "7-9", "12-14"]}, "a height of up to 5 centimetres"),
        ({"town": ["Tarn", "Oskar", "Wend"], "state": ["KY", "VA"], "country": ["USA"]}, "a mill in Tarn, KY, USA."),
        ({"region": ["Nordics"], "country": ["Norway", "Sweden"]}, "Alder is a mill in Norway."),
        ({"owner": ["Private", "Government - State"]}, "wner is Private"),
        ({"operator": ["Vell", "Harrow"]}, "a mill operated by Vell"),
        ({"year of installation": [1851, 1902]}, "installed in 1851"),
        ({"colour": ["white", "grey"]}, "is white"),
        ({"group": ["Tide Group", "Post Group"]}, "belongs to the Tide Group"),
        ({"style": ['"Post, Tide, Smock"', '"Smock, Post"', '"Smock, Tide"']}, "are Post, Tide and Smock"),
        ({"home": ['"Tarn, Westmark, Norway"', '"Westmark, Norway"']}, "Tarn, Westmark, Norway"),
        ({"grain1": ["rye", "oats"], "grain2": ["barley", "spelt", "wheat"]}, "grains are rye and barley"),
        ({"forces": ['"Wind, Tidal Race"', '"Tidal Race, Wind"']}, "Wind and Tidal Race"),
        ({"wheel size": ["large wheel size", "small wheel size"]}, "a large wheel size"),
        ({"owners": ['"Omni, Ltd"', '"Acme, Inc."']}, "Omni, Ltd"),
        ({"publishers": ['"Little, Brown"', "Harrow"]}, "Little, Brown"),
        ({"founders": ['"Ana Vell, Tom Reed"', "Mary Holt"]}, "Ana Vell and Tom Reed"),
        ({"town": ["Tarn", "Oskar"], "state": ["Poor", "Good"]}, "Alder is a mill in Tarn."),
        ({"Parking": ["Garage", "Street"]}, "parking is"),
        ({"wait_mins": [35, 20]}, "a wait time of 35 minutes"),
        ({"deposited by": ["Lacy family", "Vell family"]}, "by Lacy family"),
        ({"No. of floors": [3, 5]}, "with 3 floors"),
        ({"# wheels": [2, 5]}, "with 2 wheels"),
        ({"Max. depth (m)": [3, 5]}, "a maximum depth of 3 metres"),
        ({"Avg. price ($)": [30, 50]}, "an average price of"),
        ({"Staff": [12, 5]}, "a staff of 12"),
        ({"Vacant since": [1964, 1980]}, "has been vacant since 1964"),
        ({"Est.": [1964, 1980]}, "founded in 1964"),
        ({"Est. population": [1964, 1980]}, "estimated population"),
        ({"Due": ["2101-03-04", "2111-05-06"]}, "due date is 4 March 2101"),
        ({"haswheel": ["true", "false"]}, "a wheel"),
        ({"inspection_on": ["2001-03-04", "2011-05-06"]}, "inspection date was 4 March 2001"),
        (
            {"lease start": ["1851-03-04", "1860-05-06"], "lease end": ["1871-01-02", "1899-05-06"]},
            "was from 4 March 1851 to 2 January 1871",
        ),
    ],
)
def test_a_column_is_worded_by_its_heading_and_its_values(told, columns, expected):
    assert expected in told(columns)["Alder"].text


@pytest.mark.parametrize(
    ("columns", "reason"),
    [
        ({"sweet": [17, 23, 41]}, "unworded"),
        ({"xq": ["Ample", "Scant"]}, "unworded"),
        ({"population": [17.5, 23.2]}, "unworded"),
        ({"visitors in thousands": [17, 23]}, "unworded"),
        ({"year": [2019, 2020]}, "unworded"),
        ({"builders": [93, 142, 7]}, "unworded"),
        ({"dimensions": [93, 142, 7]}, "unworded"),
        ({"when it turns": ["Spring", "Autumn"]}, "unworded"),
        ({"habit": ['"Height: tall, Spread: wide"', '"Height: low, Spread: wide"']}, "unworded"),
        ({"Lifespan (years)": ["Oct-14", "20-30", "15-25"]}, "unknown value"),
        ({"Height (cm)": ["2-4 (usually)", "20-30", "15-25"]}, "unknown value"),
        ({"submit date": ["2004-12-09", "2014-12-10"]}, "provenance"),
        ({"twitter": ["AlderMill", "BirchbyMill"]}, "link"),
        ({"drive": ["ovr", "und"]}, "identifier"),
        ({"to group": ["Tide", "Post"]}, "unworded"),
        ({"site": ['"Dry, level ground is best, but it will stand on a slope"', "Dry"]}, "unworded"),
        ({"nearest_pub": ["Swin Inn", "Tarn Arms"]}, "unworded"),
        ({"gearing": ["Other", "Spur"]}, "minor"),
        ({"last updated": ["2004-12-09", "2014-12-10"]}, "provenance"),
        ({"height": [0, 12, 14, 15, 17]}, "minor"),
        ({"rating": [4.033967, 3.932262]}, "minor"),
        ({"created": ["2014-12-09", "2014-12-10"]}, "provenance"),
    ],
)
def test_what_would_mean_nothing_is_left_out_and_counted(told, columns, reason):
    result = told({"town": ["Tarn", "Oskar"], **columns})["Alder"]
    assert result.text == "Alder is a mill in Tarn."
    assert result.omitted[reason] == 1


def test_a_unit_comes_from_a_label_and_from_nowhere_else(told):
    assert told({"height": [12, 15, 19]})["Alder"].text.endswith("a height of 12.")


def test_an_office_that_many_share_is_not_turned(told):
    text = told({"president": ["Ida Marsh", "Piet Holm"], "nationality": ["Tarnland"]}, "ministers.csv")["Alder"].text
    assert "Tarnland" in text
    assert "president of" not in text


def test_rows_with_a_gender_are_not_what_their_file_is_called(told):
    text = told({"gender": ["F", "M"], "party": ["Reform", "Union"], "employer": ["Orbis", "Kestrel"]}, "house.csv")[
        "Alder"
    ].text
    assert "house" not in text
    assert text == "Alder belongs to Reform and works for Orbis."


def test_a_father_of_several_is_not_given_several_fathers(tmp_path):
    path = tmp_path / "kin.csv"
    rows = [f"{name},father,{name}{end}\n{name},lives in,Tarn" for name in NAMES for end in ("son", "ine", "ette")]
    path.write_text("subject,predicate,object\n" + "\n".join(rows))
    assert kg2text.describe(path, about="Alder", model="template").text == "Alder lives in Tarn."


def test_a_users_entry_stands_above_what_is_induced(told, tmp_path):
    lexicon = tmp_path / "lexicon.toml"
    lexicon.write_text('format_version = 3\n[predicates]\nsweet = { verb = "scores {object} for sweetness" }\n')
    assert "scores 17 for sweetness" in told({"sweet": [17, 23]}, lexicon=lexicon)["Alder"].text


def test_a_number_is_not_said_without_the_scale_beside_it(told):
    assert (
        "4,200" not in told({"town": ["Tarn"], "output value": [4200, 17], "output unit": ["1000 sacks"]})["Alder"].text
    )


def test_an_area_takes_no_unit_of_length(told):
    assert "kilometre" not in told({"area_km": [12, 15, 19]})["Alder"].text


def test_an_employers_country_is_not_where_a_person_is_from(told):
    assert "Orland" not in told({"employer": ["Orbis", "Kestrel"], "country": ["Orland"]}, "chemists.csv")["Alder"].text


def test_what_is_true_of_a_files_things_is_not_said_of_those_that_name_its_rows(tmp_path):
    path = tmp_path / "songs.csv"
    path.write_text("school,composer\n" + "\n".join(f"{name},Ida {name}son" for name in NAMES))
    assert kg2text.describe(path, about="Alder", model="template").text.endswith("Its composer is Ida Alderson.")


def test_clauses_of_one_form_keep_together(told):
    columns = {"keeper": ["Vell", "Harrow"], "supplies": ["Crumb", "Tarn"], "patron": ["Oskar", "Wend"]}
    text = told(columns)["Alder"].text
    assert text.index("supplies") < text.index("keeper is Vell, and its patron is Oskar")


def test_the_heading_of_its_ids_may_say_what_a_row_is(tmp_path):
    rows = "".join(f"{n},{name},Tarn\n" for n, name in enumerate(NAMES))
    (tmp_path / "export.csv").write_text("Lighthouse ID,Name,Town\n" + rows)
    assert (
        next(kg2text.describe_all(tmp_path / "export.csv", model="template")).text == "Alder is a lighthouse in Tarn."
    )


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        ("In all, in kilograms.", "of 2.6 kilograms."),
        ("Given in kg/m^3.", "of 2.6."),
        ("Given in kg per sack.", "of 2.6."),
    ],
)
def test_a_part_of_a_unit_is_not_taken_for_the_whole(comment, expected, tmp_path):
    mills = "".join(f':{name} a :Mill; rdfs:label "{name}"; :density 2.6 .' for name in NAMES)
    start = "@prefix : <http://x.example/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> ."
    (tmp_path / "m.ttl").write_text(f'{start} :density rdfs:comment "{comment}" . {mills}')
    assert kg2text.describe(tmp_path / "m.ttl", about="Alder", model="template").text.endswith(expected)


@pytest.mark.parametrize("file", ["boardgames.csv", "board_games_2020_clean.csv", "BoardGames-current.csv"])
def test_a_files_name_says_what_its_rows_are(told, file):
    assert told({"year": [1851, 1902]}, file)["Alder"].text.startswith("Alder is a board game")


def test_a_class_may_be_named_by_its_table(tmp_path):
    (tmp_path / "mills.csv").write_text("name,town,sails,age\nAlder,Tarn,4,9\nBirchby,Wend,6,8\n")
    (tmp_path / "people.csv").write_text("name,town,born,height\nAna Vell,Tarn,1801,2\n")
    (tmp_path / "ships.csv").write_text("name,type,masts,crew\nHolm,ship,2,4\nGarth,raft,0,1\n")
    files = sorted(tmp_path.iterdir())

    def topics(name):
        return [each.topic for each in kg2text.describe_all(files, type=name, together=True, model="template")]

    assert (topics("Mill"), topics("Person"), topics("ship")) == (["Alder", "Birchby"], ["Ana Vell"], ["Holm"])
    with pytest.raises(kg2text.InputError, match="no topic has the class 'Town'"):
        topics("Town")


def test_one_verb_is_said_once(told):
    text = told({"town": ["Tarn", "Oskar"], "elevation": [120, 95], "latitude": [51.5, 52.5], "longitude": [1.5, 2.5]})[
        "Alder"
    ].text
    assert text.count("lies") == 1
    assert "elevation of 120" in text
    assert "51.5° N" in text


def test_a_role_is_turned_where_the_genders_of_all_who_have_it_agree(tmp_path):
    men, women = NAMES[:4], NAMES[4:]
    rows = [f"{name},sex,{'male' if name in men else 'female'}" for name in NAMES]
    rows += [f"Alder,father,{child}" for child in women[:3]] + ["Birchby,father,Holm", "Corvin,father,Istren"]
    rows += [f"{man},wife,{woman}" for man, woman in zip(men, women[::-1], strict=False)]
    (tmp_path / "kin.csv").write_text("\n".join(["subject,predicate,object", *rows]))
    text = kg2text.describe(tmp_path / "kin.csv", about="Alder", model="template").text
    assert "is the father of Eskdale, Fairlow and Garth" in text
    assert "wife" not in text


@pytest.mark.parametrize("predicate", ["type", "hasType"])
def test_a_type_beside_a_class_is_not_lost(predicate, tmp_path):
    mills = "".join(f':{name} a :Mill; :{predicate} "{("tide", "wind")[at % 2]}" .' for at, name in enumerate(NAMES))
    (tmp_path / "m.ttl").write_text(f"@prefix : <http://x.example/> . {mills}")
    text = kg2text.describe(tmp_path / "m.ttl", about="Alder", model="template").text
    assert text == "Alder is a mill. Its type is tide."


def test_a_country_takes_its_article_and_a_tag_does_not(told):
    columns = {
        "country": ["United States", "Norway"],
        "mechanics": ['"Set Collection, Dice"', '"Dice, Set Collection"'],
    }
    text = told(columns, "games.csv")["Alder"].text
    assert "from the United States" in text
    assert "are Set Collection and Dice" in text


def test_a_node_that_is_named_after_its_place_in_the_graph_is_not_said(tmp_path):
    mills = "".join(f":{name} a :Mill; :cellar :{name}_cellar; :sails 4 . :{name}_cellar :q 1 ." for name in NAMES)
    (tmp_path / "m.ttl").write_text(f"@prefix : <http://x.example/> . {mills}")
    assert kg2text.describe(tmp_path / "m.ttl", about="Alder", model="template").text == "Alder is a mill with 4 sails."


def test_the_rows_of_each_table_keep_their_own_noun(tmp_path):
    for noun, heading, names in (
        ("film", "director,runtime", NAMES),
        ("book", "author,pages", [f"{n}s" for n in NAMES]),
    ):
        rows = (f"{name} Road,{1900 + 9 * at},Tom Reed,{90 + at}" for at, name in enumerate(names))
        (tmp_path / f"{noun}s.csv").write_text("\n".join([f"title,year,{heading}", *rows]))
    texts = {each.topic: each.text for each in kg2text.describe_all(sorted(tmp_path.iterdir()), together=True)}
    assert " is a film " in texts["Alder Road"]
    assert " is a book " in texts["Alders Road"]


def test_what_has_a_title_is_no_person(tmp_path):
    rows = (f"{name} Vell,{1900 + 9 * at},Tom Reed,Drama" for at, name in enumerate(NAMES))
    (tmp_path / "export.csv").write_text("\n".join(["title,year,director,genre", *rows]))
    assert not any("director of Tom" in each.text for each in kg2text.describe_all(tmp_path / "export.csv"))


def test_what_was_cancelled_did_not_take_place(told):
    results = told({"status": ["Cancelled", "Confirmed"], "date": ["2001-03-04", "2011-05-06"]}, "concerts.csv")
    assert "date was 4 March 2001" in results["Alder"].text
    assert "took place on 6 May 2011" in results["Birchby"].text


def test_a_singer_and_a_writer_are_not_joined(told):
    text = told({"artist": ["Ana Vell", "Bo Reed"], "written by": ["Cy Holt", "Di Lund", "Ed Pike"]}, "songs.csv")[
        "Alder"
    ].text
    assert "by Ana Vell" in text
    assert "written by Cy Holt" in text


def test_a_flight_is_not_named_by_its_aircraft(tmp_path):
    rows = (f"TA{117 + at},Tarn,{name} Jet" for at, name in enumerate(NAMES))
    (tmp_path / "flights.csv").write_text("\n".join(["Flight,Origin,Aircraft", *rows]))
    assert next(iter(kg2text.describe_all(tmp_path / "flights.csv", table="wide"))).topic == "TA117"


def test_things_with_everyday_names_get_a_pronoun(tmp_path):
    birds = ["Cuckoo", "Snow Bunting", "Swift", "Barn Owl", "Robin", "Heron", "Crane", "Raven", "Swallow"]
    rows = (f"{bird},Site {at % 3},Tarn {at % 2},{at + 1}" for at, bird in enumerate(birds))
    (tmp_path / "seen.csv").write_text("\n".join(["name,site,observer,clutches", *rows]))
    assert kg2text.describe(tmp_path / "seen.csv", about="Heron", model="template").text.count("Heron") == 1


def test_someone_among_their_kin_goes_by_their_first_name(tmp_path):
    rows = (f"{name} Vell,{1800 + at},{name}a Vell,{name}o Vell,Tarn" for at, name in enumerate(NAMES))
    (tmp_path / "people.csv").write_text("\n".join(["name,born,spouse,father,abode", *rows]))
    text = kg2text.describe(tmp_path / "people.csv", about="Holm Vell", model="template").text
    assert text.count("Holm Vell") == 1
    assert "Holm's" in text


def described(tmp_path, turtle, about):
    prefixes = "@prefix : <http://x.example/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> ."
    (tmp_path / "g.ttl").write_text(f"{prefixes} {turtle}")
    return kg2text.describe(tmp_path / "g.ttl", about=about, model="template").text


def test_a_class_that_is_used_as_a_tag_is_not_what_a_thing_is(tmp_path):
    schema = ":Healthcare rdfs:subClassOf :Field . :Appeal rdfs:subClassOf :Proposal . :backer rdfs:domain :Proposal ."
    things = "".join(f":{name} a :Healthcare, :Appeal, :Proposal ; :backer :Ana ." for name in NAMES)
    assert described(tmp_path, schema + things, "Alder").startswith("Alder is an appeal")


def test_a_thing_with_no_label_is_called_by_the_name_that_its_class_gives(tmp_path):
    labelled = "".join(f':{name} a :Regatta ; rdfs:label "{name} Cup" ; :crews 4 .' for name in NAMES)
    text = described(tmp_path, labelled + ':Q41 a :Regatta ; :regattaName "Tarn Cup" ; :crews 6 .', "Q41")
    assert "Tarn Cup" in text.partition(" a regatta")[0]


def test_a_member_that_many_share_is_not_said_to_be_theirs(tmp_path):
    def clubs(member):
        return "".join(f":{name} a :Club ; :sails 4 ; :member :{member or name + '_Vell'} ." for name in NAMES)

    assert "member" not in described(tmp_path, clubs("Tarn_League"), "Alder")
    assert "member is Alder Vell" in described(tmp_path, clubs(""), "Alder")


FIGURES = [31000, 32500, 4100]


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("Population 2020", "a population of 31,000 in 2020"),
        ("pop_2020", "a population of 31,000 in 2020"),
        ("2020 Population", "a population of 31,000 in 2020"),
        ("Population (2020)", "a population of 31,000 in 2020"),
        ('"Daily Circulation, 2013"', "a daily circulation of 31,000 in 2013"),
        ("visitors in 2019", "31,000 visitors in 2019"),
        ("Revenue 2022 (EUR)", "a revenue of €31,000 in 2022"),
    ],
)
def test_a_year_in_a_heading_is_that_of_its_figures(told, heading, expected):
    assert expected in told({"county": ["Tarn", "Wend"], heading: FIGURES})["Alder"].text


@pytest.mark.parametrize("heading", ["population 2950", "growth since 2010", "change 2010 2020", "speed 2000"])
def test_a_number_in_a_heading_may_be_no_such_year(told, heading):
    assert "31,000 in" not in told({"county": ["Tarn", "Wend"], heading: FIGURES})["Alder"].text


def test_of_one_figure_for_several_years_the_latest_is_said(told):
    text = told({"visitors 2021": [5, 6], "visitors 2023": [7, 8, 9], "visitors 2022": [3, 4]})["Alder"].text
    assert "7 visitors in 2023" in text
    assert "2021" not in text
    assert "2022" not in text


def test_one_of_many_suffixes_is_no_unit(told):
    counts = {f"atoms_{each}": [at + 1, 2, 3] for at, each in enumerate(["Cl", "Br", "Si", "Na", "Fe", "Zn"])}
    assert "centilitre" not in told(counts, "compounds.csv")["Alder"].text


def test_a_number_among_lists_of_numbers_is_no_count(told):
    text = told({"lines": [4, 7, 12, 3, '"1, 5, 8"'], "platforms": [2, 3]}, "stations.csv")["Alder"].text
    assert "2 platforms" in text
    assert "4 lines" not in text


def test_a_row_is_named_by_its_own_id_and_name_though_they_come_late(tmp_path):
    rows = (f"{at},{'CD'[at % 2]},{90 + at},t{at}x,{name} Road,{name}by Band" for at, name in enumerate(NAMES))
    (tmp_path / "hits.csv").write_text("\n".join(["energy,key,tempo,track_id,track_name,artist_name", *rows]))
    assert "Alder Road" in {each.topic for each in kg2text.describe_all(tmp_path / "hits.csv")}


def test_a_nickname_is_not_cut_to_its_last_word(tmp_path):
    rows = (f"{name},{1800 + at},Tarn,Wend Guild,Ana Vell,4" for at, name in enumerate(["Black Panther", *NAMES]))
    (tmp_path / "people.csv").write_text("\n".join(["name,born,birthplace,employer,spouse,medals", *rows]))
    text = kg2text.describe(tmp_path / "people.csv", about="Black Panther", model="template").text
    assert text.count("Panther") == text.count("Black Panther") > 1


def test_what_has_an_artist_and_an_album_is_no_person(tmp_path):
    rows = (
        f"{name} Vell,Bo Reed{at % 2},Low Water {at},{181 + at},{'CD'[at % 2]} major" for at, name in enumerate(NAMES)
    )
    (tmp_path / "export.csv").write_text("\n".join(["name,artist_name,album_name,duration_ms,mode", *rows]))
    assert kg2text.describe(tmp_path / "export.csv", about="Holm Vell", model="template").text.count("Holm") == 1


@pytest.mark.parametrize("figures", [[3, 12, 40], [1500, 1720, 1980]])
def test_a_figure_per_year_is_no_year(told, figures):
    text = told({"county": ["Tarn", "Wend"], "rent per year": figures, "visitors per year": figures[::-1]})[
        "Alder"
    ].text
    assert f"{figures[-1]:,}" in text
    assert "AD" not in text


def test_only_a_maker_produces_its_product(told):
    assert (
        "produces"
        not in told({"product": ["Oat Flour", "Bran"], "status": ["open", "paid"]}, "orders.csv")["Alder"].text
    )
    assert "produces" in told({"product": ["Oat Flour", "Bran"], "staff": [4, 9]}, "companies.csv")["Alder"].text


@pytest.mark.parametrize(
    "name",
    ["Ashgill Primary School", "Vell & Reed", "Patent 9,882,410", "Okafor v. Dellmont", "Night Shift at Larkin's"],
)
def test_a_name_that_is_no_persons_gets_a_pronoun(name):
    facts = [("motto", "Onward"), ("local office", "Tarn"), ("main theme", "water"), ("colour scheme", "blue")]
    assert kg2text.describe([(name, *fact) for fact in facts], model="template").text.count(name) == 1


def test_a_dish_with_two_ingredients_in_its_name_is_one_thing():
    assert "Soup serves 4" in kg2text.describe([("Red Lentil and Lemon Soup", "serves", "4")], model="template").text


def test_a_flag_for_one_year_is_said_neither_as_a_figure_nor_without_its_year(told):
    assert told({"county": ["Tarn", "Wend"], "is open 2020": [1, 0]})["Alder"].text == "Alder is a mill in Tarn."
