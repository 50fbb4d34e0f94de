//! What checking someone's plan found.

use std::io::{self, Write};

use coin_core::internal::cost_overflow;
use coin_core::{Decimal, Error, Instance, Message, Objective};
use coin_solve::{Judgement, Score};
use serde::Serialize;

use super::json::{self, Exact, Key};
use super::text::{count, printable};
use super::{Format, PlanOptions, write_no_solution};

/// The finding on a plan file, for one case or for a whole problem.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Review {
    /// What its transfers are worth.
    Judged {
        /// The judgement on them.
        judgement: Judgement,
        /// The [step](Instance::step) in which it counts coins.
        step: Decimal,
        /// Whether its costs are earnings.
        is_maximizing: bool,
    },
    /// Its transfers would pass, but it claims something false of them.
    Misstated {
        /// What they really cost.
        cost: Decimal,
        /// The first false claim.
        reason: Message,
    },
    /// The case has no solution.
    Infeasible(Error),
}

impl Review {
    /// The review of a plan for `instance` that claims nothing false.
    pub fn of(judgement: Judgement, instance: &Instance<'_>) -> Self {
        Self::Judged { judgement, step: instance.step(), is_maximizing: instance.is_maximizing() }
    }

    /// Whether the plan is legal and true, and no better one is known.
    pub fn is_passed(&self) -> bool {
        use Judgement::{Feasible, Optimal};
        matches!(self, Self::Judged { judgement: Optimal { .. } | Feasible { .. }, .. })
    }
}

#[derive(Default, Serialize)]
struct ReviewLine<'a> {
    #[serde(skip_serializing_if = "Key::is_empty")]
    case: Key<'a>,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    objective: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimum: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimum_cost: Option<Exact>,
    /// The cost of a better plan that is not known to be best.
    #[serde(skip_serializing_if = "Option::is_none")]
    better: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    avoidable_shortage: Option<Exact>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    unfair: bool,
    /// Null for a plan that is illegal only as a whole.
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

/// Writes a review, as text or JSON.
pub fn write_review(out: &mut dyn Write, review: &Review, options: &PlanOptions) -> io::Result<()> {
    let mut line = ReviewLine { case: Key(&options.key), ..ReviewLine::default() };
    let sentence = match review {
        Review::Infeasible(error) => {
            return write_no_solution(out, &options.spell(error.message()), options);
        }
        Review::Misstated { cost, reason } => {
            let reason = options.spell(reason);
            let sentence = format!("Misstated: the transfers are legal, but {reason}.");
            (line.status, line.cost, line.reason) = ("misstated", Some(Exact(*cost)), Some(reason));
            sentence
        }
        &Review::Judged { ref judgement, step, is_maximizing } => {
            line.status = judgement.status();
            Terms { step, is_maximizing, options }.fill(&mut line, judgement)?
        }
    };
    match options.format {
        Format::Json => json::line(out, &line),
        _ => writeln!(out, "{}", printable(&sentence)),
    }
}

/// The user's terms for a judgement.
struct Terms<'a> {
    step: Decimal,
    is_maximizing: bool,
    options: &'a PlanOptions,
}

impl Terms<'_> {
    /// Puts the facts into `line`, and gives them as a sentence.
    fn fill(&self, line: &mut ReviewLine<'_>, judgement: &Judgement) -> io::Result<String> {
        let money = |cost| self.options.words().cost(cost);
        let (costs, least, enough) = match self.is_maximizing {
            true => ("totals", "greatest", "possible"),
            false => ("costs", "least", "enough"),
        };
        Ok(match *judgement {
            Judgement::Optimal { cost, score: Some(score), .. } => {
                let (has, _) = self.score(line, score, cost)?;
                format!("Optimal: the plan is legal and {has}, the least possible.")
            }
            Judgement::Suboptimal { cost, optimum, score: Some(score), .. } => {
                let (has, least) = self.score(line, score, cost)?;
                (line.optimum, line.optimum_cost) = (Some(Exact(least)), Some(Exact(optimum)));
                let but = match score.value() > score.least() {
                    true => format!("but {least} is enough"),
                    false => format!(
                        "the least possible, but costs {} where {} is enough",
                        money(cost),
                        money(optimum)
                    ),
                };
                format!("Suboptimal: the plan is legal and {has}, {but}.")
            }
            Judgement::Optimal { cost, is_self_proved, .. } => {
                line.cost = Some(Exact(cost));
                let why = match is_self_proved {
                    true => "; its prices prove it".to_owned(),
                    false => format!(", the {least} possible"),
                };
                format!("Optimal: the plan is legal and {costs} {}{why}.", money(cost))
            }
            Judgement::Feasible { cost, bound, .. } => {
                (line.cost, line.bound) = (Some(Exact(cost)), Some(Exact(bound)));
                let gap = super::listing::describe_gap(cost, bound, self.options.words());
                format!("Feasible: the plan is legal and costs {}, {gap}.", money(cost))
            }
            Judgement::Suboptimal {
                cost, optimum, avoidable_shortage, is_unfair, proof, ..
            } => {
                (line.cost, line.unfair) = (Some(Exact(cost)), is_unfair);
                match proof.is_optimal() {
                    true => line.optimum = Some(Exact(optimum)),
                    false => {
                        (line.better, line.bound) =
                            (Some(Exact(optimum)), Some(Exact(proof.bound(optimum))));
                    }
                }
                if avoidable_shortage > 0 {
                    let missing = Decimal::unsigned(avoidable_shortage, 0).checked_mul(self.step);
                    let missing = missing.ok_or_else(|| io::Error::other(cost_overflow()))?;
                    line.avoidable_shortage = Some(Exact(missing));
                    let coins = self.options.words().unit().count(missing);
                    format!(
                        "Suboptimal: the plan is legal, but leaves {coins} missing that another fills."
                    )
                } else if is_unfair {
                    "Suboptimal: the plan is legal, but another shares the shortage more evenly."
                        .into()
                } else {
                    let (cost, optimum) = (money(cost), money(optimum));
                    format!(
                        "Suboptimal: the plan is legal and {costs} {cost}, but {optimum} is {enough}."
                    )
                }
            }
            Judgement::Illegal(ref error) => self.illegal(line, error),
            _ => line.status.to_owned(),
        })
    }

    /// What the plan has by another objective, and the least that it could have.
    fn score(
        &self,
        line: &mut ReviewLine<'_>,
        score: Score,
        cost: Decimal,
    ) -> io::Result<(String, Decimal)> {
        let shown = |value| score.objective().shown(value, self.step).map_err(io::Error::other);
        let value = shown(score.value())?;
        (line.cost, line.objective) = (Some(Exact(cost)), Some(Exact(value)));
        let has = match score.objective() {
            Objective::Transfers => format!("has {}", count(value, "transfer")),
            Objective::Squares => format!("has a sum of squares of {value}"),
            _ => format!("takes {}", count(value, "round")),
        };
        Ok((has, shown(score.least())?))
    }

    fn illegal(&self, line: &mut ReviewLine<'_>, error: &Error) -> String {
        let (step, reason) =
            (error.step().map(|step| step + 1), self.options.spell(error.message()));
        let at = step.map_or(String::new(), |step| format!(" at step {step}"));
        let sentence = format!("Illegal{at}: {reason}.");
        (line.step, line.reason) = (Some(step), Some(reason));
        sentence
    }
}
