//! The values of options, and how each is typed.

use std::fmt;

use coin_core::Decimal;
use coin_table::chars::{same_header, trim};
use coin_table::error::quoted;
use coin_table::{Mapping, Mark, Number, Role, list};

use super::choices::Choice;
use crate::role;

/// A value that people type as one word.
pub trait Parse: Sized {
    /// Reads it. The error says what to give instead.
    fn parse(text: &str) -> Result<Self, String>;

    /// Makes it from several numbers, if it is a list.
    fn of_numbers(_: Vec<Decimal>) -> Result<Self, String> {
        Err("give one value, not a list".into())
    }
}

impl<T: Choice> Parse for T {
    fn parse(text: &str) -> Result<Self, String> {
        let found = T::ALL.iter().find(|(_, word, _)| same_header(word, text));
        found.map(|&(choice, ..)| choice).ok_or_else(|| {
            let words: Vec<&str> = T::ALL.iter().map(|&(_, word, _)| word).collect();
            format!("{} is not a choice; use one of {}", quoted(text), words.join(", "))
        })
    }
}

impl Parse for String {
    fn parse(text: &str) -> Result<Self, String> {
        let text = Some(trim(text)).filter(|text| !text.is_empty());
        text.map(str::to_owned).ok_or_else(|| "it is empty; give some text".into())
    }
}

impl Parse for Decimal {
    fn parse(text: &str) -> Result<Self, String> {
        if text.contains(',') {
            return Err(format!(
                "{} is not one number; write it with a decimal point",
                quoted(text)
            ));
        }
        let number = Number::parse(trim(text), Mark::Point).and_then(Number::to_decimal);
        number.map_err(|flaw| flaw.error(&quoted(text)).to_string())
    }

    fn of_numbers(_: Vec<Decimal>) -> Result<Self, String> {
        Err("give one number; a column of the table can give one for each row".into())
    }
}

impl Parse for u64 {
    fn parse(text: &str) -> Result<Self, String> {
        let number = Number::parse(trim(text), Mark::Point).and_then(|number| number.scaled(0));
        number.map_err(|flaw| flaw.error(&quoted(text)).to_string())
    }
}

impl Parse for u32 {
    fn parse(text: &str) -> Result<Self, String> {
        u64::parse(text)?.try_into().map_err(|_| format!("{text} is too large; give less"))
    }
}

/// A cost for each link, or one for all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Costs(pub Vec<Decimal>);

impl Parse for Costs {
    fn parse(text: &str) -> Result<Self, String> {
        list::option(text).map(Self).map_err(|error| error.to_string())
    }

    fn of_numbers(costs: Vec<Decimal>) -> Result<Self, String> {
        Ok(Self(costs))
    }
}

/// What the seats must end with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// The total, split equally.
    Equal,
    /// A target for each seat, or one for all.
    Given(Vec<Decimal>),
}

impl Parse for Target {
    fn parse(text: &str) -> Result<Self, String> {
        if same_header(text, "equal") {
            return Ok(Self::Equal);
        }
        Costs::parse(text).map(|list| Self::Given(list.0))
    }

    fn of_numbers(targets: Vec<Decimal>) -> Result<Self, String> {
        Ok(Self::Given(targets))
    }
}

/// `HEADER=VALUE` or `HEADER!=VALUE`: a test of a row's cell, as trimmed text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    /// The column to look at.
    pub header: String,
    /// What to compare its cells with.
    pub value: String,
    /// Whether the rows that have this value meet it, or the others.
    pub is_equal: bool,
}

impl Parse for Condition {
    fn parse(text: &str) -> Result<Self, String> {
        let (header, value) = text.split_once('=').ok_or_else(|| {
            format!("{} has no =; write HEADER=VALUE or HEADER!=VALUE", quoted(text))
        })?;
        let (header, is_equal) = header.strip_suffix('!').map_or((header, true), |it| (it, false));
        Ok(Self { header: trim(header).into(), value: trim(value).into(), is_equal })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}={}", self.header, if self.is_equal { "" } else { "!" }, self.value)
    }
}

/// `ROLE=HEADER`: a role for a column. An empty header switches the role off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignment {
    /// One of [`role::all`].
    pub role: Role,
    /// The column that gets it.
    pub header: String,
}

impl Assignment {
    pub(super) fn new(role: &str, header: &str) -> Result<Self, String> {
        let role = role::named(role).ok_or_else(|| {
            let roles: Vec<_> = role::all().map(Role::name).collect();
            format!("{} is not a role; use one of {}", quoted(role), roles.join(", "))
        })?;
        Ok(Self { role, header: trim(header).into() })
    }

    /// All of them together.
    ///
    /// # Errors
    /// If one role is given to two columns.
    pub fn collect(assignments: impl IntoIterator<Item = Self>) -> Result<Mapping, String> {
        let mut mapping = Mapping::default();
        for Self { role, header } in assignments {
            if mapping.given(role).is_some_and(|given| given != header) {
                return Err(format!("the role {role} is given twice; keep one of them"));
            }
            mapping.set(role, &header);
        }
        Ok(mapping)
    }
}

impl Parse for Assignment {
    fn parse(text: &str) -> Result<Self, String> {
        let (role, header) = text.split_once('=').ok_or_else(|| {
            format!("{} has no =; write ROLE=HEADER, as in holding=bikes", quoted(text))
        })?;
        Self::new(role, header)
    }
}
