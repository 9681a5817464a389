from autograder.common import languages


def translated(folder):
    languages._catalogue.cache_clear()
    return languages._catalogue(folder, "ja").gettext("margin")


def write_catalogue(folder, translation):
    (folder / "ja.po").write_text(f'msgid "margin"\nmsgstr "{translation}"\n', "utf-8")


def test_an_unchanged_catalogue_is_not_compiled_again(tmp_path, monkeypatch):
    write_catalogue(tmp_path, "マージン")
    translated(tmp_path)
    monkeypatch.delattr(languages, "_compile")
    assert translated(tmp_path) == "マージン"


def test_an_edit_takes_effect_at_once(tmp_path):
    write_catalogue(tmp_path, "余白")
    assert translated(tmp_path) == "余白"
    write_catalogue(tmp_path, "間隔")
    assert translated(tmp_path) == "間隔"


def test_a_catalogue_works_where_nothing_can_be_kept(tmp_path):
    (tmp_path / "__pycache__").touch()
    write_catalogue(tmp_path, "マージン")
    assert translated(tmp_path) == "マージン"
