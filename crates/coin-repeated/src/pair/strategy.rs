//! Memory-one strategies: the chance of passing depends only on the round before.

use std::fmt;
use std::str::FromStr;

use coin_core::Error;
use coin_core::internal::quoted;

use crate::{Fraction, invalid};

const NAMED: [(&str, [i64; 5]); 5] = [
    ("always-pass", [1, 1, 1, 1, 1]),
    ("always-keep", [0, 0, 0, 0, 0]),
    ("grim", [1, 1, 0, 0, 0]),
    ("tit-for-tat", [1, 1, 0, 1, 0]),
    ("win-stay-lose-shift", [1, 1, 0, 0, 1]),
];

/// Another name for `win-stay-lose-shift`.
const PAVLOV: &str = "pavlov";

/// All that a memory-one player knows when it chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Situation {
    /// Nothing has been played yet.
    FirstRound,
    /// Both passed in the round before.
    BothPassed,
    /// This player passed and the other kept.
    OnlyItPassed,
    /// This player kept and the other passed.
    OnlyOtherPassed,
    /// Both kept.
    NeitherPassed,
}

impl Situation {
    /// In the order of a strategy's chances.
    pub(super) const ALL: [Self; 5] = [
        Self::FirstRound,
        Self::BothPassed,
        Self::OnlyItPassed,
        Self::OnlyOtherPassed,
        Self::NeitherPassed,
    ];

    /// A name for programs, such as `first-round` or `only-it-passed`.
    pub fn key(self) -> &'static str {
        ["first-round", "both-passed", "only-it-passed", "only-other-passed", "neither-passed"]
            [self as usize]
    }

    /// The same situation as the other player sees it.
    pub(super) fn mirrored(self) -> Self {
        match self {
            Self::OnlyItPassed => Self::OnlyOtherPassed,
            Self::OnlyOtherPassed => Self::OnlyItPassed,
            symmetric => symmetric,
        }
    }
}

impl fmt::Display for Situation {
    /// Writes a phrase such as `after both passed`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::FirstRound => "in the first round",
            Self::BothPassed => "after both passed",
            Self::OnlyItPassed => "after only it passed",
            Self::OnlyOtherPassed => "after only the other passed",
            Self::NeitherPassed => "after neither passed",
        })
    }
}

/// A chance of passing for each [`Situation`].
///
/// It is read from a name, or from `f:a,b,c,d`: the chances in the first round, and after both
/// passed, only it passed, only the other passed, and neither passed.
///
/// | Name | Chances |
/// | --- | --- |
/// | `always-pass` | `1:1,1,1,1` |
/// | `always-keep` | `0:0,0,0,0` |
/// | `grim` | `1:1,0,0,0` |
/// | `tit-for-tat` | `1:1,0,1,0` |
/// | `win-stay-lose-shift`, or `pavlov` | `1:1,0,0,1` |
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Strategy([Fraction; 5]);

impl Strategy {
    /// A strategy from its chances, in the order of `f:a,b,c,d`.
    ///
    /// # Errors
    /// A chance is outside 0 to 1.
    pub fn new(first: Fraction, after: [Fraction; 4]) -> Result<Strategy, Error> {
        let [a, b, c, d] = after;
        let strategy = Strategy([first, a, b, c, d]);
        for situation in Situation::ALL {
            strategy
                .chance(situation)
                .check_chance(&format!("the chance of passing {situation}"))?;
        }
        Ok(strategy)
    }

    /// The strategies that have names, in the order of the table above.
    pub fn named() -> Vec<Strategy> {
        NAMED.iter().map(|(_, chances)| Strategy(chances.map(Fraction::from))).collect()
    }

    /// The chance that the player means to pass, before any noise.
    pub fn chance(&self, situation: Situation) -> &Fraction {
        &self.0[situation as usize]
    }

    pub(super) fn by_name(text: &str) -> Option<Strategy> {
        let mut known = NAMED.into_iter().chain([(PAVLOV, NAMED[4].1)]);
        let (_, chances) = known.find(|(name, _)| name.eq_ignore_ascii_case(text.trim()))?;
        Some(Strategy(chances.map(Fraction::from)))
    }

    /// The 32 strategies that leave nothing to chance. Those with names come first, so that a
    /// tie between replies goes to one that the reader knows.
    pub(super) fn deterministic() -> impl Iterator<Item = Strategy> {
        let all = (0..32).map(|bits| [4, 3, 2, 1, 0].map(|place| bits >> place & 1));
        let unnamed = all.filter(|chances| NAMED.iter().all(|(_, named)| named != chances));
        Self::named()
            .into_iter()
            .chain(unnamed.map(|chances| Strategy(chances.map(Fraction::from))))
    }
}

impl fmt::Display for Strategy {
    /// Writes the name if there is one, else `f:a,b,c,d`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, a, b, c, d] = &self.0;
        match NAMED.iter().find(|(_, chances)| chances.map(Fraction::from) == self.0) {
            Some((name, _)) => f.pad(name),
            None => f.pad(&format!("{first}:{a},{b},{c},{d}")),
        }
    }
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Strategy, Error> {
        let Some((first, after)) = text.split_once(':') else {
            return Strategy::by_name(text).ok_or_else(|| unknown_name(text, &[]));
        };
        match after.splitn(5, ',').collect::<Vec<_>>()[..] {
            [a, b, c, d] => {
                Strategy::new(first.parse()?, [a.parse()?, b.parse()?, c.parse()?, d.parse()?])
            }
            _ => Err(invalid(format!(
                "{} needs four chances behind the colon: of passing after both passed, only it \
                 passed, only the other passed, and neither passed, as in 1:1,0,1,0",
                quoted(text)
            ))),
        }
    }
}

/// `others` are the names that the caller knows besides.
pub(super) fn unknown_name(text: &str, others: &[&str]) -> Error {
    invalid(format!(
        "no strategy is named {}; choose from {}, or give five chances, as in 1:1,0,1,0",
        quoted(text),
        [&NAMED.map(|(name, _)| name)[..], &[PAVLOV], others].concat().join(", ")
    ))
}
