//! The options that describe a game's board and positions.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use coin_core::Shape;
use coin_io::spec::{Assignment, Hidden, Layout, Mark, Parse, Spec};
use coin_io::{GameCases, GameInput, PositionInput, read_game};
use impartial::internal::Pieces;

use crate::failure::{Failure, note, worded};
use crate::instance::{choice, choice_among, open, overlay};

const INPUT: &str = "Input";
const BOARD: &str = "Board";
const WHOLE_GAME: [&str; 3] = ["table", "period", "quotient"];

fn is_for_games(layout: Layout) -> bool {
    matches!(layout, Layout::List | Layout::Table | Layout::Counted | Layout::Each)
}

#[derive(clap::Args)]
pub(super) struct InputArgs {
    /// The heaps, what each seat holds, or the vertex of each token [default: read from -i FILE or
    /// standard input]
    #[arg(allow_negative_numbers = true, conflicts_with_all = WHOLE_GAME)]
    position: Vec<String>,

    /// Read the position from a file; - is standard input
    #[arg(short, long, value_name = "FILE", help_heading = INPUT)]
    #[arg(conflicts_with = "position", conflicts_with_all = WHOLE_GAME)]
    input: Option<PathBuf>,

    /// How the position is laid out [default: table if there is a header, else list]
    #[arg(long, value_parser = choice_among(is_for_games), conflicts_with_all = WHOLE_GAME, help_heading = INPUT)]
    layout: Option<Layout>,

    /// In the layouts counted and each, let a 0 end the input
    #[arg(long, help_heading = INPUT)]
    until_zero: bool,

    /// In the layouts counted and each, let the first number count the cases
    #[arg(long, help_heading = INPUT)]
    case_count: bool,

    /// Has no effect, since a game gives no warnings
    #[arg(long, hide = true)]
    strict: bool,

    /// The decimal mark of table cells that have two readings, such as 2.400
    #[arg(long, value_name = "MARK", value_parser = choice::<Mark>(), hide_short_help = true, help_heading = INPUT)]
    decimal: Option<Mark>,

    /// What to do with the rows and columns that a sheet hides or filters out
    #[arg(long, value_name = "WHAT", value_parser = choice::<Hidden>(), hide_short_help = true, help_heading = INPUT)]
    hidden: Option<Hidden>,

    /// The encoding of the files, such as gbk or windows-1252; UTF-8 and UTF-16 need none
    #[arg(long, value_name = "NAME", help_heading = INPUT)]
    encoding: Option<String>,

    /// Give a column a role, as in from=before or holding=stones; ROLE= switches one off
    #[arg(long, value_name = "ROLE=HEADER", value_parser = Assignment::parse, help_heading = INPUT)]
    column: Vec<Assignment>,

    /// For graph: a table with a row from,to for each move
    #[arg(long, value_name = "FILE", help_heading = BOARD)]
    moves: Option<PathBuf>,

    /// For pass: how the seats are joined [default: ring]
    #[arg(long, value_parser = choice::<Shape>(), help_heading = BOARD)]
    shape: Option<Shape>,

    /// For pass: any board, as a table with from and to
    #[arg(long, value_name = "FILE", help_heading = BOARD)]
    links: Option<PathBuf>,

    /// For pass: let coins travel only to the next seat, or only from `from` to `to`
    #[arg(long, help_heading = BOARD)]
    one_way: bool,

    /// For pass: confirm that every link serves both directions, as it does by default
    #[arg(long, hide_short_help = true, help_heading = BOARD)]
    two_way: bool,
}

impl InputArgs {
    /// Reads the game and its positions, and prints the notes.
    pub(super) fn read(
        &self,
        ruleset: &str,
        needs_position: bool,
        plays: bool,
    ) -> Result<GameCases, Failure> {
        let stdin = Path::new("-");
        let may_use_stdin = needs_position && !plays && !io::stdin().is_terminal();
        if plays
            && [&self.input, &self.moves, &self.links]
                .iter()
                .any(|path| path.as_deref() == Some(stdin))
        {
            return Err(Failure::usage(
                "--play reads your moves from standard input: name a file in place of -",
            ));
        }
        let positions = match &self.input {
            Some(path) => PositionInput::File(Box::new(open(path)?)),
            None if !self.position.is_empty() => PositionInput::Words(&self.position),
            None if may_use_stdin => PositionInput::File(Box::new(open(stdin)?)),
            None => PositionInput::None,
        };
        let open = |path: &Option<PathBuf>| path.as_deref().map(open).transpose();
        let (moves, links, spec) = (open(&self.moves)?, open(&self.links)?, self.spec()?);
        let cases = read_game(GameInput { ruleset, positions, moves, links, spec })?;
        cases.notes.iter().map(worded).for_each(note);
        let count = cases.positions().len();
        if needs_position && count == 0 && !self.until_zero && !self.case_count
            || plays && count != 1
        {
            return Err(Failure::usage(match count {
                0 => format!("there is no position: give {}", example(&cases)),
                _ => format!("there are {count} positions: give --play one"),
            }));
        }
        Ok(cases)
    }

    fn spec(&self) -> Result<Spec, Failure> {
        let columns = Assignment::collect(self.column.iter().cloned()).map_err(Failure::usage)?;
        let mut spec = Spec { columns, ..Spec::default() };
        overlay!(self => spec; layout, shape, decimal, encoding, hidden, until_zero, case_count, one_way, two_way);
        Ok(spec)
    }
}

fn example(GameCases { game, .. }: &GameCases) -> String {
    match game.pieces() {
        Pieces::Heaps => format!("the heaps, as in `coin game {game} 3 4 5`, or --table N"),
        Pieces::TwoHeaps => format!("the heaps, as in `coin game {game} 3 5`"),
        Pieces::Holdings => format!("the holdings, as in `coin game {game} 4 0 2 2`"),
        Pieces::Tokens => {
            "the vertex of each token, as in `coin game graph --moves FILE a b`".into()
        }
    }
}
