//! How long 20 MB of log take to read, in several shapes. `cargo bench -p groupsim-diagnose --bench logs`

use std::time::{Duration, Instant};

use groupsim_diagnose::{Answers, Reader};

const BYTES: usize = 20_000_000;
/// As the page feeds it between two frames.
const PIECE: usize = 1 << 18;

fn main() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/logs/corpus");
    let files = std::fs::read_dir(folder).expect("the corpus");
    let corpus: String =
        files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    for (shape, unit) in [
        ("the corpus, repeated", corpus.as_str()),
        ("the same on one line", &corpus.replace('\n', " ")),
        ("short lines of trouble", "10:00:00 UNKNOWN_MEMBER_ID\n"),
        (
            "an application's own lines",
            "2025-03-04 10:00:00,120 INFO shop.Till - sold 3 items for 12.50\n",
        ),
        ("one word", "a"),
    ] {
        let text = unit.repeat(BYTES / unit.len());
        let (started, mut reader, mut longest) =
            (Instant::now(), Reader::default(), Duration::ZERO);
        for piece in text.as_bytes().chunks(PIECE) {
            let before = Instant::now();
            reader.push(&String::from_utf8_lossy(piece)).expect("within the limit");
            longest = longest.max(before.elapsed());
        }
        let before = Instant::now();
        let causes = reader.finish().map_or(0, |reading| reading.causes(&Answers::default()).len());
        println!(
            "{shape}: {} ms; longest piece {} ms; ranking {causes} causes {} ms",
            started.elapsed().as_millis(),
            longest.as_millis(),
            before.elapsed().as_millis()
        );
    }
}
