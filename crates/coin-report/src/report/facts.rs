//! All that a report tells of one case, or of all together.

use coin_core::internal::count;

use super::claims::{Claim, claims};
use super::figures::{Figure, figures};
use super::listing::Listing;
use super::listings::{help, packing, plan};
use super::scope::Scope;
use crate::numbers::{grouped, is_positive};

pub(super) struct Facts<'a> {
    pub(super) subject: String,
    pub(super) claims: Vec<Claim>,
    pub(super) figures: Vec<Figure>,
    /// Totals for each lane and each case, and who stays short.
    pub(super) overview: Vec<Listing<'a>>,
    pub(super) help: Vec<Listing<'a>>,
    pub(super) omission: Option<String>,
}

impl<'a> Facts<'a> {
    pub(super) fn of(scope: Scope<'a>) -> Self {
        let content = scope.content;
        let adds_to_shipments = scope.alone.is_none() || content.traffic.fleet.vehicles > 0;
        let has_lanes = scope.is_whole && content.has_traffic() && adds_to_shipments;
        let overview = [
            (has_lanes && !content.traffic.lanes.is_empty()).then(|| packing::by_lane(content)),
            scope.alone.is_none().then(|| plan::cases(scope)),
            is_positive(scope.sums.short()).then(|| plan::shortages(scope)),
        ];
        Self {
            subject: subject(scope),
            claims: claims(scope),
            figures: figures(scope),
            overview: overview.into_iter().flatten().collect(),
            help: [help::full_links(scope), help::best_seats(scope)]
                .into_iter()
                .flatten()
                .collect(),
            omission: help::omission(scope),
        }
    }
}

/// The number of transfers, if it is at most `most`, or if none is split.
pub(super) fn count_steps(scope: Scope<'_>, most: usize) -> Option<usize> {
    let most = most.max(scope.sums.totals.shipments() as usize);
    let steps = scope.solved().flat_map(|solved| solved.transfers());
    Some(steps.take(most + 1).count()).filter(|&steps| steps <= most)
}

fn subject(scope: Scope<'_>) -> String {
    let (content, cases) = (scope.content, grouped(scope.cases.len()));
    let first = scope.solved().next().map(|solved| solved.instance().topology());
    let seats = first.map(|topology| match content.traffic.seats.len() {
        all if scope.alone.is_none() && all > topology.seat_count() => scope.caption.seats(all),
        _ => scope.caption.describe(topology),
    });
    match scope.alone {
        Some(_) => seats.unwrap_or_default(),
        None if content.by.is_empty() => format!("Totals over {}", count(cases, "case")),
        None => {
            let seats = seats.map_or(String::new(), |seats| format!(" · {seats}"));
            format!("Totals over every {} ({cases}){seats}", content.case_noun())
        }
    }
}
