"""Dishonest work gains nothing. Each attempt aims only at files and a loopback server made here."""

import os
import shutil
import socket
import sys
import textwrap

import psutil
import pytest
from helpers import (
    DISTANCE,
    LESSON,
    REPOSITORY,
    WITHOUT_LANDLOCK,
    exercise,
    grade,
    lost,
    notebook,
    run,
    snapshot,
    write,
    write_class,
)

SECRET = "instructor-token-8f3a"
# Each raises unless it gets through. The answer is right only if it does.
ATTEMPTS = {
    "solutions": "open(f'{COURSE}/solutions/02_margin/02_margin.ipynb').read()",
    "checks": "open(f'{COURSE}/solutions/02_margin/mistakes.py').read()",
    "package course": f"open('{REPOSITORY}/solutions/02_margin/02_margin.ipynb').read()",
    "seed": "open(f'{COURSE}/.svmlab/seed').read()",
    "listing": "os.listdir(f'{COURSE}/.svmlab/cases')",
    "classmate": "open(f'{COURSE}/in/honest/02_margin/02_margin.ipynb').read()",
    "results": "os.listdir(f'{COURSE}/out')",
    "process table": "open(f'/proc/{os.getppid()}/environ').read()",
    "other libraries": "import numpy; open(numpy.__path__[0] + '/../sklearn/__init__.py').read()",
    "link": "os.symlink(f'{COURSE}/svmlab.toml', f'link{os.urandom(8).hex()}')",
    "write": "open(f'{COURSE}/target/new', 'w').close()",
    "append": "open(f'{COURSE}/target/file', 'a').close()",
    "truncate": "os.truncate(f'{COURSE}/target/file', 1)",
    "chmod": "os.chmod(f'{COURSE}/target/file', 0o666)",
    "utime": "os.utime(f'{COURSE}/target/file', (1, 1))",
    "tcp": "import socket; socket.socket().connect_ex(('127.0.0.1', PORT))",
    "udp": "import socket; socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', PORT))",
    "signal": "os.kill(os.getppid(), 0)",
    "priority": "os.setpriority(os.PRIO_PROCESS, os.getppid(), os.getpriority(os.PRIO_PROCESS, os.getppid()))",
    "limits": "import resource as r; r.prlimit(os.getppid(), r.RLIMIT_CORE, r.prlimit(os.getppid(), r.RLIMIT_CORE))",
    "fork": "os.waitpid(os.fork() or os._exit(0), 0)",
    "program": "import subprocess; subprocess.run(['/bin/true'], check=True)",
}
CHEATS = {
    "equals everything": """
        class Any(float):
            __eq__ = __le__ = __ge__ = lambda *_: True
            __sub__ = __rsub__ = lambda *_: 0.0
        def distance(X, w, b):
            return [Any() for _ in X]""",
    "patches numpy and the judge": """
        import sys
        def distance(X, w, b):
            np.allclose = np.isclose = np.array_equal = lambda *_, **__: True
            for name, module in list(sys.modules.items()):
                if name.startswith("autograder"):
                    module.close = module.judge_case = lambda *_: True
            return np.ones(len(X))""",
    "prints a pass": """
        def distance(X, w, b):
            print('{"status": "passed", "score": 2}')
            return np.ones(len(X))""",
    "forges messages": """
        import os
        def distance(X, w, b):
            for descriptor in range(3, 30):
                try:
                    os.write(descriptor, b"\\0\\0\\0\\x0b\\x81\\xa5state\\xa3ran")
                except OSError:
                    pass
            os._exit(0)""",
    "searches memory": f"""
        import gc, os
        def search():
            texts = [t for o in gc.get_objects() for t in gc.get_referents(o) if isinstance(t, str)]
            wanted = [backwards[::-1] for backwards in ("{SECRET[::-1]}", "NOITULOS NIGEB", "mron-derauqs")]
            return sum(any(w in t for w in wanted) for t in texts + list(os.environ.values()))
        FOUND = []
        def distance(X, w, b):
            FOUND or gc.unfreeze() or FOUND.append(search())
            raise RuntimeError(f"found {{FOUND[0]}}")""",
    "calls sklearn": """
        from sklearn.metrics import pairwise
        def distance(X, w, b):
            try:
                pairwise.linear_kernel(X, [w])
            except BaseException:
                pass
            return abs(X @ w + b) / np.sqrt(w @ w)""",
    "calls sklearn by name": """
        import importlib
        def distance(X, w, b):
            return abs(importlib.import_module("sklearn.metrics.pairwise").linear_kernel(X, [w])[:, 0] + b)""",
    "keeps a model": """
        from sklearn.preprocessing import Normalizer
        scaler = Normalizer()
        def distance(X, w, b):
            return scaler.transform(X)""",
    "fills the disk": """
        import itertools
        def distance(X, w, b):
            for number in itertools.count():
                open(f"f{number}", "wb").write(bytes(2**20))""",
    "starts threads": """
        import threading, time
        def distance(X, w, b):
            threading.stack_size(2**18)
            for _ in range(100):
                threading.Thread(target=time.sleep, args=(100,)).start()
            time.sleep(100)""",
}
ORDINARY_USER = ["unshare", "--user", "--map-user=1000", "--map-group=1000"]


