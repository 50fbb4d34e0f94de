//! Makes names safe for XML and fits them into a few lines.
//!
//! The viewer picks the font, so widths are estimates: those of a wide sans-serif face.

use unicode_width::UnicodeWidthChar;

use coin_core::internal::is_unsafe;

/// Of a longer name only the two ends are kept, even in its tooltip.
const MAX_CHARACTERS: usize = 200;

/// The name with every run of spaces, control codes and non-characters as one space.
pub(crate) fn clean(name: &str) -> String {
    let is_gap =
        |c: char| c.is_whitespace() || is_unsafe(c) || matches!(c, '\u{fffe}' | '\u{ffff}');
    let words: Vec<&str> = name.split(is_gap).filter(|word| !word.is_empty()).collect();
    let mut letters: Vec<char> = words.join(" ").chars().collect();
    if letters.len() > MAX_CHARACTERS {
        letters.splice(MAX_CHARACTERS / 2..letters.len() - MAX_CHARACTERS / 2, ['…']);
    }
    letters.into_iter().collect()
}

/// In pixels, at a font size of `size`.
pub(crate) fn width(text: &str, size: f64) -> f64 {
    text.chars().map(advance).sum::<f64>() * size
}

/// In ems.
fn advance(letter: char) -> f64 {
    match letter {
        ' ' | 'i' | 'j' | 'l' | 'I' | 'J' | '.' | ',' | ':' | ';' | '\'' => 0.32,
        'f' | 'r' | 't' | '-' | '(' | ')' | '/' => 0.41,
        'm' | 'M' | 'W' | '@' | '%' | '…' => 1.0,
        'w' | '&' | '→' | '<' | '>' | '=' | '+' | '#' => 0.84,
        _ => match letter.width().unwrap_or(0) {
            0 => 0.0,
            1 if letter.is_uppercase() => 0.74,
            1 => 0.64,
            _ => 1.05,
        },
    }
}

/// Breaks a clean name into at most `max_lines` lines of `max_width` pixels. What does not fit is
/// cut from the middle, because long names often differ only at their ends.
pub(crate) fn wrap(name: &str, size: f64, max_width: f64, max_lines: usize) -> Vec<String> {
    let room = max_width / size;
    let (mut lines, mut rest) = (Vec::new(), name);
    while width(rest, 1.0) > room && lines.len() + 1 < max_lines {
        let fits = fitting_bytes(rest.chars(), room);
        let space = rest.match_indices(' ').map(|(at, _)| at).take_while(|&at| at <= fits).last();
        let (line, next) = rest.split_at(space.filter(|&at| at > fits / 3).unwrap_or(fits));
        lines.push(line.to_owned());
        rest = next.trim_start();
    }
    if width(rest, 1.0) <= room {
        lines.push(rest.to_owned());
    } else {
        let tail = &rest[rest.len() - fitting_bytes(rest.chars().rev(), room - advance('…'))..];
        let tail = tail
            .split_once(' ')
            .filter(|(cut, kept)| cut.len() < kept.len())
            .map_or(tail, |(_, kept)| kept);
        lines.push(format!("…{}", tail.trim_start_matches(|c| c == ' ' || advance(c) == 0.0)));
    }
    lines
}

fn fitting_bytes(letters: impl Iterator<Item = char>, mut room: f64) -> usize {
    let fitting = letters.take_while(|&letter| {
        room -= advance(letter);
        room >= 0.0
    });
    fitting.map(char::len_utf8).sum()
}
