//! Where the seats of a case must end, from its columns and the options.

use coin_core::internal::GoalPart;
use coin_core::{Decimal, GoalBuilder, GoalKind};
use coin_table::error::{ReadError, Result, count, flag, setting};
use coin_table::{Flaw, Role};

use crate::details::Details;
use crate::reading::switching_off;
use crate::role::{DEMAND, EXCESS, MAX, MIN, RATE, SHARE, SHORTAGE, TARGET};
use crate::spec::{Layout, Spec, Target};
use crate::step::{Round, Step};

/// Refuses columns and options that each say where the seats must end, before any case is built.
pub(crate) fn check(spec: &Spec, details: &Details, layout: Layout) -> Result<()> {
    let option = |name: &str| (flag(name), format!("leave out {}", flag(name)));
    let columns = |roles: &[Role]| {
        let roles: Vec<Role> = roles.iter().copied().filter(|&role| details.has(role)).collect();
        let names: Vec<&str> = roles.iter().map(|role| role.name()).collect();
        let off: Vec<String> = roles.into_iter().map(switching_off).collect();
        let noun = if off.len() == 1 { "column" } else { "columns" };
        (!off.is_empty()).then(|| {
            (format!("the {} {noun}", names.join(" and ")), format!("add {}", off.join(" ")))
        })
    };
    let own = match layout.numbers_per_seat() == Some(2) {
        true => Some(("the layout's targets".into(), "give the holdings alone".into())),
        false => columns(&[TARGET]),
    };
    let stated =
        spec.target.as_ref().map(|_| option("target")).or(spec.cover.map(|_| option("cover")));
    let source = |part| match part {
        GoalPart::Targets => stated.clone().or(own.clone()),
        GoalPart::Shares => columns(&[SHARE]),
        GoalPart::Ranges => columns(&[MIN, MAX]).filter(|_| layout != Layout::Assignment),
        GoalPart::Kind => spec.goal.map(|_| option("goal")),
        // Targets that are rounded either way become ranges.
        GoalPart::Near => None,
    };
    let conflict = GoalPart::conflict(|part| source(part).is_some());
    let conflict = stated
        .clone()
        .zip(own.clone())
        .or_else(|| conflict.and_then(|[one, other]| source(one).zip(source(other))));
    if let Some(((one, fix), (other, other_fix))) = conflict {
        let mut fix = format!("{fix}, or {other_fix}");
        if spec.goal == Some(GoalKind::BestEffort) && source(GoalPart::Ranges).is_some() {
            fix += &format!("; {} lets a seat end below its min, at a price", flag("shortage"));
        }
        return Err(ReadError::new(
            format!("{one} and {other} each say where the seats must end"),
            fix,
        ));
    }
    if details.has(DEMAND)
        && is_loose(spec)
        && spec.excess.is_some_and(|price| price != Decimal::default())
    {
        let cause = format!(
            "under this {} the senders keep the rest for free, whatever {} says",
            flag("goal"),
            flag("excess")
        );
        return Err(ReadError::new(
            cause,
            format!("keep one of them; {} lets a demand go unmet", flag("shortage")),
        ));
    }
    Ok(())
}

/// Whether the goal lets seats end above their targets.
fn is_loose(spec: &Spec) -> bool {
    !matches!(spec.goal, None | Some(GoalKind::Exact | GoalKind::Near))
}

/// One case's part of the input.
pub(crate) struct Wishes<'a> {
    pub(crate) spec: &'a Spec,
    pub(crate) step: Step,
    pub(crate) holdings: &'a [i64],
    pub(crate) details: &'a Details,
}

impl Wishes<'_> {
    pub(crate) fn goal(&self) -> Result<GoalBuilder> {
        let (goal, spec) = (GoalBuilder::default(), self.spec);
        let has_shortage = spec.shortage.is_some() || self.details.has(SHORTAGE);
        let round = if is_loose(spec) || has_shortage { Round::Up } else { Round::Refuse };
        let is_near = spec.goal == Some(GoalKind::Near);
        let Some(targets) = self.targets(if is_near { Round::Down } else { round })? else {
            return self.without_targets(spec.goal.into_iter().fold(goal, GoalBuilder::with_kind));
        };
        if is_near {
            let highest = self.targets(Round::Up)?.into_iter().flatten().map(Some).collect();
            return Ok(goal.with_min(targets).with_max(highest));
        }
        if self.details.has(DEMAND)
            && spec.goal.is_none()
            && spec.excess.is_none()
            && !self.details.has(EXCESS)
        {
            // Each receiver gets its demand, and the senders may keep the rest.
            let highest = targets
                .iter()
                .zip(self.holdings)
                .map(|(&demand, &supply)| Some(demand.max(supply)));
            return Ok(goal.with_max(highest.collect()).with_min(targets));
        }
        Ok(spec.goal.into_iter().fold(goal, GoalBuilder::with_kind).with_targets(targets))
    }

    fn targets(&self, round: Round) -> Result<Option<Vec<i64>>> {
        let (step, seats) = (self.step, self.holdings.len());
        let column =
            [TARGET, DEMAND].into_iter().find_map(|role| Some((role, self.details.get(role)?)));
        let targets = match (&self.spec.target, self.spec.cover.zip(self.details.get(RATE)), column)
        {
            (Some(Target::Given(list)), ..) if ![1, seats].contains(&list.len()) => {
                let cause = format!("{} for {}", count(list.len(), "value"), count(seats, "seat"));
                return Err(ReadError::new(cause, "give one for each seat, or one for all")
                    .in_file(&flag("target")));
            }
            (Some(Target::Given(list)), ..) => {
                list.iter().map(|&it| step.count_decimal(it, round, TARGET)).collect()
            }
            (_, Some((days, rates)), _) => {
                let target = |rate: Option<Decimal>| {
                    rate.unwrap_or_default()
                        .checked_mul(days)
                        .ok_or_else(|| Flaw::TooLarge.error("a target"))
                };
                rates
                    .decimals()
                    .into_iter()
                    .map(|rate| step.count_decimal(target(rate)?, Round::Up, TARGET))
                    .collect()
            }
            (.., Some((role, values))) => values.steps(step, round, role).map(zero_if_empty),
            _ => return Ok(None),
        };
        let rounding = || {
            format!("{} or {} to round it", setting("goal", "near"), setting("goal", "at-least"))
        };
        targets.map(Some).map_err(|error| {
            if error.reason().contains("no multiple") { error.or_fix(&rounding()) } else { error }
        })
    }

    fn without_targets(&self, mut goal: GoalBuilder) -> Result<GoalBuilder> {
        let steps = |role, round| {
            self.details.get(role).map(|it| it.steps(self.step, round, role)).transpose()
        };
        goal =
            steps(MIN, Round::Up)?.map(zero_if_empty).into_iter().fold(goal, GoalBuilder::with_min);
        goal = steps(MAX, Round::Down)?.into_iter().fold(goal, GoalBuilder::with_max);
        let Some(shares) = self.details.get(SHARE) else { return Ok(goal) };
        let shares: Vec<u64> =
            shares.cells.iter().map(|share| share.unwrap_or(0).unsigned_abs()).collect();
        // A case that holds nothing and wants nothing is as it should be.
        let is_idle =
            shares.iter().all(|&share| share == 0) && self.holdings.iter().all(|&held| held == 0);
        Ok(if is_idle { goal } else { goal.with_shares(shares) })
    }
}

fn zero_if_empty(cells: Vec<Option<i64>>) -> Vec<i64> {
    cells.into_iter().map(Option::unwrap_or_default).collect()
}
