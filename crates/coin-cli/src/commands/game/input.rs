//! The options that describe a game's board and positions.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use coin_io::cli::{GameCases, GameInput, PositionInput, read_game};
use coin_io::{ReadError, ReadOptions, Source};
use impartial::internal::Pieces;

use crate::failure::{Failure, note, warning, worded};
use crate::instance::{Choices, SHAPES, choices, open, read_options};

const INPUT: &str = "Input";
const BOARD: &str = "Board";
const WHOLE_GAME: [&str; 3] = ["table", "period", "quotient"];

const LAYOUTS: Choices = &[
    ("list", "Numbers or vertices only"),
    ("table", "A header, then a row per heap or seat"),
    ("counted", "n, then n numbers or vertices; repeated until the input ends"),
];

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
    #[arg(long, value_parser = choices(LAYOUTS), conflicts_with_all = WHOLE_GAME, help_heading = INPUT)]
    layout: Option<String>,

    /// In the counted layout, let a count of 0 end the input
    #[arg(long, help_heading = INPUT)]
    until_zero: bool,

    /// In the counted layout, let the first number count the cases
    #[arg(long, help_heading = INPUT)]
    case_count: bool,

    /// Stop with status 2 at any warning
    #[arg(long, hide_short_help = true, help_heading = INPUT)]
    strict: bool,

    /// The decimal mark of table cells that have two readings, such as 2.400
    #[arg(long, value_name = "MARK", value_parser = ["point", "comma"], hide_short_help = true, help_heading = INPUT)]
    decimal: Option<String>,

    /// The encoding of the files, such as gbk or windows-1252; UTF-8 and UTF-16 need none
    #[arg(long, value_name = "NAME", help_heading = INPUT)]
    encoding: Option<String>,

    /// Give a column a role, as in from=before or holding=stones; ROLE= switches one off
    #[arg(long, value_name = "ROLE=HEADER", help_heading = INPUT)]
    column: Vec<String>,

    /// For graph: a table with a row from,to for each move
    #[arg(long, value_name = "FILE", help_heading = BOARD)]
    moves: Option<PathBuf>,

    /// For pass: how the seats are joined [default: ring]
    #[arg(long, value_parser = choices(SHAPES), help_heading = BOARD)]
    shape: Option<String>,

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
            Some(path) => PositionInput::File(self.open(path)?),
            None if !self.position.is_empty() => PositionInput::Words(&self.position),
            None if may_use_stdin => PositionInput::File(self.open(stdin)?),
            None => PositionInput::None,
        };
        let open = |path: &Option<PathBuf>| path.as_deref().map(|path| self.open(path)).transpose();
        let (moves, links, options) = (open(&self.moves)?, open(&self.links)?, self.options()?);
        let cases = read_game(GameInput { ruleset, positions, moves, links, options })?;
        cases.notes.iter().map(worded).for_each(note);
        cases.warnings.iter().map(worded).for_each(warning);
        if self.strict && !cases.warnings.is_empty() {
            return Err(Failure::usage("--strict makes a warning an error"));
        }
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

    fn open(&self, path: &Path) -> Result<Source<'static>, Failure> {
        Ok(self.encoding.iter().try_fold(open(path)?, |source, name| source.with_encoding(name))?)
    }

    fn options(&self) -> Result<ReadOptions, ReadError> {
        let values = [("layout", &self.layout), ("shape", &self.shape), ("decimal", &self.decimal)];
        let switches = [
            ("until-zero", self.until_zero),
            ("case-count", self.case_count),
            ("one-way", self.one_way),
            ("two-way", self.two_way),
        ];
        read_options(&values, &switches, &self.column)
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
