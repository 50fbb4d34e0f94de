//! What a map shows, before it has a size.

use coin_core::{Coordinates, Decimal, Plan};

use crate::caption::Caption;
use crate::numbers::{grouped, is_positive, roughly};
use crate::picture::projection::Ground;
use crate::picture::scene::Flow;

/// With more links than this for each seat, the unused ones would hide the map.
const MOST_LINKS_A_SEAT: usize = 5;
pub(super) const MOST_DOTS: usize = 10_000;

/// What a map shows of a seat. Over many products it may both give and receive, since one product
/// does not make up for another.
#[derive(Clone, Debug, Default)]
pub(crate) struct Site {
    pub(crate) name: String,
    /// By which a page knows the seat.
    pub(crate) number: usize,
    /// Before and after, if there is one product.
    pub(crate) holdings: Option<[Decimal; 2]>,
    pub(crate) gives: Decimal,
    pub(crate) receives: Decimal,
    pub(crate) short: Decimal,
}

impl Site {
    pub(super) fn turnover(&self) -> f64 {
        roughly(self.gives) + roughly(self.receives)
    }

    /// " (−3)", " (−3, +10)" or nothing, to follow its name.
    pub(super) fn change(&self) -> String {
        let sides = [('−', self.gives), ('+', self.receives)].into_iter();
        let sides = sides.filter(|&(_, amount)| is_positive(amount));
        let sides: Vec<_> = sides.map(|(sign, it)| format!("{sign}{}", grouped(it))).collect();
        if sides.is_empty() { String::new() } else { format!(" ({})", sides.join(", ")) }
    }

    pub(super) fn story(&self) -> String {
        let story = match self.holdings {
            Some([before, after]) => format!("{} → {}", grouped(before), grouped(after)),
            None => format!("gives {}, receives {}", grouped(self.gives), grouped(self.receives)),
        };
        if is_positive(self.short) {
            format!("{story}, {} short", grouped(self.short))
        } else {
            story
        }
    }
}

pub(crate) struct Survey {
    pub(crate) ground: Ground,
    pub(crate) sites: Vec<Site>,
    /// One for each sender and receiver.
    pub(crate) flows: Vec<Flow>,
    pub(crate) links: Vec<[usize; 2]>,
}

impl Survey {
    /// `None` if the coordinates make no map.
    pub(crate) fn of(
        plan: &Plan<'_>,
        coordinates: &Coordinates,
        caption: &Caption,
    ) -> Option<Self> {
        let instance = plan.instance();
        let ground = Ground::of(coordinates, instance.seat_count())?;
        let sites = plan.balances().enumerate().map(|(seat, balance)| {
            let change = i128::from(balance.after()) - i128::from(balance.before());
            Site {
                name: caption.seat(instance, seat),
                number: seat,
                holdings: Some([balance.before(), balance.after()].map(|it| instance.amount(it))),
                gives: instance.amount((-change).max(0)),
                receives: instance.amount(change.max(0)),
                short: instance.amount(balance.short()),
            }
        });
        let most_links = MOST_LINKS_A_SEAT * instance.seat_count().min(MOST_DOTS);
        let links = Some(instance.links()).filter(|links| links.len() <= most_links);
        let links = links.into_iter().flatten().map(|link| [link.from(), link.to()]).collect();
        Some(Self { ground, sites: sites.collect(), flows: Flow::all(plan), links })
    }
}
