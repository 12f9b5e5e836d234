import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, learning_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

import labcode as lc

DATA = lc.Simulation().sample(43)
FOLDS = lc.k_fold(43, k=4)


def test_it_matches_scikit_learn():
    cv, sizes = KFold(4, shuffle=True, random_state=1), [8, 15, 32]
    model = make_pipeline(PolynomialFeatures(2), LinearRegression())
    options = {"scoring": "neg_mean_squared_error", "shuffle": True, "random_state": 5}
    _, training, validation = learning_curve(
        model, DATA.x[:, None], DATA.y, train_sizes=sizes, cv=cv, **options
    )
    curve = lc.learning_curve(lc.Polynomial(), DATA.x, DATA.y, 2, sizes, cv.split(DATA.x), seed=5)
    assert curve.training == pytest.approx(-training.T)
    assert curve.validation == pytest.approx(-validation.T)


@pytest.mark.parametrize("options", [{"penalty": 0.3}, {"minimum_norm": True}])
def test_the_full_size_is_cross_validation(options):
    arguments, splits = (lc.Polynomial(), DATA.x, DATA.y), lc.random_hold_out(43, 0.75)
    curve = lc.learning_curve(*arguments, 30, [10], splits, **options)
    assert curve.validation == pytest.approx(
        lc.cross_validate(*arguments, [30], splits, **options).errors
    )


def test_nothing_is_learned_from_the_validation_part():
    held = np.arange(43) % 4 == 0
    first, second = (
        lc.learning_curve(lc.RadialBasis(), x, y, 4, [12, 30], lc.hold_out(held), penalty=0.1)
        for x, y in [(DATA.x, DATA.y), (DATA.x + 5 * held, DATA.y - 9 * held)]
    )
    assert np.array_equal(first.training, second.training)
    assert (second.validation > first.validation).all()


def test_the_table_has_means_and_medians():
    splits = [([0, 1], [row]) for row in (2, 3, 4)]
    curve = lc.learning_curve(lc.Polynomial(), range(5), [0, 2, 2, 3, 6], 0, [2], splits)
    assert curve.table().rows == [("2", "1.000", "1.000", "10.00", "4.000")]


@pytest.mark.parametrize(
    "change, message",
    [
        ({"sizes": []}, r"sizes is \[\]"),
        ({"sizes": 10}, "sizes is 10"),
        ({"sizes": [0.5]}, "size is 0.5"),
        ({"sizes": [33]}, "Use sizes up to 32"),
        ({"sizes": [2]}, "2 rows of split 0 cannot determine the model: order 2 needs 3"),
        ({"order": [2]}, r"^order is a list"),
        ({"splits": lc.k_fold(40)}, "The splits are for 40 rows"),
        ({"y": DATA.y[1:]}, "y has 42"),
        ({"seed": -1}, "seed is -1"),
        ({"penalty": -1}, "^penalty is -1"),
    ],
)
def test_bad_input_is_refused(change, message):
    good = {"x": DATA.x, "y": DATA.y, "order": 2, "sizes": [10], "splits": FOLDS}
    with pytest.raises(ValueError, match=message):
        lc.learning_curve(lc.Polynomial(), **good | change)
