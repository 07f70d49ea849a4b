//! What a scenario can do.

keywords! {
    /// The first word of a scenario's action.
    #[non_exhaustive]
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
        Evict = "evict",
        Roll = "roll",
        Reset = "reset",
        Trim = "trim",
    }
}
