//! Heaps and holdings: a list, counted cases, a table, or the seats of a board.

use impartial::Game;
use impartial::internal::Pieces;

use super::{GameCases, PositionInput};
use crate::read::document::{Content, Document, json};
use crate::read::error::{ReadError, Result, setting};
use crate::read::input::read_cases;
use crate::read::layout::{counted_hint, has_header, starts_with_lone_number};
use crate::read::list::{self, Counted, Sink, Style};
use crate::read::options::{Layout, ReadOptions};
use crate::read::place::Place;
use crate::read::remarks::Remarks;
use crate::read::source::Source;
use crate::read::text::Text;
use crate::read::{number, seats};

pub(super) fn read(
    game: Game,
    positions: PositionInput,
    links: Option<Source>,
    has_board: bool,
    options: &ReadOptions,
) -> Result<GameCases> {
    let mut cases = GameCases::new(game);
    let (source, is_file) = match positions {
        PositionInput::None => return Ok(cases),
        PositionInput::Words(words) => (Source::arguments(words), false),
        PositionInput::File(source) => (source, true),
    };
    if has_board {
        return board(cases, source, links, options);
    }
    let layout = options.layout.or(options.needing_a_table(false).map(|_| Layout::Table));
    let (file, may_guess) = (source.name().to_owned(), is_file && layout.is_none());
    let remarks = source.content(|content, part| {
        let numbers = match content {
            _ if layout == Some(Layout::Table) => {
                return table(&mut cases, &content.into_document(part)?, options);
            }
            Content::Array(array) => Text::of(array.as_list())?,
            Content::Sheet(sheet) => match sheet.as_list() {
                Some(list) => Text::of(list)?,
                None => return table(&mut cases, &Document::Sheet(sheet), options),
            },
            Content::Text(text) => {
                if part.is_some()
                    || may_guess && (json::has_objects(text.head()) || has_header(text.head()))
                {
                    return table(&mut cases, &Content::Text(text).into_document(part)?, options);
                }
                text
            }
        };
        match layout {
            Some(Layout::Counted) => counted(&mut cases, numbers, options),
            _ => flat(&mut cases, numbers, may_guess),
        }
    })?;
    cases.add_remarks(&file, remarks);
    Ok(cases)
}

fn flat(cases: &mut GameCases, text: Text, may_hint: bool) -> Result<Remarks> {
    let (alone, mut remarks) = (starts_with_lone_number(text.head()), Remarks::default());
    cases.set_one_case(list(text, cases.game.pieces())?);
    // The layouts with two numbers a seat are no use to a game.
    let counted = setting("layout", "counted");
    if may_hint && counted_hint(&cases.numbers, alone).is_some_and(|hint| hint.contains(&counted)) {
        remarks.notes.push(format!(
            "the first number, {}, was read as part of the position; if it is a count, add {counted}",
            cases.numbers[0]
        ));
    }
    Ok(remarks)
}

fn counted(cases: &mut GameCases, text: Text, options: &ReadOptions) -> Result<Remarks> {
    let counted = Counted::new(1, options.until_zero).with_case_count(options.case_count);
    let sink = FullWidth { counted, pieces: cases.game.pieces() };
    let counted = list::read(text, Style::Counted, sink)?.counted;
    counted.finish()?;
    cases.set_sizes(counted.sizes);
    cases.numbers = counted.values.0;
    Ok(Remarks::default())
}

fn table(cases: &mut GameCases, document: &Document, options: &ReadOptions) -> Result<Remarks> {
    let seats = seats::read(document, &options.clone().without_goal(), None, true)?;
    let debt = seats.holdings.iter().find(|&&holding| holding < 0);
    if let Some(debt) = debt.filter(|_| cases.game.pieces() != Pieces::Holdings) {
        return Err(ReadError::new(
            format!("a heap cannot hold {debt}"),
            "give heaps of 0 or more",
        ));
    }
    if seats.details.capacity.is_some() && cases.game.pieces() == Pieces::Holdings {
        return Err(capacities());
    }
    if let Some(names) = seats.details.names {
        cases.game = cases.game.clone().with_names(names);
    }
    cases.set_one_case(seats.holdings);
    Ok(seats.remarks)
}

pub(super) fn list(text: Text, pieces: Pieces) -> Result<Vec<i64>> {
    if pieces == Pieces::Holdings {
        return list::integers(text);
    }
    let heaps: Vec<u64> = list::read(text, Style::List, Vec::new())?;
    Ok(heaps.into_iter().map(u64::cast_signed).collect())
}

/// Reads the board and the positions as those of instances.
fn board(
    mut cases: GameCases,
    source: Source,
    links: Option<Source>,
    options: &ReadOptions,
) -> Result<GameCases> {
    let read = read_cases(source, links, &options.clone().without_goal())?;
    (cases.notes, cases.warnings) = (read.note_messages().to_vec(), read.warnings().to_vec());
    for case in read {
        let case = case?;
        let instance = case.instance()?;
        if instance.has_capacities() {
            return Err(capacities());
        }
        if cases.ends.is_empty() {
            cases.game = Game::pass_on(instance.topology())?;
            if let Some(names) = instance.names() {
                cases.game = cases.game.with_names(names.clone());
            }
        }
        cases.numbers.extend(if case.is_empty() { &[] } else { instance.holdings() });
        cases.ends.push(cases.numbers.len());
    }
    Ok(cases)
}

fn capacities() -> ReadError {
    let mend = format!("switch them off with {}", setting("column", "capacity="));
    ReadError::new("the seats have capacities, which a game does not count", mend)
}

/// Counted cases, in which heaps may use all 64 bits.
struct FullWidth {
    counted: Counted,
    pieces: Pieces,
}

impl Sink for FullWidth {
    fn word(&mut self, word: &str, place: Place) -> Result<()> {
        match self.pieces {
            Pieces::Holdings => self.counted.word(word, place),
            _ => self.counted.numbers(&[number::whole::<u64>(word)?.cast_signed()], &|_| place),
        }
    }

    fn is_done(&self) -> bool {
        self.counted.is_done()
    }
}
