//! What the writers and the readers of plans must agree on.

use std::borrow::Cow;

use coin_core::internal::{is_unsafe, spelled_out};

/// The latest version. Every earlier one is still read, because stored plans must always verify.
pub(crate) const PLAN_VERSION: u64 = 2;

/// A name as a CSV cell holds it: printable, and with an apostrophe wherever a spreadsheet could
/// see a formula start. Different names give different cells, so a reader can map them back.
///
/// Quotes are not enough: a spreadsheet that splits the file at semicolons does not see them.
pub(crate) fn guarded(name: &str) -> Cow<'_, str> {
    guard(name, true)
}

/// The cell that the first release wrote for a name, which guarded only its start.
pub(crate) fn guarded_at_start(name: &str) -> Cow<'_, str> {
    guard(name, false)
}

fn guard(name: &str, everywhere: bool) -> Cow<'_, str> {
    if name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b' ') {
        return name.into();
    }
    let name = name.replace("\\u{", "\\u{5c}u{");
    let mut cell = String::with_capacity(name.len() + 1);
    let (mut starts_cell, mut in_word) = (true, false);
    for c in spelled_out(&name, is_unsafe).chars() {
        // Any mark can be chosen as the separator, but only commas and semicolons are by default.
        let is_formula = everywhere && !in_word && matches!(c, '=' | '＝');
        let is_sign = matches!(c, '=' | '+' | '-' | '@' | '\'' | '＝' | '＋' | '－' | '＠');
        if is_formula || starts_cell && is_sign {
            cell.push('\'');
        }
        cell.push(c);
        starts_cell =
            everywhere && (matches!(c, ',' | ';') || starts_cell && matches!(c, ' ' | '"'));
        in_word = c.is_alphanumeric();
    }
    cell.into()
}

#[cfg(test)]
mod tests {
    use super::guarded;

    #[test]
    fn no_piece_is_a_formula_and_no_two_names_meet() {
        let marks = ["a", "=", "+", ";", ",", " ", "'", "\"", "|", "\t"];
        let mut names = vec![String::new()];
        for _ in 0..4 {
            names = names.iter().flat_map(|name| marks.map(|mark| name.clone() + mark)).collect();
        }
        let cells: std::collections::HashSet<_> = names.iter().map(|name| guarded(name)).collect();
        assert_eq!(cells.len(), names.len());
        for cell in &cells {
            let start = |piece: &str| piece.trim_start_matches([' ', '"']).chars().next();
            assert!(cell.split([',', ';']).all(|piece| !matches!(start(piece), Some('=' | '+'))));
            assert!(cell.split([' ', '|', '\t']).all(|piece| start(piece) != Some('=')), "{cell}");
        }
        assert_eq!(guarded("Main St - North, 5 @ 6"), "Main St - North, 5 @ 6");
    }
}
