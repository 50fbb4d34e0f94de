//! How a result is to be written.

use std::sync::{Arc, LazyLock};

use coin_core::{Message, Objective, Plan, Proof, Transfer, Words};
use rayon::iter::Either::{Left, Right};

use super::Format;

/// How finely a plan is spelled out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Steps {
    /// Bulk moves over single links, in an order that can be carried out.
    #[default]
    Transfers,
    /// One coin at a time; text also gives the holdings after each.
    Moves,
    /// From origin to destination, with the path.
    Routes,
    /// The transfers, each with what a coin of it costs and what all of it does.
    Shipments,
    /// For each seat, what it holds, sends and receives, and how far it ends short or over.
    Seats,
}

/// How to write a plan. The default is every transfer, as text.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PlanOptions {
    pub(super) format: Format,
    pub(super) steps: Steps,
    pub(super) objective: Objective,
    pub(super) method: Option<&'static str>,
    pub(super) states: Option<u64>,
    /// `None` for a plan that the caller vouches for.
    pub(super) proof: Option<Proof>,
    pub(super) case: Option<u64>,
    /// The headers of the columns that tell the cases apart.
    pub(super) by: Arc<[String]>,
    /// This case's value in each of them.
    pub(super) key: Vec<String>,
    words: Option<Arc<Words>>,
    spelling: Option<fn(&Message) -> String>,
    pub(super) max_rows: Option<usize>,
}

impl PlanOptions {
    /// Sets the format.
    pub fn with_format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// Sets how finely the plan is spelled out.
    pub fn with_steps(self, steps: Steps) -> Self {
        Self { steps, ..self }
    }

    /// Says what the plans make least, which the header of CSV needs even for a case with no plan.
    pub fn with_objective(self, objective: Objective) -> Self {
        Self { objective, ..self }
    }

    /// Adds what a solution knows of its plan: the method, and whether it is proved cheapest.
    pub fn for_solution(self, solution: &coin_solve::Solution) -> Self {
        let (method, proof) = (Some(solution.method().name()), Some(solution.proof()));
        Self { method, proof, states: solution.states(), ..self }
    }

    /// Marks the result as one of several, counted from 1. CSV then has a `case` column, and a
    /// header before the first case only.
    pub fn with_case(self, case: u64) -> Self {
        Self { case: Some(case), ..self }
    }

    /// Names the columns that tell the cases apart. CSV has them in place of the case's number.
    pub fn with_by(self, by: &[String]) -> Self {
        Self { by: by.into(), ..self }
    }

    /// Gives this case's value in each of [those columns](Self::with_by). JSON has it as `case`:
    /// one string, or a list of several.
    pub fn with_key(self, key: &[String]) -> Self {
        Self { key: key.to_vec(), ..self }
    }

    /// Sets what text calls the coins, the seats and the costs.
    pub fn with_words(self, words: Words) -> Self {
        Self { words: (words != Words::default()).then(|| words.into()), ..self }
    }

    /// Sets how the options in a message are spelled.
    pub fn with_spelling(self, spelling: fn(&Message) -> String) -> Self {
        Self { spelling: Some(spelling), ..self }
    }

    /// Shortens each table and list in text to this many entries. Other formats stay whole.
    pub fn with_max_rows(self, max_rows: usize) -> Self {
        Self { max_rows: Some(max_rows), ..self }
    }

    /// The format.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The words for coins, seats and costs.
    pub fn words(&self) -> &Words {
        static DEFAULT: LazyLock<Words> = LazyLock::new(Words::default);
        self.words.as_deref().unwrap_or(&DEFAULT)
    }

    /// A message in these words, and with its options in this spelling.
    pub fn spell(&self, message: &Message) -> String {
        let reworded = self.words.as_ref().map(|words| message.in_words(words));
        self.spelling.unwrap_or(Message::to_string)(reworded.as_ref().unwrap_or(message))
    }

    /// A sentence in these words. Names in it must be marked, as in a message.
    pub(super) fn say(&self, sentence: impl Into<String>) -> String {
        self.spell(&sentence.into().into())
    }

    /// The unit as it starts a line or heads a column.
    pub(super) fn capital_unit(&self) -> String {
        self.words().unit().capitalized().plural().to_owned()
    }

    /// The header of a column of seats.
    pub(super) fn capital_place(&self) -> String {
        self.words().place().capitalized().singular().to_owned()
    }

    pub(super) fn proof(&self) -> Proof {
        self.proof.unwrap_or(Proof::Argument)
    }

    pub(super) fn transfers<'p>(
        &self,
        plan: &'p Plan<'_>,
    ) -> impl Iterator<Item = Transfer> + use<'p> {
        match self.steps {
            Steps::Moves => Left(plan.moves()),
            _ => Right(plan.transfers()),
        }
    }
}
