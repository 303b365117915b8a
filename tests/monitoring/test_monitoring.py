from contextlib import closing

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.clients import Bot, browser
from tests.support.data import WIN
from tests.support.processes import wait_for

TOKEN = "a token for the tests' metrics"


def test_metrics_need_their_token_and_count_what_happens(installation):
    site = installation.serve(SAMEDEAL_METRICS_TOKEN=TOKEN)
    ada = Bot(site.url)
    # A monitor asks by an address that the site does not otherwise answer to.
    monitor = browser(site.url, headers={"Host": "10.0.0.5:8001"})
    with closing(monitor), ada.sit(ada.practise()) as table:
        table.play(WIN[:7])
        table.act("2C>3", 8)
        assert monitor.get("/").status_code == 400
        assert monitor.get("/healthz").text == "ok\n"
        for headers in ({}, ada.headers, {"Authorization": "Bearer é".encode()}):
            assert monitor.get("/metrics", headers=headers).status_code == 401
        text = monitor.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
    figures = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    assert figures["samedeal_actions_total",] == 7
    assert figures["samedeal_rejections_total", "illegal"] == 1
    assert figures["samedeal_sockets", "play"] == 1
    assert figures["samedeal_request_seconds_count", "401"] == 3
    assert figures["samedeal_database_up",] == figures["samedeal_redis_up",] == 1
    assert figures["samedeal_jobs_waiting", "advice"] == 0


def test_without_a_token_there_are_no_metrics(client):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404


def test_the_log_names_routes_without_their_secrets_and_does_not_repeat_itself(installation):
    site = installation.serve(SAMEDEAL_LOG_LEVEL="debug")
    with closing(browser(site.url)) as client:
        client.get(site.setup_link)
        assert client.post(site.setup_link).status_code == 403
        for _ in range(40):
            client.submit("/account/sign-in/", username="Ada\nFORGED")
    wait_for(lambda: "127.0.0.1 GET /setup/<str:secret>/ 200" in site.output)
    assert site.output.count(site.setup_link.split("/")[-2]) == 1
    assert 1 <= site.output.count("passwords_a_name_here") <= 15
    assert "\nforged" not in site.output.lower()


@pytest.mark.django_db
def test_static_files_are_kept_for_good_only_under_their_own_fingerprint(client, settings):
    caching = [
        client.get(f"{folder}js/play/game.js")["Cache-Control"]
        for folder in (settings.STATIC_URL, "/static/", "/static/0123456789ab/")
    ]
    assert ["immutable" in each for each in caching] == [True, False, False]
    assert "Cache-Control" not in client.get(f"{settings.STATIC_URL}js/none.js")
