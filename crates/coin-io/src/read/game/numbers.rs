//! Heaps and holdings: a list, counted cases, a table, or the seats of a board.

use coin_model::{Input, Layout, Purpose, Spec, read_holdings, refuse_count, shows_table};
use coin_table::error::{ReadError, Result, setting};
use coin_table::list::{self, Amounts, Counted, Sink, Style};
use coin_table::place::Place;
use coin_table::{Content, Document, Source, Text, number};
use impartial::Game;
use impartial::internal::Pieces;

use super::{GameCases, PositionInput};

pub(super) fn read(
    game: Game,
    positions: PositionInput,
    links: Option<Source>,
    has_board: bool,
    spec: &Spec,
) -> Result<GameCases> {
    let mut cases = GameCases::new(game);
    let (source, is_file) = match positions {
        PositionInput::None => return Ok(cases),
        PositionInput::Words(words) => (Source::arguments(words), false),
        PositionInput::File(source) => (*source, true),
    };
    if has_board {
        return board(cases, source, links, spec);
    }
    let layout = spec.layout.or(spec.needing_a_table(false).map(|_| Layout::Table));
    let (file, may_guess) = (source.name().to_owned(), is_file && layout.is_none());
    spec.prepare(source)?.content(|content, part| {
        let numbers = match content {
            _ if layout == Some(Layout::Table) => {
                return table(&mut cases, &content.into_document(part)?, &file, spec);
            }
            Content::Array(array) => Text::of(array.as_list())?,
            Content::Sheet(sheet) => match sheet.as_list() {
                Some(list) => Text::of(list)?,
                None => return table(&mut cases, &Document::Sheet(sheet), &file, spec),
            },
            Content::Text(text) => {
                if part.is_some() || may_guess && shows_table(text.head()) {
                    return table(
                        &mut cases,
                        &Content::Text(text).into_document(part)?,
                        &file,
                        spec,
                    );
                }
                text
            }
        };
        match layout {
            Some(Layout::Counted) => counted(&mut cases, numbers, spec),
            _ => flat(&mut cases, numbers, may_guess),
        }
    })?;
    Ok(cases)
}

/// `may_be_counted` says that a file has come with no layout.
fn flat(cases: &mut GameCases, text: Text, may_be_counted: bool) -> Result<()> {
    let head = if may_be_counted { text.head().to_owned() } else { String::new() };
    cases.set_one_case(list(text, cases.game.pieces())?);
    let layouts: &[_] = match cases.game.pieces() {
        Pieces::Heaps => &[Layout::Counted, Layout::Each],
        _ => &[Layout::Counted],
    };
    refuse_count(&head, &cases.numbers, 0, layouts)
}

fn counted(cases: &mut GameCases, text: Text, spec: &Spec) -> Result<()> {
    let counted =
        Counted::new(Amounts::whole(), 1, spec.until_zero).with_case_count(spec.case_count);
    let sink = FullWidth { counted, pieces: cases.game.pieces() };
    let counted = list::read(text, Style::Counted, sink)?.counted;
    counted.finish()?;
    cases.set_sizes(counted.sizes);
    cases.numbers = counted.values.finish()?.units;
    Ok(())
}

fn table(cases: &mut GameCases, document: &Document, file: &str, spec: &Spec) -> Result<()> {
    let seats = read_holdings(document, file, spec)?;
    let debt = seats.holdings.iter().find(|&&holding| holding < 0);
    if let Some(debt) = debt.filter(|_| cases.game.pieces() != Pieces::Holdings) {
        return Err(ReadError::new(
            format!("a heap cannot hold {debt}"),
            "give heaps of 0 or more",
        ));
    }
    if seats.has_capacities && cases.game.pieces() == Pieces::Holdings {
        return Err(capacities());
    }
    if let Some(names) = seats.names {
        cases.game = cases.game.clone().with_names(names);
    }
    cases.set_one_case(seats.holdings);
    cases.notes = seats.notes;
    Ok(())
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
    spec: &Spec,
) -> Result<GameCases> {
    let read = links
        .into_iter()
        .fold(Input::new(source), Input::with_links)
        .with_purpose(Purpose::Game)
        .cases(spec)?;
    cases.notes = read.notes().to_vec();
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
    let fix = format!("switch them off with {}", setting("column", "capacity="));
    ReadError::new("the seats have capacities, which a game does not count", fix)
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
