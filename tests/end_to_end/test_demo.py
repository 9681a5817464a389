import json

from helpers import read_csv, svmlab


def test_demo_runs_a_varied_term_outside_any_course(tmp_path):
    assert "demo/index.html" in svmlab("demo", cwd=tmp_path)
    records = [json.loads(path.read_bytes()) for path in tmp_path.glob("demo/results/*/*.json")]
    results = [result for record in records for result in record["exercises"]]
    assert len(read_csv(tmp_path / "demo" / "term.csv")) == 30
    assert len(list(tmp_path.glob("demo/feedback/*/*.html"))) == len(records)
    assert {result["status"] for result in results} == {"passed", "failed", "not_attempted", "error", "limit"}
    assert len({result["mistake"] for result in results}) > 10
    assert {answer["status"] for record in records for answer in record["written"]} == {"marked", "waiting", "blank"}
    asked = svmlab("decide", "--results", "demo", cwd=tmp_path)
    assert all(kind in asked for kind in ("disagreement", "outdated-override", "lower-resubmission"))
    assert "holds other files" in svmlab("demo", "--out", ".", cwd=tmp_path, code=2)
