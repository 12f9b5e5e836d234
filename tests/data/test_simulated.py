import numpy as np
import pytest

import labcode as lc

WORLD = lc.Simulation(truth=np.square, noise=0.5)


def test_a_sample_is_sorted_and_set_by_its_seed():
    first, again, other = (WORLD.sample(30, seed) for seed in (1, 1, 2))
    assert (np.diff(first.x) > 0).all()
    assert np.array_equal(first.y, again.y) and not np.array_equal(first.y, other.y)
    assert "Simulated" in repr(first)


def test_even_samples_share_their_inputs_and_differ_in_noise():
    xs, ys = WORLD.samples(5, repeats=3, evenly=True)
    assert xs.tolist() == [[0, 0.25, 0.5, 0.75, 1]] * 3
    assert len(np.unique(ys)) == 15
    assert np.array_equal(ys[0], WORLD.sample(5, evenly=True).y)


def test_samples_are_uniform_in_every_position_with_independent_noise():
    xs, ys = WORLD.samples(4, repeats=20_000)
    assert xs.mean(axis=0) == pytest.approx(0.5, abs=0.01)
    assert xs.var(axis=0) == pytest.approx(1 / 12, abs=0.003)
    assert (ys - xs**2).mean() == pytest.approx(0, abs=0.01)
    assert np.cov((ys - xs**2).T) == pytest.approx(0.25 * np.eye(4), abs=0.01)
    assert not np.array_equal(xs, WORLD.samples(4, repeats=20_000, seed=1)[0])


def test_the_true_error_is_the_integral_plus_the_noise():
    line = lc.fit(lc.Polynomial(), [0, 1], [0, 1], order=1)
    assert WORLD.true_error(line) == pytest.approx(1 / 30 + 0.25)  # ∫(x − x²)² dx = 1/30.


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: lc.Simulation(noise=-1), "noise is -1"),
        (lambda: lc.Simulation(0.3), "truth is 0.3"),
        (lambda: WORLD.sample(0), "n is 0"),
        (lambda: WORLD.samples(2.5, 3), "n is 2.5"),
        (lambda: WORLD.samples(5, 0), "repeats is 0"),
        (lambda: WORLD.samples(5, 3, seed=-1), "seed is -1"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
