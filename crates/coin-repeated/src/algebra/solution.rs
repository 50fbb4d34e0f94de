//! Solves systems of polynomial inequalities between 0 and 1.
//!
//! Descartes' rule of signs bounds the number of roots in a cell. Cells are halved until each holds
//! at most one (the method of Vincent, Collins and Akritas), and then the signs at their ends tell
//! where p ≤ 0.

use std::sync::Arc;

use coin_core::{Budget, Error, Progress};
use num_bigint::{BigInt, Sign};
use num_rational::BigRational;
use num_traits::Signed;

use super::{Polynomial, Root};

/// A closed interval, possibly a single point.
#[derive(Clone, Debug)]
pub(crate) struct Span {
    pub(crate) low: Root,
    pub(crate) high: Root,
}

impl Span {
    fn cell(digits: &BigInt, depth: usize) -> Self {
        Self { low: Root::dyadic(digits.clone(), depth), high: Root::dyadic(digits + 1, depth) }
    }

    /// False only if the span has no point in the closed cell.
    fn may_meet(&self, digits: &BigInt, depth: usize) -> bool {
        self.low.bounds(depth)[0] <= digits + 1 && self.high.bounds(depth)[1] >= *digits
    }

    pub(crate) fn is_point(&mut self) -> bool {
        self.low.compare(&mut self.high).is_eq()
    }
}

/// The open intervals that remain of (0, 1) while spans are taken out.
pub(crate) struct Gaps(Vec<Span>);

impl Gaps {
    pub(crate) fn new() -> Self {
        Self(vec![Span::cell(&BigInt::ZERO, 0)])
    }

    /// A point that remains, if any does.
    pub(crate) fn point(&mut self) -> Option<BigRational> {
        self.0.first_mut().map(|gap| gap.low.fraction_below(&mut gap.high))
    }

    /// Takes out disjoint spans, given in rising order.
    pub(crate) fn remove(&mut self, spans: Vec<Span>) {
        let Span { mut low, high: one } = Span::cell(&BigInt::ZERO, 0);
        let mut between = Vec::new();
        for span in spans {
            between.push(Span { low, high: span.low });
            low = span.high;
        }
        between.push(Span { low, high: one });
        self.0 = intersection(std::mem::take(&mut self.0), between);
        self.0.retain_mut(|gap| !gap.is_point());
    }
}

/// The closure of the set of x in (0, 1) at which every polynomial is at most 0, as disjoint
/// spans in rising order.
pub(crate) fn where_none_is_positive(
    polynomials: impl Iterator<Item = Polynomial>,
    budget: &Budget,
) -> Result<Vec<Span>, Error> {
    let progress = |done: usize| Progress::new("inequalities", done as u64);
    let primitive = polynomials.map(|one| budget.check(progress(0)).map(|()| one.primitive()));
    let mut polynomials = primitive.collect::<Result<Vec<_>, _>>()?;
    // Low degrees first: they are cheap, and may leave nothing for the others to decide.
    polynomials.sort_by(|a, b| (a.degree(), a).cmp(&(b.degree(), b)));
    polynomials.dedup();
    let mut spans = vec![Span::cell(&BigInt::ZERO, 0)];
    for (done, polynomial) in polynomials.iter().enumerate() {
        let allowed = where_not_positive(polynomial, &spans, || budget.check(progress(done)))?;
        spans = intersection(spans, allowed);
        if spans.is_empty() {
            break;
        }
    }
    Ok(spans)
}

fn intersection(mut first: Vec<Span>, mut second: Vec<Span>) -> Vec<Span> {
    let mut shared = Vec::new();
    for a in &mut first {
        for b in &mut second {
            let low = if a.low.compare(&mut b.low).is_ge() { &mut a.low } else { &mut b.low };
            let high = if a.high.compare(&mut b.high).is_le() { &mut a.high } else { &mut b.high };
            if low.compare(high).is_le() {
                shared.push(Span { low: low.clone(), high: high.clone() });
            }
        }
    }
    shared
}

