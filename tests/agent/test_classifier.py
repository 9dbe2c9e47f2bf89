import numpy as np

from regulars.agent.responder.classifier import _Fit


def test_the_weights_are_solved_once_and_again_if_their_file_is_cut_short(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "new"))
    solved, solve = [], np.linalg.solve
    monkeypatch.setattr(np.linalg, "solve", lambda *given: solved.append(1) or solve(*given))
    first = _Fit(None).weights
    assert (np.array_equal(_Fit(None).weights, first), len(solved)) == (True, 1)
    (file,) = tmp_path.rglob("*.npy")
    file.write_bytes(file.read_bytes()[:500])
    assert (np.allclose(_Fit(None).weights, first), len(solved)) == (True, 2)
