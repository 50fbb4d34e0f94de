//! A game and its positions, from a ruleset's name and the files that go with it.

mod numbers;
mod vertices;

use coin_core::Message;
use impartial::Game;
use impartial::internal::Pieces;

use self::vertices::Vertices;
use coin_model::spec::{Files, Layout, Spec};
use coin_table::Source;
use coin_table::error::{ReadError, Result, count, flag, setting};

/// Where the positions come from.
#[derive(Debug)]
pub enum PositionInput<'a> {
    /// The question is about the whole game.
    None,
    /// Numbers or vertices, as typed.
    Words(&'a [String]),
    /// A list, a table or counted cases.
    File(Box<Source<'a>>),
}

/// All that describes a game and its positions.
#[derive(Debug)]
pub struct GameInput<'a> {
    /// Such as `kayles` or `graph`.
    pub ruleset: &'a str,
    /// The heaps, holdings or tokens.
    pub positions: PositionInput<'a>,
    /// The table of moves of a graph.
    pub moves: Option<Source<'a>>,
    /// The links of a board.
    pub links: Option<Source<'a>>,
    /// The layout, the columns and the shape.
    pub spec: Spec,
}

/// A game, and the positions to solve.
#[derive(Debug)]
pub struct GameCases {
    /// The rules.
    pub game: Game,
    /// What the user should know but need not act on.
    pub notes: Vec<Message>,
    /// The numbers of all the cases. Heaps are stored by their bits.
    numbers: Vec<i64>,
    /// Where each case ends.
    ends: Vec<usize>,
}

impl GameCases {
    fn new(game: Game) -> Self {
        Self { game, notes: Vec::new(), numbers: Vec::new(), ends: Vec::new() }
    }

    /// Each position. There is none if the input held no number.
    pub fn positions(&self) -> impl ExactSizeIterator<Item: ExactSizeIterator<Item = i128>> {
        let is_signed = self.game.pieces() == Pieces::Holdings;
        (0..self.ends.len()).map(move |case| {
            let start = case.checked_sub(1).map_or(0, |previous| self.ends[previous]);
            self.numbers[start..self.ends[case]].iter().map(move |&number| match is_signed {
                true => i128::from(number),
                false => i128::from(number.cast_unsigned()),
            })
        })
    }

    fn set_sizes(&mut self, sizes: impl IntoIterator<Item = usize>) {
        let add = |end: &mut usize, size| {
            *end += size;
            Some(*end)
        };
        self.ends = sizes.into_iter().scan(0, add).collect();
    }

    /// Makes each number of the one case a case of its own.
    fn part_into_single_pieces(&mut self, has_count: bool, ends_at_zero: bool) -> Result<()> {
        if ends_at_zero {
            self.numbers = self.numbers.iter().copied().take_while(|&heap| heap != 0).collect();
        }
        if has_count && !self.numbers.is_empty() {
            let (promised, found) = (self.numbers.remove(0).cast_unsigned(), self.numbers.len());
            if promised != found as u64 {
                let promised = count(promised, "case");
                let cause =
                    format!("the first number promises {promised}, but the input has {found}");
                return Err(ReadError::new(cause, format!("check it, and {}", flag("case-count"))));
            }
        }
        self.ends = (1..=self.numbers.len()).collect();
        Ok(())
    }

    fn set_one_case(&mut self, numbers: Vec<i64>) {
        self.set_sizes(Some(numbers.len()).filter(|&size| size > 0));
        self.numbers = numbers;
    }
}

/// Reads a game and its positions, in time linear in the input.
///
/// # Errors
/// If the text is malformed, or an option does not fit the ruleset.
pub fn read_game(input: GameInput<'_>) -> std::result::Result<GameCases, ReadError> {
    let GameInput { ruleset, positions, moves, links, mut spec } = input;
    let is_graph = ruleset.trim().eq_ignore_ascii_case("graph");
    let leave_out = |cause: String| ReadError::new(cause, "leave it out");
    if !matches!(
        spec.layout,
        None | Some(Layout::List | Layout::Table | Layout::Counted | Layout::Each)
    ) {
        let fix = format!("use {}, table, counted or each", setting("layout", "list"));
        return Err(ReadError::new("no game has this layout", fix));
    }
    // It is read as a list, and takes the options of a counted layout.
    let (is_each, has_count, ends_at_zero) =
        (spec.layout == Some(Layout::Each), spec.case_count, spec.until_zero);
    if is_each {
        spec.layout = Some(Layout::Counted);
    }
    // The moves take the roles of a table of links.
    let files = Files { links: links.is_some() || moves.is_some(), ..Files::default() };
    let board =
        [("links", links.is_some()), ("shape", spec.shape.is_some()), ("one-way", spec.one_way)];
    let board = board.into_iter().find_map(|(name, is_given)| is_given.then(|| flag(name)));
    let game: Option<Game> =
        if is_graph && moves.is_some() { None } else { Some(ruleset.parse()?) };
    if let Some(option) = board.as_ref().filter(|_| !game.as_ref().is_some_and(Game::can_loop)) {
        return Err(leave_out(format!("{option} gives a board, which only pass has")));
    }
    if moves.is_none() || game.is_none() {
        spec.validate(files)?;
    }
    let pieces = game.as_ref().map_or(Pieces::Tokens, Game::pieces);
    if is_each && pieces != Pieces::Heaps {
        let cause = format!("{} is for heap games", setting("layout", "each"));
        return Err(ReadError::new(cause, format!("use {}", setting("layout", "counted"))));
    }
    if is_each {
        (spec.layout, spec.case_count, spec.until_zero) = (Some(Layout::List), false, false);
    }
    let mut cases = match (game, moves) {
        (None, Some(moves)) => vertices::read(moves, positions, &spec),
        (Some(game), None) => numbers::read(game, positions, links, board.is_some(), &spec),
        _ => Err(leave_out(format!("{} gives the moves of the ruleset graph", flag("moves")))),
    }?;
    if is_each {
        cases.part_into_single_pieces(has_count, ends_at_zero)?;
    }
    Ok(cases)
}

/// Reads the position that a player has typed.
///
/// # Errors
/// If a word is no heap, holding or vertex of this game.
pub fn read_typed_position(game: &Game, line: &str) -> std::result::Result<Vec<i128>, ReadError> {
    let mut cases = GameCases::new(game.clone());
    let numbers: Result<_> = match game.names().filter(|_| game.pieces() == Pieces::Tokens) {
        Some(names) => Vertices::of(names).tokens([line]),
        None => Source::arguments(&[line]).read(|text| numbers::list(text, game.pieces())),
    };
    cases.set_one_case(numbers?);
    Ok(cases.positions().flatten().collect())
}
