"""A Japanese Moodle class, from its zip to the files to upload, marked by two assistants with the network off."""

import zipfile
from html import unescape

from helpers import LESSON, SQUARED_NORM, configure, notebook, read_csv, records, svmlab, write, write_zip
from marking_page import HOSTILE, Marker

HEADER = (
    "ID,フルネーム,IDナンバー,ステータス,評点,最大評点,最終更新日時 (提出),最終更新日時 (評定),フィードバックコメント"
)
ON_TIME, TWO_DAYS_LATE = "2027年 04月 13日(火曜日) 21:00", "2027年 04月 15日(木曜日) 09:00"
RIGHT = r"スコアは $\|w\|$ で割る必要があります。"
# Made-up students: Moodle's id, name, time, written answers and code.
CLASS = [
    (5310, "見本 花", ON_TIME, RIGHT, {}),
    (5311, "架空 太郎", TWO_DAYS_LATE, RIGHT, {}),
    (5312, "仮名 蓮", ON_TIME, "線Aの方が安全だと思います。", {"distance": SQUARED_NORM}),
    (5313, "例題 結衣", ON_TIME, f"わかりません。{HOSTILE}", {}),
]


def grade_the_download(course):
    configure(
        course, f'timezone = "Asia/Tokyo"\nlate_percent_per_day = 10\n[lessons.{LESSON}]\ndue = 2027-04-13 23:59:00\n'
    )
    rows = [f"参加者{n},{name},27B{n},評定のため提出済み,,160,{time},-," for n, name, time, *_ in CLASS]
    write(course / "sheet.csv", "\n".join([HEADER, *rows]))
    files = {
        f"{name}_{n}_assignsubmission_file/{LESSON}.ipynb": notebook(written=text, **code)
        for n, name, _, text, code in CLASS
    }
    download = write_zip(course / "download.zip", files)
    svmlab("grade", download, "--out", "out", "--roster", "sheet.csv", "--jobs", "1", cwd=course)
    svmlab("mark", "--results", "out", "--split", "2", cwd=course)
    return [(course / "out" / "marking" / f"assistant-{number}.html").as_uri() for number in (1, 2)]


def mark_one(marker, keys_for_half_right="1"):
    if "スコア" in marker.answer:
        marker.press("f")
    elif "線A" in marker.answer:
        marker.press(keys_for_half_right)
    else:
        assert HOSTILE in marker.answer and marker.page.evaluate("window.taken") is None
        marker.press("0")
        marker.enter("c", "**ノルム** $\\|w\\|$ から考えましょう。")
    marker.press("Enter")


def mark_the_rest(marker, **how):
    for _ in CLASS:
        if not marker.is_finished:
            mark_one(marker, **how)
    assert marker.is_finished and not marker.errors
    assert all(url.startswith(("file:", "data:", "blob:")) for url in marker.requests)


def test_two_assistants_take_a_class_from_its_zip_to_the_sheet_and_feedback(course, page):
    first_file, second_file = grade_the_download(course)
    offline = lambda: page.context.browser.new_context(offline=True)  # noqa: E731

    with offline() as browser:
        first = Marker(browser.new_page(), first_file)
        mark_one(first)
        progress, early = first.page.inner_text("#progress"), first.download(course / "early.json")
        first.page.close()
        first = Marker(browser.new_page(), first_file)
        assert first.page.inner_text("#progress") == progress != "0 of 4 marked"
        mark_the_rest(first)
        from_first = first.download(course / "first.json")
    with offline() as browser:
        second = Marker(browser.new_page(), second_file)
        second.enter("a", "0.5", "図を使っています。")
        mark_the_rest(second, keys_for_half_right="3")
        from_second = second.download(course / "second.json")

    svmlab("import", from_second, from_first, "--results", "out", cwd=course)
    merged = records(course / "out")
    svmlab("import", early, from_second, "--results", "out", cwd=course)
    assert records(course / "out") == merged

    export = ["export", "moodle", "--results", "out", "--sheet", "sheet.csv", "--out", "up.csv", "--feedback", "up.zip"]
    svmlab(*export, cwd=course)
    rows = {row["フルネーム"]: row for row in read_csv(course / "up.csv")}
    grades = {name: float(row["評点"]) for name, row in rows.items()}
    half_right = 10 * (merged["27B5312"]["score"] + 1.5)
    assert grades == {"見本 花": 160, "架空 太郎": 128, "仮名 蓮": half_right, "例題 結衣": 120}
    assert "図を使っています。" in rows["仮名 蓮"]["フィードバックコメント"]
    with zipfile.ZipFile(course / "up.zip") as archive:
        pages = {name.split("_")[1]: archive.read(name).decode() for name in archive.namelist()}
    assert pages.keys() == {"5310", "5311", "5312", "5313"}
    assert "<strong>ノルム</strong> <math" in pages["5313"] and "見本" not in pages["5313"]
    assert HOSTILE not in pages["5313"] and HOSTILE in unescape(pages["5313"])

    with offline() as browser:
        stricter = Marker(browser.new_page(), first_file)
        mark_the_rest(stricter, keys_for_half_right="0")
        svmlab("import", stricter.download(course / "third.json"), "--results", "out", cwd=course)
    assert [student for student, record in records(course / "out").items() if record["status"] == "waiting"] == [
        "27B5312"
    ]
    assert "27B5312" in svmlab("decide", "--results", "out", cwd=course)
