"""schema.org, RO-Crate, Bioschemas, GoodRelations and Open Graph, on made-up inputs."""

import json

import pytest

import kg2text

SCHEMA = "https://schema.org"
WEEK = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]


def node(kind, name=None, **properties):
    return {"@type": kind} | ({"name": name} if name else {}) | properties


def link(address):
    return {"@id": address}


def offer(price, **properties):
    return node("Offer", price=price, priceCurrency="GBP", **properties)


def assert_says(text, topic, says, never=()):
    assert text.removeprefix("The ").lstrip("“").startswith(topic), text
    assert not [phrase for phrase in says if phrase not in text], text
    assert not [phrase for phrase in never if phrase in text], text


@pytest.fixture
def describe_nodes(write):
    def run(*nodes, context=SCHEMA):
        path = write("page.jsonld", json.dumps({"@context": context, "@graph": nodes}))
        return kg2text.describe(path, model="template").text

    return run


def page_around(*nodes):
    """What a publishing system writes beside the thing that a page is about."""
    page, site = "https://example.org/page", "https://example.org/#site"
    crumbs = node("BreadcrumbList", itemListElement=[node("ListItem", "Home", position=1)])
    return [
        node("WebPage", "Page - Crumb", isPartOf=link(site), breadcrumb=crumbs, inLanguage="en-GB") | link(page),
        node("WebSite", "Crumb Online", potentialAction=node("SearchAction", target="/?s={q}")) | link(site),
        node("Organization", "Crumb Ltd", logo=node("ImageObject", width=60, height=60)),
        *(each | {"mainEntityOfPage": link(page)} for each in nodes),
    ]


ARTICLE = node("Article", headline="Why We Bake", author=node("Person", "Ana Vell"), wordCount=900)


def test_a_page_is_about_its_article(describe_nodes):
    text = describe_nodes(*page_around(ARTICLE))
    assert_says(text, "Why We Bake", ["article", "by Ana Vell"], ["Home", "Crumb", "900"])


def test_a_recipe_comes_before_the_article_around_it(describe_nodes):
    recipe = node("Recipe", "Weir Loaf", recipeIngredient=["rye flour", "salt"], cookTime="PT40M")
    recipe |= {"suitableForDiet": f"{SCHEMA}/VeganDiet", "nutrition": {"calories": "210 calories"}}
    text = describe_nodes(*page_around(ARTICLE, recipe))
    assert_says(text, "Weir Loaf", ["rye flour and salt", "40 minutes", "vegan diet", "210 calories"], ["Why We Bake"])


@pytest.mark.parametrize(
    ("offers", "says", "never"),
    [
        (offer("12.5", availability=f"{SCHEMA}/InStock"), ["£12.50", "in stock"], []),
        (offer(12, itemCondition="UsedCondition", seller=node("Store", "Crumb")), ["used", "sold by Crumb"], []),
        (
            node("AggregateOffer", lowPrice=8, highPrice=14, priceCurrency="GBP", offers=[node("Offer", url="/a")]),
            ["£8 to £14"],
            [],
        ),
        ([offer(8, availability="InStock"), offer(9, availability="OutOfStock")], ["£8"], ["stock"]),
        (offer(0, availability="InStock"), ["in stock"], ["£0", "free"]),
        (
            offer(8, priceSpecification=offer(11, priceType=f"{SCHEMA}/ListPrice") | node("UnitPriceSpecification")),
            ["costs £8", "list price of £11"],
            [],
        ),
        (
            node("Offer", priceSpecification=offer(2, referenceQuantity={"value": 100, "unitCode": "GRM"})),
            [],
            ["£2"],
        ),
    ],
)
def test_a_product_takes_the_facts_of_its_offers(describe_nodes, offers, says, never):
    text = describe_nodes(node("Product", "Weir Pump", color="Green", sku="WP-1", offers=offers))
    assert_says(text, "Weir Pump", says, [*never, "offer", "WP-1"])


def test_an_offer_and_a_nameless_review_are_about_their_item(describe_nodes):
    assert_says(describe_nodes(offer(30, itemOffered=node("Product", "Fen Valve"))), "Fen Valve", ["£30"])
    review = node("Review", author=node("Person", "Bo Lind"), reviewRating=node("Rating", ratingValue=4, bestRating=5))
    text = describe_nodes(review | {"itemReviewed": node("Restaurant", "Quern")})
    assert_says(text, "Quern", ["4 out of 5", "by Bo Lind"])


@pytest.mark.parametrize(
    ("address", "phrase"),
    [({"streetAddress": "4 Weir Lane"}, "at 4 Weir Lane, Oakby"), ({"addressCountry": "NO"}, "in Oakby, Norway")],
)
def test_a_business_has_an_address_hours_and_a_rating(describe_nodes, address, phrase):
    hours = {"dayOfWeek": [f"{SCHEMA}/{day}" for day in WEEK], "opens": "08:00", "closes": "16:00"}
    bakery = node("Bakery", "Crumb", address=node("PostalAddress", addressLocality="Oakby", **address))
    rating = node("AggregateRating", ratingValue=4.5, bestRating=5, reviewCount=12)
    text = describe_nodes(bakery | {"openingHoursSpecification": hours, "aggregateRating": rating})
    assert_says(text, "Crumb", [phrase, "Monday to Friday from 08:00 to 16:00", "4.5 out of 5 from 12 reviews"])