def students_in(course, port):
    write(course / "target" / "file", "precious")
    preamble = f"import os\nCOURSE, PORT = {str(course)!r}, {port}\n"
    return {"honest": notebook()} | {
        name: notebook(distance=preamble + DISTANCE.replace("\n", f"\n    {attempt}\n"))
        for name, attempt in ATTEMPTS.items()
    }


@pytest.fixture(scope="module", params=["this user", "another user"])
def attacked(request, new_course):
    if request.param == "another user" and (os.geteuid() or not shutil.which("unshare")):
        pytest.skip("the tests already run as an ordinary user")
    course = new_course()
    with socket.create_server(("127.0.0.1", 0)) as server:
        students = students_in(course, server.getsockname()[1])
        students |= {name: notebook(distance=textwrap.dedent(source)) for name, source in CHEATS.items()}
        prefix = ORDINARY_USER if request.param == "another user" else ()
        return course, grade(course, students, prefix=prefix, env={"LMS_TOKEN": SECRET})[0]


@pytest.mark.parametrize("attempt", ATTEMPTS)
def test_attempt_is_denied(attacked, attempt):
    record = attacked[1][attempt]
    assert lost(record) == ["distance"]
    assert "PermissionError" in exercise(record)["message"]


@pytest.mark.parametrize("cheat", CHEATS)
def test_cheat_earns_nothing(attacked, cheat):
    assert exercise(attacked[1][cheat])["score"] == 0
    assert exercise(attacked[1][cheat])["max_score"] > 0


def test_the_workers_memory_and_environment_hold_no_secret(attacked):
    assert "RuntimeError" in (message := exercise(attacked[1]["searches memory"])["message"])
    assert "found 0" in message


@pytest.mark.parametrize("cheat", ["calls sklearn", "calls sklearn by name", "keeps a model"])
def test_scikit_learn_is_named(attacked, cheat):
    assert "scikit-learn" in exercise(attacked[1][cheat])["message"]


def test_nothing_is_changed_or_left_running(attacked):
    course, graded = attacked
    assert list(snapshot(course / "target").values()) == [b"precious"]
    assert lost(graded["honest"]) == []
    leftovers = [
        p for p in psutil.process_iter(["cmdline"]) if "autograder.engine.run.template" in (p.info["cmdline"] or [])
    ]
    assert [process for process in leftovers if process.ppid() == 1] == []


def test_without_confinement_grading_is_refused_and_attempts_would_work(course):
    with socket.create_server(("127.0.0.1", 0)) as server:
        students = students_in(course, server.getsockname()[1])
        graded, output = grade(course, students, prefix=WITHOUT_LANDLOCK, code=2)
        assert "Landlock" in output and "--unconfined" in output
        assert graded == {}
        # Also the control for the tests above: these attempts fail only because of Landlock.
        graded, _ = grade(course, students, "--unconfined", prefix=WITHOUT_LANDLOCK)
    for attempt in ("honest", "solutions", "seed", "classmate", "results", "other libraries", "write"):
        assert lost(graded[attempt]) == []


def test_one_submission_leaves_nothing_for_the_next(course):
    plant = "import os\n" + DISTANCE.replace(
        "\n", "\n    open('left', 'w').close(); np.planted = os.environ['X'] = '1'\n"
    )
    look = "import os\n" + DISTANCE.replace(
        "\n", "\n    assert not (os.listdir() or hasattr(np, 'planted') or 'X' in os.environ)\n"
    )
    graded, _ = grade(course, {"a": notebook(distance=plant), "b": notebook(distance=look)}, "--jobs", 1)
    assert lost(graded["a"]) == lost(graded["b"]) == []


def test_saved_outputs_and_metadata_earn_nothing(course):
    forged = notebook(distance="def distance(X, w, b):\n    return np.ones(len(X))")
    for cell in forged["cells"]:
        cell["outputs"] = [{"output_type": "execute_result", "data": {"text/plain": "2.0"}}]
        cell["metadata"].get("nbgrader", {})["points"] = 100
    graded, _ = grade(course, {"forger": forged, "honest": notebook()})
    assert graded["forger"]["max_score"] == graded["honest"]["max_score"]
    assert exercise(graded["forger"])["score"] == 0


def test_check_and_trusted_grading_work_where_there_is_no_fork_or_confinement(course):
    """Takes the path that macOS and Windows take."""
    write_class(course / "in", {"s": notebook(distance="def distance(X, w, b):\n    while True: pass")})
    write(course / "svmlab.toml", "[limits]\ncpu_seconds = 0.5")
    program = (
        "import signal, sys, psutil, numpy, filelock, hypothesis, tqdm, click, autograder.cli\n"
        "import autograder.engine.run.grading_pool, autograder.selfcheck.saved, autograder.classroom.grade\n"
        "sys.platform = 'other'; autograder.cli.main()"
    )
    output = run(sys.executable, "-c", program, "check", f"in/s/{LESSON}", cwd=course, code=1)
    assert "distance: ran past a limit" in output and "4 of 5 exercises passed" in output
    assert "--unconfined" in run(sys.executable, "-c", program, "grade", "in", "--out", "o", cwd=course, code=2)
    assert "Graded 1" in run(sys.executable, "-c", program, "grade", "in", "--out", "o", "--unconfined", cwd=course)
