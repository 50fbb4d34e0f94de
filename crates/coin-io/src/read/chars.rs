//! The characters that stand for ASCII ones.
//!
//! This is a short list on purpose. Unicode's own compatibility mapping would also turn `①9` into
//! 19 and `10⁶` into 106.

pub(super) use coin_core::internal::is_invisible;

/// The ASCII twin of a full-width form, a minus sign, a bracket or a quote.
#[inline]
pub(super) fn fold(c: char) -> char {
    match c {
        '\0'..='\x7f' => c,
        '！'..='～' => char::from((c as u32 - 0xFEE0) as u8),
        '−' | '–' | '﹣' => '-',
        '﹐' => ',',
        '【' | '〔' | '〖' | '「' | '『' | '⟦' => '[',
        '】' | '〕' | '〗' | '」' | '』' | '⟧' => ']',
        '⟨' | '〈' | '《' => '<',
        '⟩' | '〉' | '》' => '>',
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        _ => c,
    }
}

/// The spaces that typesetting puts between thousands.
pub(super) fn is_tight_space(c: char) -> bool {
    matches!(c, '\u{a0}' | '\u{2007}' | '\u{2009}' | '\u{202f}')
}

/// Takes spaces, characters of no width, padding NULs and Ctrl-Z off both ends.
#[inline]
pub(super) fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] | [b'!'..=b'~'] => text,
        _ => text.trim_matches(|c: char| {
            c.is_whitespace() || is_invisible(c) || matches!(c, '\0' | '\x1a')
        }),
    }
}

/// Whether this line opens or closes a block of code in Markdown.
pub(super) fn is_fence(line: &str) -> bool {
    trim(line).strip_prefix("```").is_some_and(|language| {
        language.chars().next().is_none_or(char::is_alphabetic)
            && language.chars().all(|c| c.is_alphanumeric() || matches!(c, '+' | '-'))
    })
}

/// Whether the text starts with what a spreadsheet shows for a failed formula, such as `#N/A`.
/// It looks like a comment, but stands where a number should.
pub(super) fn is_failed_formula(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('#') else { return false };
    let length = rest.find(|c: char| !c.is_uppercase() && c != '/' && c != '0');
    let (code, after) = rest.split_at(length.unwrap_or(rest.len()));
    matches!(code, "N/A" | "NV" | "N/B" | "N/D") || code.len() >= 3 && after.starts_with(['!', '?'])
}
