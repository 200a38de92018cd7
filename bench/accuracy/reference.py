"""The default method for two groups in plain NumPy, after docs/consensus.md. Any of its parts can be left out."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from math import exp, inf, log

import numpy as np
from scipy.stats import norm, rankdata

TAU, EXPECTED, WEIGHT, SMALL, LARGE, LEAK = 0.5, 3, 0.6, 4, 10, 0.15
SLACK, FEW, STRENGTH, MOST, ORDINARY, ARROW = 1.5, 3, 1.5, 20, 3000, 0.85
CANDIDATES = 20


def scores_and_spreads(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    scores = norm.ppf((rankdata(values, axis=0) - 0.5) / len(values))
    scores = (scores - scores.mean(axis=0)) / scores.std(axis=0)
    return scores, (scores * values).mean(axis=0)


def probability(evidence: float) -> float:
    return 1 / (1 + exp(min(-evidence / 2, 80)))


@dataclass
class View:
    """The variances of genes i and j, their covariance and the precision of its transform, in each group."""

    i: np.ndarray
    j: np.ndarray
    cross: np.ndarray
    w: np.ndarray
    attenuation: float = 1

    def __post_init__(self) -> None:
        self.theta = np.arctanh(self.cross / np.sqrt(self.i * self.j))
        self.residual = self.j - self.cross**2 / self.i
        self.h = float(1 / self.w[0] + 1 / self.w[1])
        self.z = float(self.theta[1] - self.theta[0]) / self.h**0.5

    def turned(self) -> "View":
        return replace(self, i=self.j, j=self.i)

    def owed_to_variances(self) -> float:
        return log(self.i[0] * self.j[0] / (self.i[1] * self.j[1])) / 2

    def slope_change(self) -> tuple[float, float]:
        return np.diff(self.cross / self.i)[0], (self.residual / self.i / self.w).sum() ** 0.5

    def slope_misfit(self) -> float:
        change, error = self.slope_change()
        return (change / error) ** 2

    def noise_misfit(self) -> float:
        towards_weak = np.where(abs(self.theta).argmin() == np.arange(2), 1, -1)
        change = np.array([np.log(self.i), np.log(self.j), self.cross]) @ towards_weak
        two, shared, cross = np.full(2, 2), 2 * np.tanh(self.theta) ** 2, 2 * self.cross
        own = self.i * self.j + self.cross**2
        errors = np.array([[two, shared, cross], [shared, two, cross], [cross, cross, own]]) @ (1 / self.w)
        return min(
            change[kept] @ np.linalg.solve(errors[np.ix_(kept, kept)], change[kept]) + LARGE * (3 - len(kept))
            for kept in ([0, 1, 2], [0, 2], [1, 2], [2])
            if (np.delete(change, kept) > 0).all()
        )

    def change_of(self, variances: np.ndarray) -> float:
        return log(variances[1] / variances[0]) ** 2 / (2 * self.h)

    def regulation_misfit(self) -> float:
        return min(self.change_of(self.i), LARGE) + min(self.change_of(self.residual), LARGE)


def factor(s: float, v: float) -> float:
    return (s * s / (v + TAU**-2) - log(1 + TAU**2 * v)) / 2


def log_bayes_factor_with_noise(view: View) -> float:
    order = slice(None, None, -1 if view.attenuation < 1 else 1)
    (a, b), (u, v) = view.theta[order], view.w[order]
    usual = min(view.attenuation, 1 / view.attenuation)
    kept = np.clip(a / b, *(np.arctanh(usual**power * np.tanh(b)) / b for power in (SLACK, 1)))
    return factor(kept * u * a + v * b, kept**2 * u + v)


def log_bayes_factors(view: View, sign: float) -> tuple[float, list[float]]:
    """Of an unchanged relation, and of one that is absent in a group, reversed or resized."""
    (a, b), (u, v) = view.theta.tolist() if view.z * sign > 0 else (0, 0), view.w.tolist()
    same = factor(u * a + v * b, u + v)
    absent = np.logaddexp(factor(u * a, u), factor(v * b, v))
    return same, [absent, factor(u * a - v * b, u + v), same + factor(2**0.5 * (a - b) / view.h, 2 / view.h)]


class Network:
    """Each group's correlations, without the causes whose weights are given."""

    def __init__(self, groups: Sequence[np.ndarray], causes: np.ndarray, spreads: np.ndarray | float = 1) -> None:
        left = [x - x @ causes @ np.linalg.pinv(x @ causes) @ x for x in groups]
        self.r = np.array([np.corrcoef(x.T) for x in left])
        self.spreads = spreads * np.array([x.std(axis=0) for x in left])
        self.n = np.array([len(x) - causes.shape[1] for x in groups])
        self.inflation, self.level, self.slope = 1.0, 0.0, 0.0
        self.price = 2 * log(self.r.shape[1]) + SMALL

    def w(self, held: int) -> np.ndarray:
        return (self.n - 3 - held) / self.inflation

    def given(self, genes: Sequence[int], held: Sequence[int]) -> np.ndarray:
        members, size = [*genes, *held], len(genes)
        r = self.r[:, members][:, :, members]
        return r[:, :size, :size] - r[:, :size, size:] @ np.linalg.solve(r[:, size:, size:], r[:, size:, :size])

    def view(self, i: int, j: int, held: Sequence[int] = (), common_scale: bool = False) -> View:
        return self.view_of(self.given([i, j], held), i, j, len(held), common_scale)

    def view_of(self, c: np.ndarray, i: int, j: int, held: int, common_scale: bool = False) -> View:
        (s, t), w = self.spreads[:, [i, j]].T, self.w(held)
        common = View(c[:, 0, 0] * s * s, c[:, 1, 1] * t * t, c[:, 0, 1] * s * t, w)
        view = common if common_scale else View(c[:, 0, 0], c[:, 1, 1], c[:, 0, 1], w)
        view.attenuation = exp(self.level + self.slope * common.owed_to_variances())
        return view

    def allow_for_noise(self, related: Sequence[Sequence[int]]) -> None:
        views = [self.view(i, j, common_scale=True) for j, some in enumerate(related) for i in some[:FEW]]
        r, x, w = np.tanh([v.theta for v in views]), np.array([v.owed_to_variances() for v in views]), self.w(0)
        clear = (r @ w) ** 2 / w.sum() >= self.price
        r, x = r[clear], x[clear]
        change, pooled = r[:, 1] - r[:, 0], r @ w / w.sum()
        expected = 2 * pooled * np.tanh(x / 2)
        counted = len(r) + MOST * FEW
        if expected @ change > 0:
            self.slope = min(1, expected @ change / (expected @ expected)) * len(r) / counted
        if 2 * abs(np.sign(change * pooled).sum()) > counted:
            both = (r.prod(axis=1) > 0) & ((np.arctanh(r) ** 2 * w).min(axis=1) > 1)
            left = np.log(r[both, 1] / r[both, 0]) - self.slope * x[both]
            self.level = float(np.median(np.r_[left, np.zeros(2 * (~both).sum())]))

    def worths(self, j: int, genes: Sequence[int], held: Sequence[int]) -> np.ndarray:
        c = self.given([j, *genes], held)
        return -self.w(len(held)) @ np.log(1 - c[:, 0, 1:] ** 2 / c[:, 0, :1] / c.diagonal(0, 1, 2)[:, 1:])

    def fit(self, j: int, held: list[int]) -> float:
        return float(-self.w(0) @ np.log(self.given([j], held)[:, 0, 0])) - self.price * len(held)

    def grow(self, j: int, held: list[int], candidates: Sequence[int], price: float, most: int = MOST) -> list[int]:
        while len(held) < most and (others := [k for k in candidates if k not in held]):
            worths = self.worths(j, others, held)
            if worths.max() <= price:
                break
            held = [*held, others[worths.argmax()]]
        return held

    def prune(self, j: int, held: list[int], beside: Sequence[int] = ()) -> list[int]:
        while held:
            worths = [self.worths(j, [k], [*beside, *(m for m in held if m != k)])[0] for k in held]
            if min(worths) >= self.price:
                break
            held = [k for k in held if k != held[np.argmin(worths)]]
        return held

    def neighbours(self, j: int, candidates: Sequence[int]) -> list[int]:
        chosen = self.prune(j, self.grow(j, [], candidates, self.price))
        return [k for k in candidates if k in chosen]


