"""Helpers for Generalization Labs. Use `import labcode as lc`; docs/api.md lists the names."""

from importlib import import_module
from typing import Any

_NAMES = {
    "display": ["Table"],
    "numerics.bases": ["Fourier", "Polynomial", "RadialBasis"],
    "numerics.fitting": ["fit"],
    "numerics.scores": ["gaussian_error", "leverages", "mse", "training_errors"],
    "numerics.splitters": [
        "bootstrap",
        "forward_chaining",
        "grouped_k_fold",
        "hold_out",
        "k_fold",
        "leave_one_out",
        "random_hold_out",
        "repeated_k_fold",
    ],
    "numerics.validation": ["cross_validate"],
    "numerics.grid": ["cross_validate_grid"],
    "numerics.nested": ["nested_cross_validate"],
    "numerics.criteria": ["aic", "bic", "degrees_of_freedom", "gcv", "log_evidence"],
    "numerics.bias_variance": ["bias_variance"],
    "numerics.learning_curves": ["learning_curve"],
    "data.dataset": ["Dataset"],
    "data.bundled": ["load_co2", "load_motorcycle", "load_olympics"],
    "data.simulated": ["Simulation"],
    "data.tables": ["load_table"],
    "pictures.theme": ["use_theme"],
    "pictures.figures": ["panels", "show"],
    "pictures.plots": [
        "frame_data",
        "log_scale",
        "plot_data",
        "plot_errors",
        "plot_fit",
        "plot_splits",
    ],
    "pictures.explorers.order": ["explore_order"],
    "exercises.lab": ["open_lab"],
}
_MODULE_OF = {name: module for module, names in _NAMES.items() for name in names}
__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> Any:
    """Import a name's module on first use, so that fitting a line does not wait for matplotlib."""
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'labcode' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"labcode.{_MODULE_OF[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
