//! Input as people type, paste and save it: the right value, or a refusal that names the place.

mod cases;
mod costs;
mod dimacs;
mod formats;
mod lists;
mod misreads;
mod plans;
mod programs;
mod stock;
mod tables;

use coin_core::Instance;
use coin_io::{Cases, Input, Purpose, Source, least_cost};

/// A message as the command words it.
fn worded(message: &coin_core::Message) -> String {
    message.worded(|option| {
        format!("--{} {}", option.name(), option.value().unwrap_or_default()).trim_end().to_owned()
    })
}

/// Reads the seats under options such as `by=sku sum`. The options `links`, `matrix` and `join`
/// take `other` as their file, and `explore` and `pact` are purposes.
fn read(seats: impl AsRef<[u8]>, options: &str, other: impl AsRef<[u8]>) -> Result<Cases, String> {
    let mut input = Input::new(Source::bytes("seats", seats.as_ref()))
        .with_solver(least_cost(Default::default()));
    let mut keys = serde_json::json!({});
    for option in options.split_whitespace() {
        let file = Source::bytes(option, other.as_ref());
        match option.split_once('=').unwrap_or((option, "")) {
            ("links", _) => input = input.with_links(file),
            ("matrix", _) => input = input.with_matrix(file),
            ("join", _) => input = input.with_join(file),
            ("explore", _) => input = input.with_purpose(Purpose::Explore),
            ("pact", _) => input = input.with_purpose(Purpose::Pact),
            ("column", mapping) => {
                let (role, header) = mapping.split_once('=').unwrap();
                keys["columns"][role] = header.into();
            }
            (name, _) if name == option => keys[name.replace('-', "_")] = true.into(),
            (name, value) => keys[name.replace('-', "_")] = value.into(),
        }
    }
    let spec = serde_json::from_value(keys).map_err(|error| error.to_string())?;
    input.cases(&spec).map_err(|error| worded(&error.message()))
}

fn cases(seats: impl AsRef<[u8]>, links: Option<&str>, options: &str) -> Result<Cases, String> {
    read(seats, &format!("{options} {}", links.map_or("", |_| "links")), links.unwrap_or_default())
}

fn instance(
    seats: impl AsRef<[u8]>,
    links: Option<&str>,
    options: &str,
) -> Result<Instance<'static>, String> {
    only(cases(seats, links, options))
}

fn notes(cases: &Cases) -> Vec<String> {
    cases.notes().iter().map(worded).collect()
}

fn only(cases: Result<Cases, String>) -> Result<Instance<'static>, String> {
    let case = cases?.single().map_err(|error| worded(&error.message()))?;
    case.into_instance().map_err(|error| format!("no solution: {error}"))
}

/// The cost of each pair of different seats, row by row.
fn pair_costs(instance: Instance) -> String {
    let (topology, seats) = (instance.topology(), 0..instance.seat_count());
    let cost = |from, to| match topology.pair_cost(from, to) {
        Some(units) => coin_core::Decimal::new(units.into(), topology.cost_decimals()).to_string(),
        None => "-".into(),
    };
    let row =
        |from| seats.clone().filter(|&to| to != from).map(|to| cost(from, to)).collect::<Vec<_>>();
    seats.clone().map(|from| row(from).join(" ")).collect::<Vec<_>>().join("; ")
}

/// The holdings, whether or not they divide.
fn holdings(text: impl AsRef<[u8]>) -> Result<Vec<i64>, String> {
    instance(text, None, "explore").map(|instance| instance.holdings().to_vec())
}

/// Checks that each text gives `expected`, and reports all that do not.
#[track_caller]
fn all_give<T: PartialEq + std::fmt::Debug>(
    texts: &[&str],
    expected: T,
    read: impl Fn(&str) -> Result<T, String>,
) {
    let outcomes = texts.iter().map(|text| (text, read(text)));
    let wrong: Vec<_> = outcomes
        .filter(|(_, got)| got.as_ref() != Ok(&expected))
        .map(|pair| format!("{pair:?}"))
        .collect();
    assert!(wrong.is_empty(), "expected {expected:?}:\n{}", wrong.join("\n"));
}

/// Checks that each text is refused with a message that holds the words given with it.
#[track_caller]
fn all_refused<T: std::fmt::Debug>(
    cases: &[(&str, &str)],
    read: impl Fn(&str) -> Result<T, String>,
) {
    let outcomes = cases.iter().map(|(text, words)| (text, words, read(text)));
    let wrong = outcomes
        .filter(|(_, words, got)| !got.as_ref().is_err_and(|message| message.contains(**words)));
    let wrong: Vec<_> = wrong.map(|case| format!("{case:?}")).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