def most_related(pooled: np.ndarray) -> list[list[int]]:
    return np.argsort(-abs(np.corrcoef(pooled.T)), axis=1)[:, 1 : CANDIDATES + 1].tolist()


def hidden_causes(groups: Sequence[np.ndarray]) -> np.ndarray:
    pooled = np.vstack(groups)
    (n, p), related = pooled.shape, most_related(pooled)
    _, sizes, axes = np.linalg.svd(pooled / n**0.5, full_matrices=False)
    root_edge = 1 + (p / n) ** 0.5
    count = min((sizes > root_edge).sum(), MOST)
    weights, network = axes[:count].T / sizes[:count], Network(groups, np.zeros((p, 0)))
    if count == 0:
        return weights
    best = [network.grow(j, [], related[j], 0, FEW) for j in range(p)]
    strength = np.zeros((count, count))
    for x in groups:
        scores, plain, held = x @ weights, np.zeros((p, count)), np.zeros((p, count))
        for j in range(p):
            others = scores - np.outer(x[:, j], weights[j])
            plain[j] = np.linalg.lstsq(others, x[:, j], rcond=None)[0]
            held[j] = np.linalg.lstsq(np.c_[others, x[:, best[j]]], x[:, j], rcond=None)[0][:count]
        variances, axes = np.linalg.eigh(scores.T @ scores / len(x))
        along = np.linalg.qr(plain)[0].T @ held @ (axes * variances**0.5) @ axes.T
        strength += len(x) / n * along.T @ along
    strengths, directions = np.linalg.eigh(strength)
    return weights * sizes[:count] ** 2 @ directions[:, strengths > STRENGTH * root_edge]


