//! What checking someone's plan found.

use std::io::{self, Write};

use coin_solve::Judgement;

use super::json::Object;
use super::text::{count, printable};
use super::{Format, objective};

/// Writes a judgement on a plan, as text or JSON.
pub fn write_judgement(
    out: &mut dyn Write,
    judgement: &Judgement,
    format: Format,
) -> io::Result<()> {
    if format != Format::Json {
        return writeln!(out, "{}", printable(&sentence(judgement)));
    }
    let mut object = Object::start(out)?;
    object.string("status", judgement.status())?;
    match judgement {
        Judgement::Optimal { cost, score: Some(score), .. } => {
            object.literal("cost", cost)?;
            object.literal("objective", score.value())?;
        }
        Judgement::Suboptimal { cost, optimum, score: Some(score), .. } => {
            object.literal("cost", cost)?;
            object.literal("objective", score.value())?;
            object.literal("optimum", score.least())?;
            object.literal("optimum_cost", optimum)?;
        }
        Judgement::Optimal { cost, .. } => object.literal("cost", cost)?,
        Judgement::Suboptimal { cost, optimum, avoidable_shortage, .. } => {
            object.literal("cost", cost)?;
            object.literal("optimum", optimum)?;
            if *avoidable_shortage > 0 {
                object.literal("avoidable_shortage", avoidable_shortage)?;
            }
        }
        Judgement::Illegal(error) => {
            object.optional("step", error.step().map(|step| step + 1))?;
            object.string("reason", &error.to_string())?;
        }
        _ => {}
    }
    object.end_line()
}

fn sentence(judgement: &Judgement) -> String {
    match judgement {
        &Judgement::Optimal { cost, score: Some(score), .. } => {
            objective::verdict(score, cost, None)
        }
        &Judgement::Suboptimal { cost, optimum, score: Some(score), .. } => {
            objective::verdict(score, cost, Some(optimum))
        }
        Judgement::Optimal { cost, is_self_proved: true, .. } => {
            format!("Optimal: the plan is legal and costs {cost}; its prices prove it.")
        }
        Judgement::Optimal { cost, .. } => {
            format!("Optimal: the plan is legal and costs {cost}, the least possible.")
        }
        Judgement::Suboptimal { cost, optimum, avoidable_shortage: 0, .. } => {
            format!("Suboptimal: the plan is legal and costs {cost}, but {optimum} is enough.")
        }
        Judgement::Suboptimal { avoidable_shortage, .. } => {
            let coins = count(avoidable_shortage, "coin");
            format!("Suboptimal: the plan is legal, but leaves {coins} missing that another fills.")
        }
        Judgement::Illegal(error) => match error.step() {
            Some(step) => format!("Illegal at step {}: {error}.", step + 1),
            None => format!("Illegal: the plan stops short of the goal; {error}."),
        },
        other => other.status().to_owned(),
    }
}
