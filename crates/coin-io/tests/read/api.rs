//! Every public signature of the readers. This file is only ever added to.

use coin_core::{Error, Instance, Shape, Transfer};
use coin_flow::Network;
use coin_io::{
    Case, Cases, Coordinates, GoalKind, Layout, ReadError, ReadOptions, Source, StoredPlan,
    read_cases, read_dimacs, read_integers, read_naturals, read_plan, read_rows,
};

type Read<T> = Result<T, ReadError>;
type Reader = fn(Source<'_>, Option<Source<'_>>, &ReadOptions) -> Read<Cases>;

fn is_shareable<T: Send + Sync + std::fmt::Debug + 'static>() {}

#[test]
fn signatures_are_pinned() {
    let _: [Reader; 2] = [read_cases, read_rows];
    let _: fn(Source<'_>) -> Read<Vec<i64>> = read_integers;
    let _: fn(Source<'_>) -> Read<Vec<u64>> = read_naturals;
    let _: fn(Source<'_>) -> Read<Network> = read_dimacs;
    let _: fn(Source<'_>, &Instance<'_>) -> Read<StoredPlan> = read_plan;
    let _: fn(&StoredPlan) -> &[Transfer] = StoredPlan::transfers;
    let _: fn(&StoredPlan) -> Option<&[i128]> = StoredPlan::prices;

    let _: fn(&str) -> Read<Source<'static>> = |path| Source::open(path);
    let _: [Source<'_>; 4] = [
        Source::reader("", std::io::empty()),
        Source::bytes("", "text"),
        Source::bytes("", b"bytes"),
        Source::arguments(&["4", "0"]),
    ];
    let _: fn(Source<'static>, &str) -> Read<Source<'static>> = Source::with_encoding;

    let _: fn(ReadOptions, Layout) -> ReadOptions = ReadOptions::with_layout;
    let _: fn(ReadOptions, Shape) -> ReadOptions = ReadOptions::with_shape;
    let _: fn(ReadOptions, GoalKind) -> ReadOptions = ReadOptions::with_goal;
    let _: fn(ReadOptions) -> ReadOptions = ReadOptions::without_goal;
    let _: [fn(ReadOptions, bool) -> ReadOptions; 2] =
        [ReadOptions::with_until_zero, ReadOptions::with_one_way];
    let _: fn(ReadOptions, &str) -> Read<ReadOptions> = ReadOptions::with_costs;
    let _: fn(ReadOptions, &str) -> Read<ReadOptions> = ReadOptions::with_costs_back;
    let _: fn(ReadOptions, &str) -> Read<ReadOptions> = ReadOptions::with_targets;
    let _: fn(ReadOptions, &str, &str) -> Read<ReadOptions> = ReadOptions::with_column;
    let _ =
        [Layout::List, Layout::Table, Layout::Counted, Layout::CountedRows, Layout::CountedPairs];
    let _ = [GoalKind::Exact, GoalKind::Near, GoalKind::AtLeast];

    let _: fn(&mut Cases) -> Option<Read<Case>> = Iterator::next;
    let _: fn(&Cases) -> usize = ExactSizeIterator::len;
    let _: fn(&Cases) -> &[String] = Cases::notes;
    let _: fn(&Cases) -> bool = Cases::are_rotations;
    let _: fn(Cases) -> Read<Case> = Cases::single;
    let _: fn(&Case) -> Result<&Instance<'static>, Error> = Case::instance;
    let _: fn(Case) -> Result<Instance<'static>, Error> = Case::into_instance;
    let _: fn(&Case) -> bool = Case::is_empty;
    let _: fn(&Case) -> Option<&Coordinates> = Case::coordinates;
    let _: fn(&Case) -> String = Case::description;
    let _: fn(Vec<[f64; 2]>) -> Coordinates = Coordinates::planar;
    let _: fn(Vec<[f64; 2]>) -> Coordinates = Coordinates::geographic;
    let _: fn(&Coordinates) -> &[[f64; 2]] = Coordinates::points;
    let _: fn(&Coordinates) -> bool = Coordinates::is_geographic;

    let _: [fn(&ReadError) -> Option<&str>; 2] = [ReadError::file, ReadError::mend];
    let _: [fn(&ReadError) -> Option<u64>; 2] = [ReadError::line, ReadError::column];
    let _: fn(&ReadError) -> &str = ReadError::reason;
    let _: fn(Error) -> ReadError = From::from;
    let _: fn(ReadError) -> Box<dyn std::error::Error> = From::from;
    is_shareable::<(ReadError, ReadOptions, Cases, Case, StoredPlan, Coordinates)>();
}

#[test]
fn tables_from_anywhere_are_pinned() {
    use coin_core::{Message, Plan};
    use coin_io::{Column, Input, StoredPlans, Value, read_plans};
    type File = Source<'static>;
    type Cells = Column<'static>;
    type Frame = Vec<(String, Cells)>;

    let _: fn(File) -> Input<'static> = Input::new;
    let _: [fn(Input<'static>, File) -> Input<'static>; 3] =
        [Input::with_links, Input::with_matrix, Input::with_join];
    let _: [fn(Input<'static>, &ReadOptions) -> Read<Cases>; 2] = [Input::cases, Input::rows];
    let _: fn(ReadOptions, &str, &str) -> Read<ReadOptions> = ReadOptions::with_option;
    let _ = ([Layout::Tableau, Layout::LevelOrder], GoalKind::BestEffort);

    let values = vec![Value::Empty, Value::Integer(1), Value::Float(0.5), Value::Text("a".into())];
    let _ = [
        Column::Integers(vec![1].into()),
        Column::Floats(vec![1.0].into()),
        Column::Singles(vec![1.0].into()),
        Column::Values(values),
    ];
    let _: fn(&str, Frame) -> Read<File> = Source::columns;
    let _: fn(&str, usize, Cells) -> Read<File> = Source::grid;
    let _: fn(&str, Cells, Cells, Cells) -> Read<File> = Source::tableau;
    let _: fn(File, &str) -> File = Source::with_sheet;

    let _: fn(&ReadError) -> coin_core::ErrorKind = ReadError::kind;
    let _: fn(&ReadError) -> Message = ReadError::message;
    let _: [fn(&Cases) -> &[Message]; 2] = [Cases::note_messages, Cases::warnings];
    let _: fn(&Cases) -> Option<&str> = Cases::by;
    let _: fn(&Case) -> Option<&str> = Case::value;
    let _: fn(&Case, &Plan<'_>) -> Vec<Message> = Case::warnings;
    let _: fn(Source<'_>, &Cases) -> Read<StoredPlans> = read_plans;
    let _: fn(&StoredPlans, &Case) -> StoredPlan = StoredPlans::of;
    is_shareable::<(StoredPlans, Cells)>();
}

#[test]
fn auto_traits_are_pinned() {
    use std::panic::{RefUnwindSafe, UnwindSafe};
    fn is_send<T: Send>() {}
    fn is_unwind_safe<T: UnwindSafe + RefUnwindSafe>() {}

    is_send::<Source<'_>>();
    is_unwind_safe::<(
        ReadError,
        ReadOptions,
        Layout,
        GoalKind,
        Cases,
        Case,
        StoredPlan,
        Coordinates,
    )>();
}
