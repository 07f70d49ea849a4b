//! The figures of `docs/performance.md` for settings.

use groupsim_diagnose::{Answers, Examination, Topic, read};
use std::time::{Duration, Instant};

fn reading(name: &str, unit: &str) {
    let [small, large] = [2_000_000, 20_000_000].map(|bytes| {
        let text = unit.repeat(bytes / unit.len());
        let began = Instant::now();
        std::hint::black_box(read(&text).is_ok());
        began.elapsed()
    });
    println!(
        "  20 MB of {name}: {large:.1?}, {:.0} times as long as 2 MB",
        large.div_duration_f64(small)
    );
}

fn examining(work: &str, consumers: &str, partitions: &str) {
    let mut answers = Answers::default();
    for (topic, text) in
        [(Topic::Work, work), (Topic::Consumers, consumers), (Topic::Partitions, partitions)]
    {
        answers.answer(topic, text).unwrap();
    }
    let mut examination = Examination::new(&read("max.poll.records=500").unwrap(), &answers);
    let (began, mut longest, mut is_done) = (Instant::now(), Duration::ZERO, false);
    while !is_done {
        let step = Instant::now();
        is_done = examination.step().is_some();
        longest = longest.max(step.elapsed());
    }
    println!(
        "  {consumers} consumers on {partitions} partitions: {:.0?}, longest step {longest:.1?}",
        began.elapsed()
    );
}

fn main() {
    println!("Diagnose");
    reading("dumps", include_str!("../tests/pastes/dump.log"));
    reading("YAML", include_str!("../tests/pastes/boot.yaml"));
    reading("stack traces", "\tat com.example.billing.Handler.handle(Handler.java:42)\n");
    reading("one line of brackets and quotes", "a=(['b': \"");
    examining("1s", "6", "12");
    examining("10ms", "200", "2000");
}
