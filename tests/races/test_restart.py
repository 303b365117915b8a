from tests.support.clients import Bot
from tests.support.data import WIN


def test_a_race_survives_kill_9_in_its_lobby_in_its_countdown_and_under_way(installation):
    site = installation.serve()
    site.stock_up()
    ada, bob = Bot(site.url, "Ada"), Bot(site.url, "Bob")
    race = ada.post("/races", game="maze")["id"]
    ada.post(f"/races/{race}/ready")

    site.kill()
    site.sql("UPDATE games_entrant SET seen_at = '2999-01-01 00:00:00'")  # However long it is down.
    site.serve()
    assert ada.get(f"/races/{race}")["racers"][0]["ready"]
    assert bob.post(f"/races/{race}/ready")["status"] == "countdown"

    site.kill()
    site.serve()
    with ada.follow(race) as line, bob.follow(race):
        running = line.first if line.first["status"] == "running" else line.until("running")
    hers, his = (each["attempt"] for each in running["racers"])
    with ada.sit(hers) as table:
        before = table.play(WIN[:20])

    site.kill()
    site.serve()
    with bob.follow(race) as line:
        assert line.first["racers"][0]["state"]["moves"] == 20
        assert line.first["time_ms"] > before["time_ms"]
        with ada.sit(hers) as table:
            table.play(WIN[20:], first_seq=21)
        with bob.sit(his) as table:
            table.play(WIN)
        result = line.until("over")["racers"]
    assert [(each["rank"], each["player"]["name"]) for each in result] == [(1, "Ada"), (2, "Bob")]
    site.check("verify_results")
