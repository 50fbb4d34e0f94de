//! The working of the methods that try things out: every cut of a ring, and the searches.

use std::io::{self, Write};

use coin_core::{Instance, Position};
use coin_solve::{Cut, Method, Side, Solution, Trace};

use super::PlanOptions;
use super::listing::{seat_align, shortened, write_rows};
use super::table::Align::{Left, Right};
use super::text::{count, joined};

/// The sample positions of a layer take up to this many columns.
const SAMPLES_WIDTH: usize = 64;

pub(super) fn write_cuts(
    out: &mut dyn Write,
    instance: &Instance<'_>,
    cuts: &[Cut],
    options: &PlanOptions,
) -> io::Result<()> {
    let text = options.say("Cutting one link leaves a line, which has only one plan: each link carries the surplus of\n\
         the seats between the cut and itself. That is its prefix sum less the prefix sum at the cut.\n");
    writeln!(out, "{text}")?;
    let seat = seat_align(instance);
    let least = cuts.iter().filter_map(|cut| cut.cost).min();
    let header =
        [("Cut after", seat), ("Before", seat), ("Prefix sum", Right), ("Cost", Right), ("", Left)];
    write_rows(out, &header, cuts.iter(), options, |table, cut| {
        let [from, to] = [cut.from, cut.to].map(|seat| instance.seat_name(seat));
        let cost = cut.cost.map_or("too large".into(), |it| instance.total_cost(it).to_string());
        let forced = (cut.offset != cut.prefix_sum).then_some("cannot be idle");
        let remarks = (cut.cost == least).then_some("least").into_iter().chain(forced);
        table.row(&[&from, &to, &instance.amount(cut.prefix_sum), &cost, &joined(remarks, ", ")])
    })?;
    writeln!(
        out,
        "\nNothing is cheaper: some cheapest plan leaves a link idle, and every link was tried."
    )?;
    if cuts.iter().any(|cut| cut.offset != cut.prefix_sum) {
        writeln!(
            out,
            "Where the other links lack the room for that, it carries as little as it can."
        )?;
    }
    Ok(())
}

pub(super) fn write_search(
    out: &mut dyn Write,
    solution: &Solution,
    trace: &Trace,
    options: &PlanOptions,
) -> io::Result<()> {
    let (instance, length) = (solution.instance(), trace.moves().len());
    if length == 0 {
        return writeln!(out, "The start meets the goal, so there was nothing to search.");
    }
    let mut meeting = None;
    let reason = match solution.method() {
        Method::Bfs => {
            let text = options.say("Breadth-first search passes one coin at a time. Layer d holds the positions that it\n\
                 first meets after d moves, and it stops at the first layer with a goal.\n");
            writeln!(out, "{text}")?;
            write_side(out, instance, "Layer", trace.forward(), options)?;
            format!("no layer before layer {length} holds a goal.")
        }
        Method::Bidirectional => {
            writeln!(
                out,
                "Bidirectional search grows layers of positions from both ends, one move at a time. It\n\
                 extends the side whose last layer is smaller, until a position lies on both sides.\n"
            )?;
            write_side(out, instance, "From the start", trace.forward(), options)?;
            write_side(out, instance, "From the goal", trace.backward(), options)?;
            let ahead = *meeting.insert(trace.forward().sizes().len() - 1);
            format!(
                "the sides first meet {} from the start and {} from the goal.\n\
                 A shorter path would have made them meet sooner.",
                count(ahead, "move"),
                length - ahead
            )
        }
        Method::AStar => {
            writeln!(
                out,
                "A* always goes on from the position whose cost so far, plus an estimate of the cost\n\
                 still to come, is least.\n"
            )?;
            "the estimate is never too high, and no position left untried promised less.".into()
        }
        _ => {
            writeln!(
                out,
                "Dijkstra's method always goes on from the cheapest untried position.\n"
            )?;
            "every position that costs less was tried, and none is a goal.".into()
        }
    };
    write_path(out, instance, trace, meeting, options)?;
    writeln!(out, "\nNothing is cheaper: {reason}")
}

fn write_side(
    out: &mut dyn Write,
    instance: &Instance<'_>,
    title: &str,
    side: &Side,
    options: &PlanOptions,
) -> io::Result<()> {
    let samples_title = if side.samples(0).is_empty() { "" } else { "Holdings" };
    let header = [(title, Right), ("Positions", Right), (samples_title, Left)];
    write_rows(out, &header, side.sizes().iter().enumerate(), options, |table, (layer, &size)| {
        let spell = |sample: &Vec<u64>| joined(sample.iter().map(|&it| instance.amount(it)), " ");
        let mut samples: Vec<_> = side.samples(layer).iter().map(spell).collect();
        let widest = samples.iter().map(String::len).max().unwrap_or(0);
        samples.truncate((SAMPLES_WIDTH / (widest + 3)).max(1));
        if !samples.is_empty() && size > samples.len() as u64 {
            samples.push("...".into());
        }
        table.row(&[&layer, &size, &samples.join(" | ")])
    })?;
    writeln!(out)
}

/// `meeting` is the move after which the two sides of a bidirectional search met.
fn write_path(
    out: &mut dyn Write,
    instance: &Instance<'_>,
    trace: &Trace,
    meeting: Option<usize>,
    options: &PlanOptions,
) -> io::Result<()> {
    let mut position = Position::start(instance);
    let header = [("Path", Right), ("Move", Left), ("Cost", Right), ("Holdings", Left), ("", Left)];
    let steps = [None].into_iter().chain(trace.moves().iter().map(Some));
    write_rows(out, &header, steps.enumerate(), options, |table, (number, step)| {
        step.map(|&step| position.apply(step)).transpose().map_err(io::Error::other)?;
        let name = |seat| instance.seat_name(seat);
        let step =
            step.map_or("start".into(), |it| format!("{} > {}", name(it.from()), name(it.to())));
        let cost = instance.partial_cost(position.cost());
        let remark = if meeting == Some(number) { "the sides meet here" } else { "" };
        let holdings = position.holdings().iter().map(|&held| instance.amount(held));
        table.row(&[&number, &step, &cost, &shortened(holdings, " ", options), &remark])
    })
}
