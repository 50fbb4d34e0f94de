//! Strategies with any finite memory.

use std::fmt;
use std::str::FromStr;

use coin_core::Error;
use coin_core::internal::{count, quoted};

use super::strategy::unknown_name;
use super::{Situation, Strategy};
use crate::{Fraction, invalid};

/// Two such automata have a million pairs of states.
const MAX_STATES: usize = 1024;

/// A state's name, whether it passes, and its next state after the other passed and after it kept.
type Reaction = (&'static str, i64, [usize; 2]);

const NAMED: [(&str, [Reaction; 3]); 2] = [
    ("tit-for-two-tats", [("calm", 1, [0, 1]), ("wary", 1, [0, 2]), ("angry", 0, [0, 2])]),
    (
        "two-tits-for-tat",
        [("calm", 1, [0, 1]), ("first-tit", 0, [2, 1]), ("second-tit", 0, [0, 1])],
    ),
];

/// One state of an [`Automaton`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    name: String,
    pass: Fraction,
    next: [usize; 4],
}

impl State {
    /// A state in which the player means to pass with chance `pass`. `next` holds the index of the
    /// next state after both passed, only it passed, only the other passed, and neither passed.
    ///
    /// # Errors
    /// The chance is outside 0 to 1.
    pub fn new(name: impl Into<String>, pass: Fraction, next: [usize; 4]) -> Result<State, Error> {
        let name = name.into();
        pass.check_chance(&format!("the chance of passing in state {}", quoted(&name)))?;
        Ok(State { name, pass, next })
    }

    /// What reports call the state.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The chance that the player means to pass, before any noise.
    pub fn pass(&self) -> &Fraction {
        &self.pass
    }

    /// The next state after both passed, only it passed, only the other passed, and neither passed.
    pub fn next(&self) -> [usize; 4] {
        self.next
    }
}

/// A strategy with up to 1,024 [`State`]s, of which the first is the start. It moves on by what
/// both players really did.
///
/// Any [`Strategy`] is one, with a state for each [`Situation`]. It is read from the same text, or
/// from one of these names:
///
/// | Name | It keeps when |
/// | --- | --- |
/// | `tit-for-two-tats` | the other kept in both of the last two rounds |
/// | `two-tits-for-tat` | the other kept in either of the last two rounds |
///
/// ```
/// use coin_repeated::{Automaton, State};
///
/// let take_turns = Automaton::new(vec![
///     State::new("give", 1.into(), [1; 4])?,
///     State::new("take", 0.into(), [0; 4])?,
/// ])?;
/// assert_eq!(take_turns.to_string(), "an automaton of 2 states");
/// assert_eq!("tit-for-two-tats".parse::<Automaton>()?.states().len(), 3);
/// # Ok::<(), coin_repeated::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Automaton {
    states: Vec<State>,
    origin: Origin,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Origin {
    Table,
    Name(&'static str),
    MemoryOne(Box<Strategy>),
}

impl Automaton {
    /// An automaton that starts in the first of these states.
    ///
    /// # Errors
    /// There is no state, there are more than 1,024, or one leads to a state that is not there.
    pub fn new(states: Vec<State>) -> Result<Automaton, Error> {
        let size = states.len();
        if !(1..=MAX_STATES).contains(&size) {
            let message = format!("an automaton has from 1 to {MAX_STATES} states, not {size}");
            return Err(invalid(message));
        }
        for State { name, next, .. } in &states {
            if let Some(index) = next.iter().find(|&&index| index >= size) {
                let (name, last) = (quoted(name), size - 1);
                return Err(invalid(format!(
                    "state {name} leads to index {index}, but the last state has index {last}"
                )));
            }
        }
        Ok(Automaton { states, origin: Origin::Table })
    }

    /// The states, the start first.
    pub fn states(&self) -> &[State] {
        &self.states
    }

    /// The memory-one strategy that this was made from, if it was.
    pub fn as_strategy(&self) -> Option<&Strategy> {
        match &self.origin {
            Origin::MemoryOne(strategy) => Some(strategy),
            _ => None,
        }
    }

    /// The name or the five chances that spell it; `None` for one that was given state by state.
    pub fn spelling(&self) -> Option<String> {
        (self.origin != Origin::Table).then(|| self.to_string())
    }

    /// All that have names, the memory-one strategies first.
    pub(super) fn named() -> impl Iterator<Item = Automaton> {
        let longer = NAMED.into_iter().map(|(name, states)| {
            let states = states.map(|(name, pass, [passed, kept])| State {
                name: name.into(),
                pass: pass.into(),
                next: [passed, kept, passed, kept],
            });
            Automaton { states: states.into(), origin: Origin::Name(name) }
        });
        Strategy::named().into_iter().map(Automaton::from).chain(longer)
    }

    /// The opponent that tracks this automaton's state, and passes in the states that `passes` marks.
    pub(super) fn tracker(&self, passes: &[bool]) -> Automaton {
        let states = self.states.iter().zip(passes).map(|(state, &passes)| {
            let [both, only_it, only_other, neither] = state.next;
            let (name, pass) = (state.name.clone(), i64::from(passes).into());
            State { name, pass, next: [both, only_other, only_it, neither] }
        });
        Automaton { states: states.collect(), origin: Origin::Table }
    }
}

impl From<Strategy> for Automaton {
    fn from(strategy: Strategy) -> Automaton {
        let states = Situation::ALL.map(|situation| State {
            name: situation.key().into(),
            pass: strategy.chance(situation).clone(),
            next: [1, 2, 3, 4],
        });
        Automaton { states: states.into(), origin: Origin::MemoryOne(Box::new(strategy)) }
    }
}

impl FromStr for Automaton {
    type Err = Error;

    fn from_str(text: &str) -> Result<Automaton, Error> {
        if text.contains(':') || Strategy::by_name(text).is_some() {
            return text.parse::<Strategy>().map(Automaton::from);
        }
        Automaton::named()
            .find(|named| named.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| unknown_name(text, &NAMED.map(|(name, _)| name)))
    }
}

impl fmt::Display for Automaton {
    /// Writes its [`spelling`](Self::spelling), or else a phrase such as `an automaton of 3 states`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.origin {
            Origin::Table => {
                f.pad(&format!("an automaton of {}", count(self.states.len(), "state")))
            }
            Origin::Name(name) => f.pad(name),
            Origin::MemoryOne(strategy) => strategy.fmt(f),
        }
    }
}
