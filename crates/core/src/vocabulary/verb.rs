//! What a scenario can do.

keywords! {
    Verb {
        Start = "start",
        Close = "close",
        Crash = "crash",
        Stall = "stall",
        Freeze = "freeze",
        Cut = "cut",
        Resume = "resume",
        Partitions = "partitions",
        Rate = "rate",
        Delete = "delete",
        Expect = "expect",
    }
}
