"""The page that offers the ready-made files. host_tests/pico/ boots the files themselves."""

import pytest

from workshop import ready_made


def open_from_the_app(phone, with_files):
    """By the keys, and once the service worker answers for the site."""
    (folder := phone.folder / "gadget").mkdir()
    ready_made.write_page(folder, with_files)
    for build in ready_made.BUILDS * with_files:
        (folder / build.file).write_text(build.display)
    tab = phone.play().cached()
    tab.look().get_by_role("link", name="Build the gadget").press("Enter")
    tab.page.wait_for_url(phone.url + "gadget/")
    return tab


@pytest.mark.parametrize("with_files", [True, False])
def test_no_link_is_dead_and_it_reads_at_any_size(phone, with_files):
    tab = open_from_the_app(phone, with_files)
    statuses = tab.page.evaluate("""() => Promise.all([...document.querySelectorAll("a, link, img")]
        .map(async (part) => (await fetch(part.href ?? part.src)).status))""")
    assert set(statuses) == {200}
    assert tab.page.locator("[download]").count() == 3 * with_files
    assert ("install --display waveshare-1.3" in tab.page.inner_text("main")) != with_files
    tab.page.click("summary")
    for size in ((320, 568), (1280, 800)):
        assert tab.resized(size).faults() == []
        assert tab.page.evaluate("document.documentElement.scrollWidth") == size[0]
    tab.page.get_by_role("link", name="play in the browser").click()
    assert tab.ready().tap("a").saved().game


def test_it_warns_and_credits_and_a_download_stays_out_of_the_offline_cache(phone):
    page = open_from_the_app(phone, True).page
    page.click("summary")
    text = " ".join(page.inner_text("main").split())
    warnings = ["not a Pico W or a Pico 2", "replaces any saves", "rajas-automa install"]
    warnings += ["BOOTSEL", "Nothing has run on a physical board"]
    notices = ["Rajas Automa contributors", "Open Font License", "Damien P. George"]
    notices += ["Pico SDK", "TinyUSB", "littlefs", "END OF TERMS AND CONDITIONS"]
    assert [words for words in warnings + notices if words not in text] == []
    with page.expect_download() as download:
        page.locator("li", has_text="Recommended").get_by_role("link").click()
    assert download.value.path().read_text() == "waveshare-1.3"
    kept = page.evaluate("""async () => {
        const cache = await caches.open((await caches.keys())[0]);
        return (await cache.keys()).map((request) => request.url);
    }""")
    assert kept and [url for url in kept if "/gadget/" in url] == []
