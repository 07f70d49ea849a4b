//! The pieces that all the shapes share: names, separators, strings, comments, and where a value ends.

/// Past this, a value is not one that anybody typed.
pub const LONGEST_VALUE: usize = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Equals,
    Colon,
    /// `=>`, `->` or `to`.
    Arrow(&'static str),
    Comma,
    Bracket,
    /// A space, a table's bar, or `is`.
    Loose,
}

pub fn is_name_part(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_' | b'-')
}

/// The length of the name that `text` begins with, as in `properties[max.poll.records]`.
pub fn name_length(text: &str) -> usize {
    let length = text.bytes().take_while(|&byte| is_name_part(byte)).count();
    let Some(index) = text[length..].strip_prefix('[') else { return length };
    let inner = index.bytes().take_while(|&byte| byte.is_ascii_lowercase() || byte == b'.').count();
    if index[..inner].contains('.') && index[inner..].starts_with(']') {
        length + inner + 2
    } else {
        length
    }
}

/// The length of the string that `text` begins with, quotes included, if it is closed.
pub fn string_length(text: &str) -> Option<usize> {
    let (bytes, mut at) = (text.as_bytes(), 1);
    while *bytes.get(at)? != bytes[0] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

/// An apostrophe or an escaped quote opens none.
pub fn opens_string(text: &str, at: usize) -> bool {
    let bytes = text.as_bytes();
    matches!(bytes[at], b'"' | b'\'')
        && bytes[..at].last().is_none_or(|&last| !last.is_ascii_alphanumeric() && last != b'\\')
}

/// If a comment begins here, what ends it: nothing, for one that lasts the line.
pub fn comment_at(text: &str, at: usize) -> Option<&'static str> {
    let bytes = text.as_bytes();
    let ending = match bytes[at..] {
        [b'#', b'{', ..] => return None,
        [b'#', ..] | [b'/', b'/', ..] => "",
        [b';' | b'!', ..] if at == 0 => "",
        [b'/', b'*', ..] => "*/",
        [b'<', b'!', b'-', b'-', ..] => "-->",
        _ => return None,
    };
    let stands_apart = |last: &u8| b" \t,;(){\"'".contains(last) || last.is_ascii_digit();
    bytes[..at].last().is_none_or(stands_apart).then_some(ending)
}

/// What follows a name, and the text after that.
pub fn separator(after_name: &str) -> Option<(Separator, &str)> {
    if let Some(rest) = after_name.strip_prefix('(') {
        return Some((Separator::Bracket, rest.trim_start()));
    }
    let closed = after_name.trim_start_matches(['"', '\'', '`', ']', '*']);
    let text = closed.trim_start();
    let (separator, length) = match text.as_bytes() {
        [b'=', b'=', ..] | [b':', b':' | b'/', ..] | [] => return None,
        [b'=', b'>', ..] => (Separator::Arrow(" => "), 2),
        [b'-', b'>', ..] => (Separator::Arrow(" -> "), 2),
        [b't', b'o', b' ', ..] => (Separator::Arrow(" to "), 2),
        [b':', b'=', ..] => (Separator::Equals, 2),
        [b'=', ..] => (Separator::Equals, 1),
        [b':', ..] => (Separator::Colon, 1),
        [b',', ..] => (Separator::Comma, 1),
        [b'|', ..] => (Separator::Loose, 1),
        [b'i', b's', b' ', ..] => (Separator::Loose, 2),
        _ if text.len() < closed.len() => (Separator::Loose, 0),
        _ => return None,
    };
    Some((separator, text[length..].trim_start()))
}

/// Whether `text` begins with a name and its `=` or `:`.
pub fn begins_pair(text: &str) -> bool {
    let text = text.trim_start_matches([' ', '\t', '"', '\'']);
    let length = name_length(text);
    length > 0
        && match separator(&text[length..]) {
            Some((Separator::Equals, _)) => true,
            Some((Separator::Colon, _)) => text.starts_with(|c: char| c.is_ascii_alphabetic()),
            _ => false,
        }
}

pub struct Extent {
    pub length: usize,
    /// A bracket is still open.
    pub is_open: bool,
}

/// How far the value goes that `text` begins with. In a `bare_list`, commas are part of it.
pub fn value_extent(text: &str, bare_list: bool) -> Extent {
    let (bytes, mut at, mut depth) = (text.as_bytes(), 0, 0);
    while let Some(&byte) = bytes.get(at) {
        let is_digit = |index: usize| bytes.get(index).is_some_and(u8::is_ascii_digit);
        let ends = match byte {
            b'"' | b'\'' if opens_string(text, at) => {
                // After a missing quote, the string would run on into the next key.
                let string = string_length(&text[at..])
                    .filter(|&length| !bytes.get(at + length).is_some_and(u8::is_ascii_alphabetic));
                at += string.unwrap_or(1);
                continue;
            }
            b'(' | b'[' | b'{' => {
                depth += 1;
                false
            }
            b')' | b']' | b'}' if depth > 0 => {
                depth -= 1;
                false
            }
            b'#' | b'/' | b'<' if comment_at(text, at).is_some() => true,
            _ if depth > 0 => false,
            b')' | b']' | b'}' | b';' => true,
            // `300,000` must not pass for 300.
            b',' if at > 0 && is_digit(at - 1) && is_digit(at + 1) => false,
            b',' => !bare_list || begins_pair(&text[at + 1..]),
            b'<' => bytes.get(at + 1) == Some(&b'/'),
            b'/' => bytes.get(at + 1) == Some(&b'>'),
            b'`' => at > 0,
            b' ' | b'\t' if !bytes.get(at + 1).is_some_and(u8::is_ascii_whitespace) => {
                let rest = &text[at + 1..];
                begins_pair(rest)
                    || rest == "|"
                    || ["and ", "| ", "--"].iter().any(|start| rest.starts_with(start))
                    || matches!(rest.as_bytes(), [b'-', next, ..] if next.is_ascii_alphabetic())
            }
            _ => {
                at == 0
                    && byte.is_ascii_alphabetic()
                    && begins_pair(text)
                    && bytes[name_length(text)..].starts_with(b" =")
            }
        };
        if ends {
            break;
        }
        at += 1;
    }
    Extent { length: at, is_open: depth > 0 }
}
