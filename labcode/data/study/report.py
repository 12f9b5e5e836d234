"""Open the test set, for the chosen model alone, and write the study up."""

from labcode.data.study.comparison import Comparison
from labcode.data.study.findings import ShownAsFindings, counted
from labcode.data.study.plan import SCHEMES
from labcode.data.study.residuals import describe_residuals
from labcode.display import number
from labcode.numerics.scores import mse

FEW_UNITS = 30


class Report(ShownAsFindings):
    def __init__(self, comparison: Comparison) -> None:
        self.comparison, self.plan = comparison, comparison.plan
        self.test = self.plan.data.subset(self.plan.test_rows)
        self.test_mse = mse(self.test.y, comparison.model.predict(self.test.x))

    def findings(self) -> dict[str, str]:
        data = self.plan.data
        source = f"{data.name}: {data.y_label} against {data.x_label}, {len(data):,} rows."
        return {
            "Data": " ".join([source, *data.notes]),
            **self.plan.findings(),
            "Model": self._model(),
            "Validation": self._validation(),
            "Residuals": describe_residuals(self.comparison),
            "Test score": self._test(),
        }

    def _model(self) -> str:
        comparison = self.comparison
        name, order, results = comparison.name, comparison.order, comparison.results
        tried = ", ".join(f"{basis} to order {r.orders[-1]}" for basis, r in results.items())
        text = (
            f"{comparison.describe(name, order)}: the fewest weights within one standard error of "
            f"the lowest validation MSE. Tried: {tried}."
        )
        if order == results[name].orders[-1]:
            text += " It is the highest order tried, so the best model may lie beyond these."
        return text

    def _validation(self) -> str:
        comparison = self.comparison
        mean, error = comparison.score(comparison.name, comparison.order)
        constant, _ = comparison.score(comparison.name, 0)
        baseline = f", against {number(constant, 3)} for a constant" if comparison.order else ""
        return f"MSE {number(mean, 3)} ± {number(error, 2)} (one standard error){baseline}."

    def _test(self) -> str:
        text = f"MSE {number(self.test_mse)}, whose root is {number(self.test_mse**0.5, 3)}."
        if self.plan.test_units < FEW_UNITS:
            units = counted(self.plan.test_units, SCHEMES[self.plan.scheme].unit)
            text += f" It rests on only {units}, so it is rough."
        return text
