import socket
import sys

import pytest

from pyzzle import PyzzleError, PyzzleWarning, make_book

OPTIONS = {"width": 7, "epoch": 1, "seed": 1, "level": "easy", "verbose": False}


@pytest.fixture
def cluster():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        host="127.0.0.1",
        n_workers=2,
        threads_per_worker=1,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        yield cluster


@pytest.mark.filterwarnings("ignore::pyzzle.PyzzleWarning")
def test_a_cluster_makes_the_book_of_a_local_run(tmp_path, cluster):
    lists = ["animals", ["hippopotamus", "rhinoceros"], "pokemon"]
    with pytest.warns(PyzzleWarning) as far_notes:
        far = make_book(lists, tmp_path / "far.pdf", 6, scheduler=cluster.scheduler_address, **OPTIONS)
    assert cluster.scheduler.n_tasks >= 6
    with pytest.warns(PyzzleWarning) as near_notes:
        near = make_book(lists, tmp_path / "near.pdf", 6, jobs=1, **OPTIONS)
    assert [path.read_bytes() for path in far.puzzles] == [path.read_bytes() for path in near.puzzles]
    assert far.path.read_bytes() == near.path.read_bytes()
    assert len(far.failures) == 1
    ours = [[str(n.message) for n in notes if n.category is PyzzleWarning] for notes in (far_notes, near_notes)]
    assert ours[0] == ours[1]

    themes = [["cub", "wig", "bug"], ["horse", "sheep", "goat", "tractor", "rooster", "harvest", "oats", "tree"]]
    options = OPTIONS | {"width": None, "fit": True, "level": "1-2", "filler": "countries", "keyword": ["big", "star"]}
    far = make_book(themes, tmp_path / "far.pdf", scheduler=cluster.scheduler_address, **options)
    near = make_book(themes, tmp_path / "near.pdf", jobs=1, **options)
    assert len(far.puzzles) == 2
    assert far.path.read_bytes() == near.path.read_bytes()


def test_a_worker_with_another_version_is_named(tmp_path, cluster, monkeypatch):
    from distributed import Client

    def pose_as_another_pyzzle():
        import pyzzle

        pyzzle.__version__ = "0.0.1"

    def pose_as_another_python():
        from distributed import versions

        true = versions.get_system_info()
        versions.get_system_info = lambda: true | {"python": "3.9.1.final.0"}

    def refusal():
        with pytest.raises(PyzzleError) as error:
            make_book("animals", tmp_path / "book.pdf", 1, scheduler=cluster.scheduler_address, **OPTIONS)
        return str(error.value)

    odd = list(cluster.scheduler.workers)[-1]
    with Client(cluster) as client:
        client.run(pose_as_another_pyzzle, workers=[odd])
        assert f"{odd} has pyzzle-skeleton 0.0.1" in refusal()
        client.run(pose_as_another_python, workers=[odd])
    monkeypatch.setattr(Client, "run", lambda *_: pytest.fail("Code was sent to another Python."))
    assert f"{odd} runs Python 3.9," in refusal()


@pytest.fixture
def dead_address():
    """A port that this test holds, and that accepts no connection."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"tcp://127.0.0.1:{held.getsockname()[1]}"


def test_an_unreachable_scheduler_is_named(tmp_path, dead_address, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("pyzzle.books.workers._CONNECT_SECONDS", 0.2)
    with pytest.raises(PyzzleError, match=f"Cannot reach .*{dead_address}"):
        make_book("animals", tmp_path / "book.pdf", 1, scheduler=dead_address, **OPTIONS)


def test_without_dask_the_message_names_the_extra(tmp_path, dead_address, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(PyzzleError, match=r"\[dask\]"):
        make_book("animals", tmp_path / "book.pdf", 1, scheduler=dead_address, **OPTIONS)