/// The answer is complete only within the spans of `interest`.
fn where_not_positive(
    polynomial: &Polynomial,
    interest: &[Span],
    check: impl Fn() -> Result<(), Error>,
) -> Result<Vec<Span>, Error> {
    if polynomial.degree() == 0 {
        let everywhere = !polynomial.leading().is_positive();
        return Ok(everywhere.then(|| Span::cell(&BigInt::ZERO, 0)).into_iter().collect());
    }
    let may_repeat = polynomial.root_bound() > 1;
    let simple = Arc::new(if may_repeat { polynomial.square_free() } else { polynomial.clone() });
    let mut spans = Vec::new();
    // Each cell has the polynomial as it looks when the cell is mapped onto (0, 1). Last in, first
    // out, with the left half on top: the cells come in rising order.
    let mut cells = vec![(BigInt::ZERO, 0, Polynomial::clone(&simple))];
    while let Some((left, depth, local)) = cells.pop() {
        check()?;
        if !interest.iter().any(|span| span.may_meet(&left, depth)) {
            continue;
        }
        let (middle, right) = (&left * 2 + 1, &left + 1);
        let [left_sign, right_sign] = [&left, &right].map(|end| polynomial.sign_at(end, depth));
        let most_roots = local.root_bound();
        let is_isolated = most_roots == 1 && left_sign * right_sign != Sign::NoSign;
        if most_roots > 0 && !is_isolated {
            let first_half = local.stretched();
            cells.push((middle, depth + 1, first_half.clone().shifted()));
            cells.push((left * 2, depth + 1, first_half));
            continue;
        }
        let cell = Span::cell(&left, depth);
        if left_sign == Sign::NoSign && left.is_positive() {
            append(&mut spans, Span { low: cell.low.clone(), high: cell.low.clone() });
        }
        if is_isolated {
            let root = Root::isolated(&simple, left, depth);
            let low = if left_sign == Sign::Minus { cell.low } else { root.clone() };
            let high = if right_sign == Sign::Minus { cell.high } else { root };
            append(&mut spans, Span { low, high });
        } else if polynomial.sign_at(&middle, depth + 1) == Sign::Minus {
            append(&mut spans, cell);
        }
    }
    Ok(spans)
}

fn append(spans: &mut Vec<Span>, mut next: Span) {
    if let Some(last) = spans.last_mut()
        && last.high.compare(&mut next.low).is_eq()
    {
        last.high = next.high;
    } else {
        spans.push(next);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn product(factors: &[&[i64]]) -> Polynomial {
        factors.iter().fold(Polynomial::new([1.into()]), |product, factor| {
            &product * &Polynomial::new(factor.iter().map(|&term| term.into()).collect::<Vec<_>>())
        })
    }

    fn solved(polynomials: &[Polynomial]) -> Vec<[String; 2]> {
        let show = |mut root: Root| match root.find_fraction(&Budget::default()).unwrap() {
            Some(fraction) => fraction.to_string(),
            None => format!("{:.12}", root.find_float()),
        };
        let spans =
            where_none_is_positive(polynomials.iter().cloned(), &Budget::default()).unwrap();
        spans.into_iter().map(|span| [span.low, span.high].map(show)).collect()
    }

    #[test]
    fn a_double_root_is_a_point_unless_it_is_0_or_1() {
        let (golden, half): (&[i64], &[i64]) = (&[-1, 1, 1], &[-1, 2]);
        let squares = product(&[golden, golden, half, half, &[0, 1], &[1, -1]]);
        assert_eq!(solved(&[squares]), [["1/2"; 2], ["0.618033988750"; 2]]);
    }

    #[test]
    fn different_polynomials_can_meet_in_an_irrational_point() {
        let from_root = product(&[&[1, 0, -2], &[3, 1]]);
        let up_to_root = product(&[&[-1, 0, 2], &[5, 1]]);
        assert_eq!(solved(&[from_root, up_to_root]), [["0.707106781187"; 2]]);
    }

    #[test]
    fn roots_closer_than_floats_stay_apart() {
        let big = 10_i64.pow(18);
        let (a, b): (&[i64], &[i64]) = (&[-1, 3], &[-(big / 3), big]);
        assert_eq!(
            solved(&[product(&[a, b])]),
            [["333333333333333333/1000000000000000000", "1/3"]]
        );
        assert!(solved(&[product(&[a, &[-1]]), product(&[b])]).is_empty());
    }

    #[test]
    fn spans_agree_with_signs_at_every_root_and_between() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let mut draw = || {
                let factors: Vec<_> =
                    (0..random.usize(..6)).map(|_| [random.i64(-6..=1), 6]).collect();
                let sparse = [random.i64(-2..3), 0, 0, random.i64(-2..3)];
                product(&factors.iter().map(|f| &f[..]).chain([&sparse[..]]).collect::<Vec<_>>())
            };
            let system = [draw(), draw()];
            let spans = where_none_is_positive(system.iter().cloned(), &Budget::default()).unwrap();
            for step in 1..24 {
                let x = BigRational::new(step.into(), 24.into());
                let holds = |p: &Polynomial| !p.scaled_value(x.numer(), x.denom(), 8).is_positive();
                let covers =
                    |s: &Span| s.low.compare_with(&x).is_le() && s.high.compare_with(&x).is_ge();
                assert_eq!(spans.iter().any(covers), system.iter().all(holds), "{system:?} at {x}");
            }
        }
    }
}
