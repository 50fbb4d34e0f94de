//! Plans in JSON. Numbers are taken as text, so that none passes through a float.

use std::borrow::Cow;
use std::ops::Range;

use coin_core::{Instance, Transfer};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::{StoredPlan, transfer};
use crate::plan_format::PLAN_VERSION;
use crate::read::chars::trim;
use crate::read::directory::Directory;
use crate::read::error::{ReadError, Result, quoted, visible};
use crate::read::number::{self, Decimal, Mark};
use crate::read::place::Place;

const FORM: &str =
    r#"a plan is one object, as in {"transfers":[{"from":"1","to":"2","amount":2}]}"#;

/// What every version has. A later one may give its transfers another form.
#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Envelope<'a> {
    #[serde(borrow)]
    version: Option<&'a RawValue>,
    #[serde(borrow)]
    prices: Option<&'a RawValue>,
    transfers: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct Body<'a> {
    #[serde(borrow)]
    transfers: Vec<Step<'a>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a transfer with from, to and amount")]
struct Step<'a> {
    #[serde(borrow)]
    from: &'a RawValue,
    #[serde(borrow)]
    to: &'a RawValue,
    #[serde(borrow)]
    amount: &'a RawValue,
    #[serde(borrow, default)]
    link: Option<&'a RawValue>,
}

struct Json<'a> {
    file: &'a str,
    range: Range<usize>,
}

pub(super) fn read(
    file: &str,
    range: Range<usize>,
    instance: &Instance,
    seats: &Directory,
) -> Result<StoredPlan> {
    let json = Json { file, range };
    let (steps, prices) = if json.text().trim_start().starts_with('[') {
        (json.parse::<Vec<Step>>()?, None)
    } else {
        let envelope: Envelope = json.parse()?;
        envelope.version.map(|version| json.value(version, check_version)).transpose()?;
        if envelope.transfers.is_none() {
            return Err(ReadError::new("there is no list of \"transfers\"", FORM));
        }
        (json.parse::<Body>()?.transfers, envelope.prices)
    };
    let transfers = steps.iter().map(|step| json.transfer(step, seats)).collect::<Result<_>>()?;
    Ok(StoredPlan { transfers, prices: prices.and_then(|prices| usable_prices(prices, instance)) })
}

impl<'a> Json<'a> {
    fn text(&self) -> &'a str {
        self.file[self.range.clone()].trim_end_matches(['\x1a', '\r', '\n'])
    }

    fn parse<T: Deserialize<'a>>(&self) -> Result<T> {
        serde_json::from_str(self.text()).map_err(|error| {
            // The parser counts line feeds and bytes.
            let lines = self.text().split_inclusive('\n').take(error.line().saturating_sub(1));
            let offset = self.range.start
                + lines.map(str::len).sum::<usize>()
                + error.column().saturating_sub(1);
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            let cause = visible(&cause[..cause.floor_char_boundary(200)]);
            ReadError::new(format!("this JSON is not a plan: {cause}"), FORM)
                .at(Place::of(self.file, self.file.floor_char_boundary(offset)))
        })
    }

    /// Reads a string or a number, and gives any error its place.
    fn value<T>(&self, value: &RawValue, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        read(trim(&content(value)))
            .map_err(|error| error.at(Place::of_part(self.file, value.get())))
    }

    fn transfer(&self, step: &Step, seats: &Directory) -> Result<Transfer> {
        let seat = |value| self.value(value, |name| seats.find(name));
        let ends = [seat(step.from)?, seat(step.to)?];
        let amount = self.value(step.amount, number::whole)?;
        match step.link {
            None => transfer(ends, amount, None),
            Some(link) => {
                self.value(link, |link| transfer(ends, amount, Some(number::whole(link)?)))
            }
        }
    }
}

/// The text of a string, or any other value as it was written.
fn content(value: &RawValue) -> Cow<'_, str> {
    let raw = value.get();
    match raw.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) if !inner.contains('\\') => inner.into(),
        Some(_) => serde_json::from_str::<String>(raw).map_or(raw.into(), Cow::Owned),
        None => raw.into(),
    }
}

fn check_version(version: &str) -> Result<()> {
    if number::whole(version).is_ok_and(|version: u64| version == PLAN_VERSION) {
        return Ok(());
    }
    let cause =
        format!("the plan has version {}, and only {PLAN_VERSION} is known", quoted(version));
    Err(ReadError::new(cause, "read it with the release that wrote it"))
}

fn usable_prices(prices: &RawValue, instance: &Instance) -> Option<Vec<i128>> {
    let prices: Vec<&RawValue> = serde_json::from_str(prices.get()).ok()?;
    let places = instance.topology().cost_decimals();
    let price = |price| Decimal::parse(&content(price), Mark::Point).ok()?.scaled(places).ok();
    (prices.len() == instance.seat_count()).then(|| prices.into_iter().map(price).collect())?
}
