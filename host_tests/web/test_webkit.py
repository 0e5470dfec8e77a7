"""A second engine: WebKitGTK, the nearest to an iPhone's that can be driven on Linux."""

import json
import shutil
import subprocess
import time

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from rajas_automa.ui.app import UNSEEN_MS
from workshop import web
from workshop.browser import serving, steady_chance
from workshop.player import Player


@pytest.fixture
def webkit(monkeypatch):
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("the second engine needs Debian's webkit2gtk-driver and xvfb")
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1000x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            monkeypatch.setenv("DISPLAY", ":" + xvfb.stdout.readline().strip())
            monkeypatch.setenv("GDK_BACKEND", "x11")
            monkeypatch.setenv("LANGUAGE", "en")
            monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            xvfb.terminate()


@pytest.mark.timeout(300)
def test_a_whole_game_with_a_choice_a_typed_correction_and_its_line_in_the_log(
    site, webkit, tmp_path
):
    def until(script):
        WebDriverWait(webkit, 60).until(lambda _: webkit.execute_script(f"return {script}"))

    def click(part):
        time.sleep(UNSEEN_MS / 1000)
        webkit.find_element("css selector", part).click()

    def saved(name):
        (tmp_path / name).mkdir()
        item = webkit.execute_script("return localStorage['rajas-automa']")
        for path, content in json.loads(item).items():
            (tmp_path / name / path.removeprefix("/saves/")).write_bytes(content.encode("latin-1"))
        return Player(tmp_path / name)

    same_cards = f"<script>{steady_chance(1)}</script></head>".encode()
    page = site["index.html"].replace(b"</head>", same_cards)
    web.write(site | {"index.html": page}, tmp_path / "site")
    with serving(tmp_path / "site") as url:
        webkit.get(url)
        until("document.body.className === 'playing'")
        click("[name=level][value='2']")
        click(".main")
        player = saved("start")
        assert player.game.setup.level == "hard"
        for button in player.usual_game():
            click("#" + button)
        click("#y")
        labels = [row.label for row in player.press("y").app.page.rows]
        click(f"[data-tap='{labels.index('Correct')}']")
        click("[data-tap='0']")
        webkit.switch_to.active_element.send_keys("7")
        click(".main")
        player.table.answer("correct fame 7", "yours-crossed", "won")
        click("#y")
        click(f"[data-tap='{labels.index('My markers crossed')}']")
        click("#a")
        assert saved("end").game.answers == player.game.answers
        until("narration.textContent.includes('Victory')")
        click("#y")
        labels = [row.label for row in player.redraw().press("y").app.page.rows]
        click(f"[data-tap='{labels.index('History')}']")
        click(".games button")
        until("sheet.querySelector('a').href.includes('%22winner%22%3A%20true')")
