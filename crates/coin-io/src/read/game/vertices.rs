//! The table of moves of a graph, and the vertices that tokens stand on.

use coin_core::Names;
use coin_model::role::PAIRS;
use coin_model::{Layout, Spec, read_pairs, refuse_count, unused_note};
use coin_table::chars::same_header;
use coin_table::error::{ReadError, Result, count, quoted, setting};
use coin_table::names::{Register, all, standard_label};
use coin_table::{Source, Table};
use impartial::{Game, GameGraph};

use super::{GameCases, PositionInput};

/// Vertices, numbered in the order in which their names first appear.
#[derive(Default)]
pub(super) struct Vertices {
    names: Names,
    /// The same in their standard spelling.
    labels: Register,
    /// The vertex that the row before had in each of the two columns.
    latest: [u32; 2],
}

pub(super) fn read(moves: Source, positions: PositionInput, spec: &Spec) -> Result<GameCases> {
    if spec.layout == Some(Layout::Table) {
        let cause = format!(
            "tokens are a list of vertices, which {} does not fit",
            setting("layout", "table")
        );
        return Err(ReadError::new(cause, "leave it out"));
    }
    let (file, mut vertices) = (moves.name().to_owned(), Vertices::default());
    let (pairs, notes) = spec.prepare(moves)?.document(|document| {
        let mut table = Table::open(&document, &PAIRS, &spec.columns, spec.decimal)?;
        let number = |name: &str, end| vertices.number(name, end);
        let pairs = read_pairs(&mut table, number, |_, _| Ok(()))?;
        if pairs.is_empty() {
            return Err(ReadError::new("there is no move", "add a row for each, below the header"));
        }
        Ok((pairs, table.notes().into_iter().chain(unused_note(&table))))
    })?;
    let moves = pairs.into_iter().map(|[from, to]| (from as usize, to as usize));
    let mut cases = GameCases::new(Game::from(GameGraph::new(vertices.names.len(), moves)?));
    cases.notes.extend(notes.map(|note| format!("{file}: {note}").into()));

    let mut read_words = |words: &mut dyn Iterator<Item = &str>| match spec.layout {
        Some(Layout::Counted) => vertices.counted(words, spec, &mut cases),
        _ => vertices.tokens(words).map(|tokens| cases.set_one_case(tokens)),
    };
    match positions {
        PositionInput::None => {}
        PositionInput::Words(words) => read_words(&mut words.iter().map(String::as_str))?,
        PositionInput::File(source) => spec.prepare(*source)?.read(|text| {
            let (head, text) = (text.head().to_owned(), text.into_string()?);
            if spec.layout.is_none() {
                // A name that is no number cannot be a count.
                let words = text.lines().flat_map(|line| vertices.words(line));
                let numbers: Vec<i64> = words.map(|word| word.parse().unwrap_or(-1)).collect();
                refuse_count(&head, &numbers, 0, &[Layout::Counted])?;
            }
            read_words(&mut text.lines())
        })?,
    }
    cases.game = cases.game.with_names(vertices.names);
    Ok(cases)
}

impl Vertices {
    pub(super) fn of(names: &Names) -> Self {
        let mut vertices = Self::default();
        all(names).for_each(|name| drop(vertices.number(name, 0)));
        vertices
    }

    /// The number of a vertex, which is added if it is new.
    #[inline]
    fn number(&mut self, name: &str, end: usize) -> Result<usize> {
        if name.is_empty() {
            return Err(ReadError::new(
                "a vertex is missing here",
                "fill it in, or remove the row",
            ));
        }
        self.latest[end] = self.labels.enter(&standard_label(name), self.latest[end]);
        if self.labels.len() > self.names.len() {
            self.names.push(name);
        }
        Ok(self.latest[end] as usize)
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.labels.get(&standard_label(name))
    }

    /// A phrase that is no name is cut at its commas, and then at its spaces.
    fn words<'t>(&self, phrase: &'t str) -> Vec<&'t str> {
        let cut = |phrase: &'t str, separator: fn(char) -> bool| match self.find(phrase.trim()) {
            Some(_) => vec![phrase.trim()],
            None => phrase.split(separator).filter(|word| !word.trim().is_empty()).collect(),
        };
        let parts = cut(phrase, |c| matches!(c, ',' | '，'));
        parts.into_iter().flat_map(|part| cut(part, char::is_whitespace)).collect()
    }

    fn token(&self, name: &str) -> Result<i64> {
        self.find(name).map(|vertex| vertex as i64).ok_or_else(|| {
            let fix = match all(&self.names).find(|other| same_header(other, name)) {
                Some(other) => format!("the nearest is {}", quoted(other)),
                None => "spell it as in the table of moves".into(),
            };
            ReadError::new(format!("there is no vertex {}", quoted(name)), fix)
        })
    }

    pub(super) fn tokens<'t>(
        &self,
        phrases: impl IntoIterator<Item = &'t str>,
    ) -> Result<Vec<i64>> {
        phrases
            .into_iter()
            .flat_map(|phrase| self.words(phrase))
            .map(|name| self.token(name))
            .collect()
    }

    fn counted<'t>(
        &self,
        phrases: impl Iterator<Item = &'t str>,
        spec: &Spec,
        cases: &mut GameCases,
    ) -> Result<()> {
        let mut words = phrases.flat_map(|phrase| self.words(phrase));
        let promised = if spec.case_count { words.next() } else { None };
        while let Some(word) = words.next() {
            let case = cases.ends.len() + 1;
            let refuse =
                |cause| ReadError::new(cause, "check this count and those before it").in_case(case);
            let size: usize =
                word.parse().map_err(|_| refuse(format!("{} is not a count", quoted(word))))?;
            if size == 0 && spec.until_zero {
                break;
            }
            for read in 0..size {
                let ended =
                    || refuse(format!("the input ends after {read} of {}", count(size, "token")));
                let token = self.token(words.next().ok_or_else(ended)?);
                cases.numbers.push(token.map_err(|error| error.in_case(case))?);
            }
            cases.ends.push(cases.numbers.len());
        }
        match promised.filter(|word| word.parse() != Ok(cases.ends.len())) {
            None => Ok(()),
            Some(word) => {
                let found = count(cases.ends.len(), "case");
                let cause =
                    format!("{} should count the cases, but the input has {found}", quoted(word));
                Err(ReadError::new(cause, "check the counts"))
            }
        }
    }
}