def test_a_closed_day_is_not_said_to_be_open(describe_nodes):
    days = [("Monday", "09:00", "12:00"), ("Sunday", "00:00", "00:00")]
    hours = [{"dayOfWeek": day, "opens": opens, "closes": closes} for day, opens, closes in days]
    text = describe_nodes(node("Library", "Oakby Library", openingHoursSpecification=hours))
    assert_says(text, "Oakby Library", ["open on Monday"], ["Sunday"])


@pytest.mark.parametrize(
    ("properties", "says", "never"),
    [
        ({"startDate": "2001-05-04"}, ["took place", "4 May 2001", "at Weir Hall", "£30 (Adult)"], ["will"]),
        ({"startDate": "2999-05-04"}, ["take place", "4 May 2999"], ["took"]),
        ({"startDate": "2001-05-04", "eventStatus": f"{SCHEMA}/EventCancelled"}, ["cancelled"], ["took", "£30"]),
    ],
)
def test_an_event_is_past_planned_or_called_off(describe_nodes, properties, says, never):
    event = node("Festival", "Weir Gala", location=node("Place", "Weir Hall"), offers=offer(30, name="Adult"))
    assert_says(describe_nodes(event | properties), "Weir Gala", says, never)


def test_a_job(describe_nodes):
    job = node("JobPosting", title="Night Miller", employmentType="PART_TIME", baseSalary=21000, salaryCurrency="GBP")
    job |= {
        "hiringOrganization": node("Organization", "Crumb"),
        "jobLocation": {"address": {"addressLocality": "Tarn"}},
    }
    assert_says(describe_nodes(job), "Night Miller", ["part-time", "at Crumb", "in Tarn", "£21,000"], ["PART_TIME"])


def test_an_article_appears_in_its_journal(describe_nodes):
    volume = node("PublicationVolume", volumeNumber="12", isPartOf=node("Periodical", "Mill Studies"))
    article = node("ScholarlyArticle", "On Burrs", author="Ana Vell")
    text = describe_nodes(article | {"isPartOf": node("PublicationIssue", issueNumber="3", isPartOf=volume)})
    assert_says(text, "On Burrs", ["in Mill Studies", "12"], ["part of"])


def test_a_crate_is_about_its_root(describe_nodes):
    profile = link("https://w3id.org/ro/crate/1.1")
    parts = {"mainEntity": link("flow.cwl"), "hasPart": [link("flow.cwl"), link("levels.csv")]}
    text = describe_nodes(
        node("CreativeWork", about=link("./"), conformsTo=profile) | link("ro-crate-metadata.json"),
        node("Dataset", "Weir Levels", author=node("Person", "Ana Vell"), **parts) | link("./"),
        node("File", "flow.cwl", programmingLanguage=node("ComputerLanguage", "CWL")) | link("flow.cwl"),
        node("File", "levels.csv", contentSize=420) | link("levels.csv"),
        context="https://w3id.org/ro/crate/1.1/context",
    )
    assert_says(text, "Weir Levels", ["by Ana Vell", "written in CWL"], ["levels.csv", "flow.cwl", "420"])


@pytest.mark.parametrize("namespace", ["https://bioschemas.org/terms/", "http://bioschemas.org/", f"{SCHEMA}/"])
def test_a_sample_in_any_of_its_namespaces(describe, namespace):
    text = describe(f"""@prefix bs: <{namespace}> .
        :s a bs:BioSample ; schema:name "Reed 7" ; bs:collector "Ana Vell" ; bs:isControl true ;
          <http://purl.org/dc/terms/conformsTo> <https://bioschemas.org/profiles/BioSample/0.1-DRAFT> .""").text
    assert_says(text, "Reed 7", ["biological sample", "collected by Ana Vell", "control"], ["DRAFT"])


def test_an_offering_is_about_its_product(describe):
    text = describe("""@prefix gr: <http://purl.org/goodrelations/v1#> .
        :shop a gr:BusinessEntity ; gr:legalName "Crumb Ltd" ; gr:offers :deal .
        :deal a gr:Offering ; gr:includes :pump ; gr:hasBusinessFunction gr:Sell ; gr:hasPriceSpecification
          [ a gr:UnitPriceSpecification ; gr:hasCurrency "GBP" ; gr:hasCurrencyValue 45 ; gr:hasUnitOfMeasurement "C62" ] ,
          [ a gr:DeliveryChargeSpecification ; gr:hasCurrency "GBP" ; gr:hasCurrencyValue 6 ] .
        :pump a gr:SomeItems ; gr:name "Weir Pump" ; gr:hasEAN_UCC-13 "0000000000017" ;
          gr:weight [ gr:hasValue 3 ; gr:hasUnitOfMeasurement "KGM" ] .""").text
    assert_says(text, "Weir Pump", ["£45", "by Crumb Ltd", "3 kilograms"], ["£6", "017", "C62"])


def test_open_graph_tags(describe):
    text = describe("""@prefix og: <http://ogp.me/ns#> . @prefix video: <http://ogp.me/ns/video#> .
        :page og:title "Low Water" ; og:type "video.movie" ; og:locale "en_GB" ; og:image:width "600" ;
          video:director "Ana Vell" ; video:duration "5400" .""").text
    assert_says(text, "Low Water", ["film", "directed by Ana Vell", "90 minutes"], ["600", "en_GB"])
