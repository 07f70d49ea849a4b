//! The three sets of rules that a run can follow.

keywords! {
    /// The rules that a run follows.
    #[non_exhaustive]
    Rules {
        /// The course's account of Kafka, as written.
        Course = "course",
        /// Kafka's classic protocol.
        Classic = "classic",
        /// Kafka's consumer protocol, KIP-848.
        Consumer = "consumer",
    }
}
