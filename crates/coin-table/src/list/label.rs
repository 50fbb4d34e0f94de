//! What may stand before a pasted list: `Input: nums =`, `int a[4] =`, `np.array(`.
//!
//! A label never holds data. Anything that might (`a=9 b=8`, `range(1, 5)`) is left in place, and
//! is then refused as not a number.

use crate::chars::{fold, is_fence, is_invisible, trim};
use crate::number::plain;
use crate::place::{Place, lines};

/// The part of a text before its list.
#[derive(Clone, Copy, Debug, Default)]
pub struct Label {
    /// Where the list starts, or 0 without a label.
    pub end: usize,
    /// Brackets that the label opens, and that close after the list.
    pub(super) wrappers: usize,
    /// Whether it names a function or a macro, in which `[2; 4]` is no list of two.
    pub(super) is_code: bool,
    /// Where it has a single number with more lines below, as `n = 4` does.
    pub(super) setting: Option<Place>,
}

/// The lines that hold something other than a comment.
pub fn content(text: &str) -> impl Iterator<Item = (usize, &str)> {
    lines(text).filter(|(_, line)| {
        let line = trim(line);
        !(line.is_empty()
            || line.starts_with(['#', '＃'])
            || line.starts_with("//")
            || is_fence(line))
    })
}

impl Label {
    /// Looks at the first lines of a text.
    pub fn find(head: &str) -> Self {
        const LONGEST: usize = 300;
        let mut label = Self::default();
        let lines: Vec<_> = content(head).take(4).collect();
        for (index, &(start, line)) in lines.iter().enumerate() {
            let next = lines.get(index + 1).map(|(_, line)| trim(line));
            if trim(line) == "{" && next.is_some_and(|next| next.contains("\":")) {
                label.wrappers += 1;
                continue;
            }
            let visible = line.char_indices().filter(|&(_, c)| !is_invisible(c)).take(LONGEST);
            let (offsets, chars): (Vec<usize>, Vec<char>) =
                visible.map(|(at, c)| (at, fold(c))).unzip();
            let length = label.measure(&chars);
            let end = offsets.get(length).copied().or((length < LONGEST).then_some(line.len()));
            let Some(end) = end.filter(|_| length > 0) else { break };
            label.end = start + end;
            // `Input:` and `nums =` may each have a line to themselves.
            let rest = trim(&line[end..]);
            if !rest.is_empty() {
                let is_setting =
                    next.is_some() && plain(rest.trim_end_matches(';').as_bytes()).is_some();
                label.setting = is_setting.then(|| Place::of_part(head, rest));
                break;
            }
        }
        label
    }

    /// The number of characters at the start of the line that belong to the label.
    fn measure(&mut self, line: &[char]) -> usize {
        let mut length = 0;
        while let Some(more) = name(&line[length..]) {
            // The brace of `{"holdings": [9, 8]}` closes after the list.
            self.wrappers += line[length..][..more].iter().filter(|&&c| c == '{').count();
            length += more;
        }
        while let Some(more) = self.code(&line[length..]) {
            length += more;
        }
        length
    }

    /// Code up to the bracket that opens the list, or to the end of one that wraps it.
    fn code(&mut self, line: &[char]) -> Option<usize> {
        let text: String = line.iter().collect();
        let mut open = text.find(['[', '(', '{'])?;
        // In `new int[]{9, 8}` and `int a[2]{9, 8}` the first brackets belong to the type.
        if let Some(brace) = text.find('{')
            && text[open..].starts_with('[')
            && text[..brace].contains(char::is_alphabetic)
            && !text[open..brace].contains([',', ' ', '('])
        {
            open = brace;
        }
        let (code, list) = text.split_at(open);
        let callee = code.trim();
        if !(callee == "&" || holds_no_data(&line[..code.chars().count()])) {
            return None;
        }
        let wraps = list.strip_prefix('(').is_some_and(|inner| {
            inner.trim_start().starts_with(|c: char| c.is_alphabetic() || "[({&".contains(c))
        });
        if list.starts_with('(') && !wraps && !code.ends_with(' ') && !makes_a_list(callee) {
            return None;
        }
        self.is_code = true;
        self.wrappers += usize::from(wraps);
        Some(code.chars().count() + usize::from(wraps))
    }
}

/// A name or a declaration, with the `=` or `:` that ends it.
fn name(line: &[char]) -> Option<usize> {
    let is_path = |at: usize| line.get(at + 1) == Some(&':') || at > 0 && line[at - 1] == ':';
    let end = (0..line.len()).find(|&at| line[at] == '=' || line[at] == ':' && !is_path(at));
    let arrow = line.windows(2).position(|pair| pair == ['<', '-']);
    let (end, width) = match (end, arrow) {
        (_, Some(arrow)) if end.is_none_or(|end| arrow < end) => (arrow, 2),
        (end, _) => (end?, if line[end?..].starts_with(&[':', '=']) { 2 } else { 1 }),
    };
    // `Day 1:` may end in a number.
    let numbered = line[..end].iter().rev().take_while(|c| c.is_ascii_digit()).count();
    let words = if line[end] == ':' { end - numbered } else { end };
    holds_no_data(&line[..words]).then_some(end + width)
}

/// Whether the text starts with a word, and has numbers only as the sizes of a type.
fn holds_no_data(text: &[char]) -> bool {
    let mut depth = 0_usize;
    let mut numbers = 0;
    for (at, &c) in text.iter().enumerate() {
        let in_word = at > 0 && (text[at - 1].is_alphanumeric() || text[at - 1] == '_');
        match c {
            '[' | '<' => (depth, numbers) = (depth + 1, 0),
            ']' | '>' => depth = depth.saturating_sub(1),
            _ if c.is_numeric() && !in_word => numbers += if depth == 0 { 2 } else { 1 },
            _ => {}
        }
        if numbers > 1 {
            return false;
        }
    }
    text.iter().find(|c| c.is_alphanumeric()).is_some_and(|c| c.is_alphabetic())
}

/// Whether the arguments of this function are the elements of a list, as in `Arrays.asList(9, 8)`.
fn makes_a_list(callee: &str) -> bool {
    let callee = callee.to_lowercase();
    callee == "c"
        || ["list", "of", "array", "seq", "vector"].iter().any(|end| callee.ends_with(end))
}
