//! `coin repeat pair`.

use std::num::NonZeroU64;
use std::path::PathBuf;

use coin_core::internal::quoted;
use coin_repeated::{Automaton, Discount, Fraction, Horizon, Pair, Payoffs, Strategy};

use super::open;
use crate::budget::BudgetArgs;
use crate::failure::{Failure, Status, reason};
use crate::output::ReportArgs;

const AFTER_HELP: &str = "\
Numbers are decimals or fractions, and are read exactly.

Strategies:
  f:a,b,c,d gives the chance of passing in the first round, and after both passed,
  only it passed, only the other passed, and neither passed. These have names:
    always-pass  1:1,1,1,1    grim         1:1,0,0,0    win-stay-lose-shift  1:1,0,0,1
    always-keep  0:0,0,0,0    tit-for-tat  1:1,0,1,0
  Not in the default list: pavlov (which is win-stay-lose-shift), tit-for-two-tats,
  and two-tits-for-tat.

  @FILE is an automaton: a table state,pass,both,only_it,only_other,neither with the chance
  of passing in each state, and the next state after each outcome. The first row is the start.

Examples:
  coin repeat pair --payoffs 5,3,1,0 --discount 0.9
  coin repeat pair --payoffs 4,3,1,0 --discount 1/3 --strategy tit-for-tat
  coin repeat pair --benefit 3 --cost 1 --discount 0.9 --noise 0.01 --strategy 1:1,1/3,1,1/3
  coin repeat pair --payoffs 5,3,1,0 --strategy mine=@mine.csv
  coin repeat pair --payoffs 5,3,1,0 --rounds 200 --strategy pavlov --strategy always-keep";

/// Two neighbours: payoffs of strategies, and exactly when each is an equilibrium
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
#[command(group = clap::ArgGroup::new("round").required(true).args(["payoffs", "benefit"]))]
pub(crate) struct PairArgs {
    /// What a player gets for keeping alone, when both pass, when both keep, and for passing alone
    #[arg(long, value_name = "T,R,P,S", allow_hyphen_values = true, conflicts_with = "cost")]
    payoffs: Option<Payoffs>,

    /// What a passed coin brings its receiver; with --cost, stands for the payoffs B, B-C, 0, -C
    #[arg(long, value_name = "B", allow_hyphen_values = true, requires = "cost")]
    benefit: Option<Fraction>,

    /// What passing a coin costs its sender
    #[arg(long, value_name = "C", allow_hyphen_values = true, requires = "benefit")]
    cost: Option<Fraction>,

    /// The weight of the next round against this one, above 0 and below 1 [default: give only the
    /// discount factors for which each strategy is an equilibrium]
    #[arg(long, value_name = "D", allow_hyphen_values = true)]
    discount: Option<Discount>,

    /// Play so many rounds, and give the mean payoffs; equilibria are then not judged
    #[arg(long, value_name = "N", allow_hyphen_values = true, conflicts_with = "discount")]
    #[arg(value_parser = parse_rounds)]
    rounds: Option<NonZeroU64>,

    /// The chance that an intended action is flipped
    #[arg(long, value_name = "E", allow_hyphen_values = true, default_value = "0")]
    noise: Fraction,

    /// A name, f:a,b,c,d or @FILE, perhaps behind a NAME= of your own; repeat it for more
    /// [default: the five classic ones]
    #[arg(long, value_name = "S", allow_hyphen_values = true, value_parser = parse_entry)]
    strategy: Vec<(String, Spec)>,

    /// The encoding of automata's files, such as gbk or windows-1252 [default: UTF-8 or UTF-16]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,

    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

#[derive(Clone, PartialEq)]
enum Spec {
    Spelled(Automaton),
    File(PathBuf),
}

fn parse_rounds(text: &str) -> Result<NonZeroU64, &'static str> {
    text.trim().parse().map_err(|_| "give a whole number from 1, such as 200")
}

/// A strategy and its label, which is all of the text unless that starts with `NAME=`.
fn parse_entry(text: &str) -> Result<(String, Spec), String> {
    let named = text.split_once('=').filter(|_| !text.starts_with('@'));
    let (label, spec) = named.map_or((text, text), |(name, spec)| (name.trim(), spec.trim_start()));
    let spec = match spec.strip_prefix('@') {
        _ if label.is_empty() && named.is_some() => return Err("put a name before the =".into()),
        Some("") => return Err("put a file's name behind the @".into()),
        Some(path) => Spec::File(path.into()),
        None => Spec::Spelled(spec.parse().map_err(|error| {
            let is_file = PathBuf::from(spec).is_file();
            if is_file { "put @ before the name of a file".into() } else { reason(&error) }
        })?),
    };
    Ok((label.to_owned(), spec))
}

impl PairArgs {
    pub(crate) fn run(self) -> Result<Status, Failure> {
        let (labels, automata): (Vec<String>, Vec<Automaton>) = self.entries()?.into_iter().unzip();
        let donation =
            self.benefit.zip(self.cost).map(|(benefit, cost)| Payoffs::donation(benefit, cost));
        let payoffs =
            self.payoffs.or(donation).ok_or_else(|| Failure::usage("give --payoffs T,R,P,S"))?;
        let pair = Pair::new(payoffs).with_noise(self.noise)?;
        let horizon = self.discount.map(Horizon::Discounted).or(self.rounds.map(Horizon::Rounds));
        let horizon = horizon.unwrap_or(Horizon::AnyDiscount);
        let study = self.budget.run(|budget| pair.study(&automata, &horizon, budget))?;
        let (labels, format) = (Vec::from_iter(labels.iter().map(|x| &**x)), self.report.format());
        self.report.output.write(|out| coin_io::write_study(out, &study, &labels, format))?;
        Ok(Status::Answered)
    }

    /// Labels are keys in JSON, so a strategy that is typed twice is entered once.
    fn entries(&self) -> Result<Vec<(String, Automaton)>, Failure> {
        if self.strategy.is_empty() {
            let named = Strategy::named().into_iter();
            return Ok(named.map(|named| (named.to_string(), named.into())).collect());
        }
        let (mut seen, mut entries) = (std::collections::BTreeMap::new(), Vec::new());
        for (label, spec) in &self.strategy {
            let automaton = match (seen.insert(label, spec), spec) {
                (Some(earlier), _) if earlier == spec => continue,
                (Some(_), _) => {
                    let label = quoted(label);
                    let message = format!("two strategies are called {label}; rename one of them");
                    return Err(Failure::usage(message));
                }
                (None, Spec::Spelled(automaton)) => automaton.clone(),
                (None, Spec::File(path)) => {
                    coin_io::read_automaton(open(path, self.encoding.as_deref())?)?
                }
            };
            entries.push((label.clone(), automaton));
        }
        Ok(entries)
    }
}
