import json

from helpers import svmlab


def test_demo_grades_a_varied_class_outside_any_course(tmp_path):
    assert "demo/index.html" in svmlab("demo", cwd=tmp_path)
    records = [json.loads(path.read_bytes()) for path in tmp_path.glob("demo/results/*/*.json")]
    results = [result for record in records for result in record["exercises"]]
    assert len({record["student"] for record in records}) == 30
    assert len(list(tmp_path.glob("demo/feedback/*/*.html"))) == len(records)
    assert {result["status"] for result in results} == {"passed", "failed", "not_attempted", "error", "limit"}
    assert len({result["mistake"] for result in results}) > 10
    assert "holds other files" in svmlab("demo", "--out", ".", cwd=tmp_path, code=2)