@dataclass
class Change:
    pair: tuple[int, int]
    sign: float
    plain: float
    target: int = 0
    chance: float = 0
    limits: dict[str, float] = field(default_factory=dict)
    support: float = 0
    lift: float = 1
    raw: float = 0
    hidden: bool = False
    varies: bool = False

    def other(self, gene: int) -> int:
        return sum(self.pair) - gene

    def unsupported(self) -> float:
        return min([self.chance, *self.limits.values()])

    def total(self) -> float:
        return self.unsupported() + self.support


def account_counts(misfits: np.ndarray, prior: np.ndarray) -> np.ndarray:
    counts = prior
    for _ in range(20):
        counts = prior + account_probabilities(misfits, counts).sum(axis=0)
    return counts


def account_probabilities(misfits: np.ndarray, counts: np.ndarray) -> np.ndarray:
    shares = counts * np.exp((misfits.min(axis=1, keepdims=True) - misfits) / 2)
    return shares / shares.sum(axis=1, keepdims=True)


class Model:
    """What is learnt once from the controls and the cases."""

    def __init__(self, control: np.ndarray, case: np.ndarray, without: Collection[str] = ()) -> None:
        self.without = without
        self.groups, spreads = zip(*map(scores_and_spreads, (control, case)), strict=True)
        self.spreads, p = np.array(spreads), case.shape[1]
        self.causes = np.zeros((p, 0)) if "hidden causes" in without else hidden_causes(self.groups)
        pooled = np.vstack(self.groups)
        pooled -= pooled @ self.causes @ np.linalg.pinv(pooled @ self.causes) @ pooled
        self.related, n = most_related(pooled), len(pooled) - self.causes.shape[1]
        z = np.arctanh(np.corrcoef(pooled.T)[np.triu_indices(p, 1)]) * (n - 3) ** 0.5
        self.rho = 1 if "relatedness" in without else ((z**2 > LARGE).sum() + 1) / (len(z) + 1)
        self.log_prior = -log(1 + len(z) * self.rho / EXPECTED)
        self.relation_price = -2 * log(self.rho) + log(1 + TAU**2 * n / 2)
        self.least_z = norm.isf(min(1, max(ORDINARY, 2 * p) / len(z)) / 2)

    def evidence(self, view: View, sign: float, replacement: float = 0) -> float:
        same, changed = log_bayes_factors(view, sign)
        if view.attenuation != 1 and view.z * sign > 0:
            same = max(same, log_bayes_factor_with_noise(view))
        return 2 * (self.log_prior + np.logaddexp.reduce(changed) - np.logaddexp(replacement / 2 - log(self.rho), same))

    def score(self, evidence: float) -> float:
        change = evidence - 2 * self.log_prior
        square = max(change, (change + self.relation_price) / 2)
        return (square if square >= 1 else 1 / (2 - square)) ** 0.5


