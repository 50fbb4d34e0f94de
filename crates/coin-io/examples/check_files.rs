//! Reads seats as a spreadsheet saved them and a plan written by hand, and checks the plan.

use coin_io::coin_core::verify;
use coin_io::{ReadOptions, Source, read_cases, read_plan};

const SEATS: &str = "Stock on Monday\r\n\r\nName; Bikes\r\nMill;4\r\nDock;0\r\nPark;2,0\r\n";
const PLAN: &str = "from,to,amount\nMill,Dock,2\n";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let seats = Source::bytes("seats.csv", SEATS);
    let case = read_cases(seats, None, &ReadOptions::default())?.single()?;
    println!("Read {}.", case.description());

    let instance = case.instance()?;
    let plan = read_plan(Source::bytes("plan.csv", PLAN), instance)?;
    let verdict = verify(instance, plan.transfers().iter().copied(), None)?;
    println!("The plan is legal and costs {}.", verdict.cost());
    Ok(())
}
