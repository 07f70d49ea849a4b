//! The same messages, as collectors write them and people paste them.

use crate::samples::{SAMPLES, Sample};
use crate::{ids, log};

#[track_caller]
fn changes_nothing(paste: impl Fn(&Sample) -> String) {
    for sample in SAMPLES {
        let (plain, pasted) = (sample.text(), paste(sample));
        assert_eq!(ids(&pasted), ids(&plain), "{pasted}");
        assert_eq!(log(&pasted).client(), log(&plain).client(), "{pasted}");
    }
}

fn json(clock: &str, message: &str) -> String {
    let message = message.replace('"', "\\\"").replace('\'', "\\u0027");
    format!(r#"{{"message":"{message}","level":"INFO","@timestamp":"2025-03-04T{clock}.120Z"}}"#)
}

#[test]
fn any_prefix() {
    for prefix in
        ["> ", "    ", "shop-7d9f-x2 | ", "Mar  4 ", "\u{feff}", "\x1b[32m", "2025-03-04T"]
    {
        changes_nothing(|sample| {
            sample.lines(|clock, message| format!("{prefix}{clock} [main] {message}\r\n")).concat()
        });
    }
}

#[test]
fn json_lines_and_arrays() {
    changes_nothing(|sample| sample.lines(json).join("\n"));
    changes_nothing(|sample| format!("[{}]", sample.lines(json).join(",")));
}

#[test]
fn lost_line_ends() {
    changes_nothing(|sample| {
        sample
            .lines(|clock, message| format!("2025-03-04 {clock}.120 INFO 1 --- [main] {message}"))
            .join(" ")
    });
}

#[test]
fn newest_first() {
    changes_nothing(|sample| sample.text().lines().rev().collect::<Vec<_>>().join("\n"));
}

#[test]
fn starred_out_names() {
    changes_nothing(|sample| sample.text().replace("till-1", "****").replace("tills", "***"));
}

#[test]
fn a_word_processors_spaces_and_quotes() {
    changes_nothing(|sample| sample.text().replace(' ', "\u{a0}").replace('\'', "’"));
}

#[test]
fn a_message_wrapped_at_any_column() {
    let line = "10:00:00 WARN [Consumer clientId=a, groupId=g] consumer poll timeout has expired.";
    for column in 10..line.len() {
        let text = format!("{}\n{}", &line[..column], &line[column..]);
        assert_eq!(ids(&text), ["batch-outlasts-deadline"], "{text}");
    }
    assert_eq!(log("10:00:00 consumer poll time\nout has expired.").unrecognised().count, 0);
}

#[test]
fn the_end_of_one_huge_line_is_read() {
    let routine = json("10:00:00", "Discovered group coordinator b1:9092");
    let text = format!(
        "[{}{}]",
        format!("{routine},").repeat(20_000),
        json("10:00:01", "poll timeout has expired")
    );
    assert_eq!(ids(&text), ["batch-outlasts-deadline"]);
}
