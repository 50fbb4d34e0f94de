//! The rules of a plan in rounds.

use crate::{Error, Instance, Objective, Position, Transfer};

/// Replays the transfers round by round. Returns them in that order, each with its link, so that
/// they can be verified as any plan is. Errors have the step at which `transfers` has them.
pub fn order_rounds(
    instance: &Instance<'_>,
    transfers: &[Transfer],
    objective: Objective,
) -> Result<Vec<Transfer>, Error> {
    if let Some(step) = transfers.iter().position(|transfer| transfer.round().is_none()) {
        let (number, option) = (step + 1, objective.option());
        return Err(Error::invalid(format!(
            "transfer {number} has no round; under {option}, give each its round, from 1"
        )));
    }
    let mut steps: Vec<usize> = (0..transfers.len()).collect();
    steps.sort_by_key(|&step| transfers[step].round());
    let mut replay = Replay {
        instance,
        is_per_seat: objective == Objective::RoundsPerSeat,
        position: Position::start(instance),
        link_used: vec![None; instance.topology().link_count()],
        seat_used: vec![None; instance.seat_count()],
        arrived: vec![(None, 0); instance.seat_count()],
    };
    let apply = |step: usize| replay.apply(transfers[step]).map_err(|e| e.at_step(step as u64));
    steps.into_iter().map(apply).collect()
}

type Round = Option<u64>;

struct Replay<'a> {
    instance: &'a Instance<'a>,
    is_per_seat: bool,
    position: Position<'a>,
    /// The last round in which each link carried a coin, and in which each seat sent one.
    link_used: Vec<Round>,
    seat_used: Vec<Round>,
    /// The last round in which each seat received coins, and how many.
    arrived: Vec<(Round, i64)>,
}

impl Replay<'_> {
    fn apply(&mut self, transfer: Transfer) -> Result<Transfer, Error> {
        let transfer = self.on_idle_link(transfer);
        let (from, to, round) = (transfer.from(), transfer.to(), transfer.round());
        let link = self.position.apply_on_way(transfer)?.index;
        if transfer.amount() == 0 {
            return Ok(transfer);
        }
        let is_second = |last: &mut Round| std::mem::replace(last, round) == round;
        let refuse = |fault: String| {
            Error::illegal(format!("in round {}, {fault}", round.unwrap_or_default()))
        };
        let name = || self.instance.named(from);
        if self.is_per_seat {
            if is_second(&mut self.seat_used[from]) || transfer.amount() > 1 {
                let fault = format!("seat {} sends more than one coin", name());
                return Err(refuse(fault).at_seats(vec![from]));
            }
        } else if let Some(link) = link
            && (is_second(&mut self.link_used[link]) || transfer.amount() > 1)
        {
            let fault = format!("link {} carries more than one coin", link + 1);
            return Err(refuse(fault).at_links(vec![link]));
        }
        let new_at =
            |seat: usize| Some(self.arrived[seat]).filter(|at| at.0 == round).map_or(0, |at| at.1);
        if self.position.holdings()[from] - new_at(from) < self.instance.floor(from) {
            let fault =
                format!("seat {} sends a coin that it did not hold when the round began", name());
            return Err(refuse(fault).at_seats(vec![from]));
        }
        self.arrived[to] = (round, new_at(to) + 1);
        Ok(link.map_or(transfer, |link| transfer.with_link(link)))
    }

    /// A ring of two seats has two links between them, and a plan need not say which it means.
    fn on_idle_link(&self, transfer: Transfer) -> Transfer {
        if transfer.link().is_some() || self.link_used.len() != 2 {
            return transfer;
        }
        let idle = (0..2).filter(|&link| self.link_used[link] != transfer.round());
        let priced = |link| Some((self.instance.unit_cost(transfer.with_link(link))?, link));
        idle.filter_map(priced).min().map_or(transfer, |(_, link)| transfer.with_link(link))
    }
}