class Fit:
    """The changes of the real groups, or of these permuted ones."""

    def __init__(self, model: Model, permuted: Sequence[np.ndarray] = ()) -> None:
        self.model, self.without, groups = model, model.without, permuted or model.groups
        self.net, self.raw = Network(groups, model.causes, model.spreads), Network(groups, model.causes[:, :0])
        if "inflation" not in self.without:
            self.net.inflation = self.raw.inflation = self.inflation()
        if not permuted and "attenuation" not in self.without:
            self.net.allow_for_noise(model.related)
        self.changes = self.screen(self.net, -2 * log(ORDINARY / EXPECTED))
        self.large = 0 if permuted else min(ORDINARY, len(self.screen(self.raw, 0)))
        self.weigh_views()
        if not permuted:
            self.weigh_echoes()
            if "spread and noise" not in self.without:
                self.weigh_variances()
        self.add_support()

    def inflation(self) -> float:
        p = len(self.model.related)
        count, squares = min(p, round(ORDINARY**0.5)), []
        for k in range(count):
            j = k * p // count
            others = {(k + step * p // count) % p for step in range(count)} - {j, *self.model.related[j]}
            held = self.net.neighbours(j, self.model.related[j])
            c = self.net.given([j, *others], held)
            theta = np.arctanh(c[:, 0, 1:] / np.sqrt(c[:, 0, :1] * c.diagonal(0, 1, 2)[:, 1:]))
            squares += list((theta[1] - theta[0]) ** 2 / (1 / self.net.w(len(held))).sum())
        return max(1, np.minimum(squares, LARGE).mean() - (2 / len(squares)) ** 0.5)

    def screen(self, net: Network, least: float) -> list[Change]:
        first, second = np.triu_indices(len(self.model.related), 1)
        z = np.diff(np.arctanh(net.r[:, first, second]), axis=0)[0] / (1 / net.w(0)).sum() ** 0.5
        changes = []
        for k in np.flatnonzero(abs(z) >= self.model.least_z):
            view = net.view(first[k], second[k])
            changes.append(Change((first[k], second[k]), np.sign(z[k]), self.model.evidence(view, z[k])))
        return sorted((c for c in changes if c.plain > least), key=lambda c: -c.plain)

    def direct(self, i: int, j: int, sign: float) -> float:
        net, chosen = self.net, self.neighbours[j]
        if i in chosen:
            held = [k for k in chosen if k != i]
            rival = net.grow(j, held, [k for k in self.candidates[j] if k != i], net.price)
        else:
            held, rival = net.prune(j, chosen, [i]), chosen
        replaced = held != rival and "stand-ins" not in self.without
        return self.model.evidence(net.view(i, j, held), sign, max(0, net.fit(j, rival) - net.fit(j, held)) * replaced)

    def weigh_views(self) -> None:
        partners: dict[int, list[int]] = defaultdict(list)
        for change in self.changes:
            for j in change.pair:
                partners[j] += [change.other(j)][: MOST - len(partners[j])]
        self.changes = [c for c in self.changes if any(c.other(j) in partners[j] for j in c.pair)]
        self.candidates = {j: list(dict.fromkeys(some + self.model.related[j])) for j, some in partners.items()}
        self.neighbours = {j: self.net.neighbours(j, some) for j, some in self.candidates.items()}
        for c in self.changes:
            held, c.target = max((self.direct(c.other(j), j, c.sign), j) for j in c.pair if c.other(j) in partners[j])
            has_copy = any((self.net.r[:, j, self.model.related[j][0]] ** 2 > 1 / 2).all() for j in c.pair)
            if has_copy and all(partners[j][0] == c.other(j) for j in c.pair) and "near copies" not in self.without:
                held, c.hidden = max(held, c.plain - LARGE), c.plain - LARGE > held + LARGE
            held = c.plain if "neighbours" in self.without else held
            c.raw = self.model.evidence(self.raw.view(*c.pair), c.sign)
            c.chance = WEIGHT * held + (1 - WEIGHT) * c.plain
            c.limits["views"] = min(held + SMALL, min(c.plain, c.raw) + LARGE)

    def likely(self) -> list[Change]:
        return [change for change in self.changes if change.unsupported() > -LARGE]

    def strongest(self) -> dict[int, list[Change]]:
        by_gene = defaultdict(list)
        for change in sorted(self.likely(), key=lambda c: -c.chance):
            for gene in change.pair:
                by_gene[gene].append(change)
        return by_gene

    def beside(self, change: Change, shared: int, rival: int) -> float:
        net, far = self.net, change.other(shared)
        stronger = net.view(rival, shared, common_scale=True)
        regulates = stronger.regulation_misfit() + SMALL < stronger.turned().regulation_misfit()
        held = [rival] if regulates or net.worths(far, [rival], [shared])[0] >= LARGE else []
        plain, view = net.view(shared, far), net.view(shared, far, held)
        slope, error = view.slope_change()
        explained = max(0, change.sign * (plain.slope_change()[0] - slope) / error)
        if "noisy rivals" not in self.without:
            explained /= np.sinh(abs(stronger.theta).max())
        leak = LEAK * max(0, abs(stronger.z) - abs(plain.z)) * ("leak" not in self.without)
        return self.model.evidence(replace(view, w=view.w / (1 + explained**2 + leak**2)), change.sign)

    def within_module(self, change: Change) -> float:
        net, j, i = self.net, change.target, change.other(change.target)
        group = abs(net.r[:, i, j]).argmax()
        r, least = net.r[group], (1 - exp(-net.price / net.w(0)[group])) ** 0.5
        members = [k for k in self.candidates[j] if k != i and min(abs(r[k, [i, j]])) >= least]
        if len(members) < FEW:
            return inf
        genes, followers = [i, j, *members], 0
        among, weights = r[np.ix_(genes, genes)], np.r_[0, 0, r[j, members]]
        for k in range(2, len(genes)):
            others = weights * (np.arange(len(genes)) != k)
            followers += (among[k] @ others) ** 2 / (others @ among @ others) > max(np.delete(among[k], k) ** 2)
        if 2 * followers <= len(members):
            return inf
        c = net.given(genes, [])
        with_sum = c @ weights
        c = c - with_sum[:, :, None] * with_sum[:, None, :] / (with_sum @ weights)[:, None, None]
        return self.model.evidence(net.view_of(c, i, j, 1), change.sign)

    def weigh_echoes(self) -> None:
        strongest = self.strongest()
        for c in self.likely():
            left = [
                max(SMALL + self.beside(c, shared, rival.other(shared)), c.chance - rival.chance)
                for shared in c.pair
                for rival in strongest[shared][:FEW]
                if rival.chance > c.chance and "stronger edges" not in self.without
            ]
            c.limits["edge"] = min(left, default=inf)
            c.limits["module"] = inf if "small modules" in self.without else SMALL + self.within_module(c)

    def variance_misfits(self, change: Change) -> list[float]:
        j, i = change.target, change.other(change.target)
        found = []
        for held in ([], [k for k in self.neighbours[j] if k != i and not change.hidden]):
            view = self.net.view(i, j, held, common_scale=True)
            ways = [view, view.turned()]
            spread, varies = min(
                (v.slope_misfit() + min(v.change_of(v.i), LARGE) + v.change_of(v.residual), v.change_of(v.i) > LARGE)
                for v in ways
            )
            same_variances = sum(way.change_of(way.i) for way in ways) + min(view.theta**2 * view.w)
            regulation = min(same_variances, *(way.regulation_misfit() for way in ways))
            found.append((spread - regulation, view.noise_misfit() - regulation, varies))
        plain = self.net.view(i, j)
        price = (SMALL + LARGE) / 2
        change.varies = min(found)[2]
        return [*np.min(found, axis=0)[:2], price + min(*(plain.theta**2 * plain.w), price)]

    def weigh_variances(self) -> None:
        changes = self.likely()
        misfits = np.array([self.variance_misfits(change) for change in changes]).reshape(-1, 3)
        counts = account_counts(
            misfits[[change.unsupported() > 0 for change in changes]], np.r_[[1 / (4 * EXPECTED)] * 2, 1]
        )
        for change, own in zip(changes, misfits, strict=True):
            costs = own - 2 * np.log(np.maximum(counts, [change.varies * min(4 * EXPECTED, counts[2]), 0, 0]))
            change.limits |= {"spread": costs[0] - costs[2], "noise": costs[1] - costs[2]}

    def owed_to_noise(self, c: Change) -> float:
        return self.model.evidence(replace(self.net.view(*c.pair), attenuation=1), c.sign) - c.plain

    def kind_odds(self) -> np.ndarray:
        prior, likely = np.array([2, 1, 1]) / 4, np.array([change.unsupported() > 0 for change in self.changes])
        logs = np.array([log_bayes_factors(self.net.view(*c.pair), c.sign)[1] for c in self.changes])
        misfits = -2 * (logs - np.log(prior))
        counts = account_counts(misfits[likely], prior)
        others = np.maximum(counts - likely[:, None] * account_probabilities(misfits, counts), prior)
        return (account_probabilities(misfits, prior) * others / prior).sum(axis=1) / others.sum(axis=1)

    def add_support(self) -> None:
        own = np.array([probability(change.unsupported()) for change in self.changes])
        pairs = np.array([change.pair for change in self.changes])
        others = (np.bincount(pairs.ravel(), own.repeat(2))[pairs].max(axis=1) - own) * ("hubs" not in self.without)
        large = np.array([change.raw > 0 for change in self.changes]) * ("giving back" not in self.without)
        most = np.minimum(1 + (own @ large - own) ** 2 * large / EXPECTED, ORDINARY / max(self.large, 1))
        for c, near, back, of_kind in zip(self.changes, others, most, self.kind_odds(), strict=True):
            taken = c.raw - c.plain - self.owed_to_noise(c)
            c.lift = (1 + near**2 / EXPECTED) * exp(np.clip(taken / 2, 0, log(back)))
            c.support = 2 * log(c.lift * (1 if "kinds" in self.without else of_kind))

    def doubts(self) -> list[float]:
        strongest, doubts = self.strongest(), []
        found = sum(probability(c.total()) for c in self.changes) * ("many changes" not in self.without)
        commoner = max(1, found / (4 * EXPECTED))
        for c in self.changes:
            ceiling, account = min((left, account) for account, left in c.limits.items())
            beside = [
                probability(other.chance) for gene in c.pair for other in strongest[gene][: FEW + 1] if other is not c
            ]
            source = max(beside, default=0) if account in ("views", "edge") else 1
            otherwise, chance = (exp(min(-(left + c.support) / 2, 100)) / commoner for left in (ceiling, c.chance))
            doubt = source * otherwise + chance * (1 - exp(-self.owed_to_noise(c) / 2) / c.lift)
            doubts.append(doubt / (1 + source * otherwise + chance) * ("doubts" not in self.without))
        return doubts

    def arrows(self) -> set[tuple[int, int]]:
        def variance_changes(j: int, i: int) -> np.ndarray:
            others = [k for k in self.neighbours[j] if k != i][:FEW]
            subsets = [held for size in range(FEW + 1) for held in combinations(others, size)]
            views = [self.net.view(i, j, held, common_scale=True) for held in subsets]
            found = np.array([[view.change_of(view.j), view.change_of(view.residual)] for view in views])
            return np.r_[found.min(axis=0), found[0, 0]]

        changed = [gene for change in self.changes if change.total() > 0 for gene in change.pair]
        ratios = np.delete(np.log(self.net.spreads[1] / self.net.spreads[0]), changed)
        if np.median(2 * ratios**2 / (1 / self.net.w(0)).sum()) > 1:
            return set()
        changes = [change for change in self.changes if change.total() > -LARGE]
        ends = [(variance_changes(*c.pair), variance_changes(*c.pair[::-1])) for c in changes]
        misfits = np.array([[a[0] + b[1], b[0] + a[1], a[2] + b[2], LARGE] for a, b in ends])
        counts = account_counts(misfits[[change.total() > 0 for change in changes]], np.ones(4))
        counts[:2] = counts[:2].mean()
        sure = account_probabilities(misfits, counts)[:, :2] > ARROW
        return {changes[k].pair[::-1] if backwards else changes[k].pair for k, backwards in np.argwhere(sure)}
