"""The two tests that a user would otherwise pick, as symmetric matrices of z-scores."""

import numpy as np
from scipy.stats import norm, rankdata


def normal_scores(values: np.ndarray) -> np.ndarray:
    """As the product prepares each group, so that a comparison does not measure the transform."""
    return norm.ppf((rankdata(values, axis=0) - 0.5) / len(values))


def fisher_z(case: np.ndarray, control: np.ndarray) -> np.ndarray:
    """Differential correlation, as in DGCA and DiffCorr."""

    def transformed(values: np.ndarray) -> np.ndarray:
        return np.arctanh(np.clip(np.corrcoef(values.T), -0.9999, 0.9999))

    return (transformed(case) - transformed(control)) / np.sqrt(1 / (len(case) - 3) + 1 / (len(control) - 3))


def nodewise_lasso(values: np.ndarray) -> np.ndarray:
    """Column t holds the square-root lasso coefficients of gene t on all the others."""
    samples, genes = values.shape
    gram = values.T @ values / samples
    coefficients, gradient = np.zeros((genes, genes)), gram.copy()
    for _ in range(30):
        residual_variance = 1 - (coefficients * (gram + gradient)).sum(axis=0)
        penalty = np.sqrt(2 * np.log(genes) / samples * np.maximum(residual_variance, 1e-3))
        for j in range(genes):
            raw = gradient[j] + coefficients[j]
            new = np.sign(raw) * np.maximum(abs(raw) - penalty, 0)
            new[j] = 0
            moved = np.flatnonzero(new != coefficients[j])
            gradient[:, moved] -= np.outer(gram[j], (new - coefficients[j])[moved])
            coefficients[j] = new
    return coefficients


def partial_z(case: np.ndarray, control: np.ndarray) -> np.ndarray:
    """Differential partial correlation after Xia, Cai and Cai (2015), as in DiffNetFDR."""

    def estimate(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        values = (values - values.mean(axis=0)) / values.std(axis=0)
        coefficients = nodewise_lasso(values)
        residuals = values - values @ coefficients
        covariance = residuals.T @ residuals / len(values)
        variance = np.diag(covariance)
        bias = coefficients * variance[:, None]
        partial = np.clip((covariance + bias + bias.T) / np.sqrt(np.outer(variance, variance)), -0.99, 0.99)
        return partial, (1 - partial**2) ** 2 / len(values)

    (a, variance_a), (b, variance_b) = estimate(case), estimate(control)
    return (a - b) / np.sqrt(variance_a + variance_b)
