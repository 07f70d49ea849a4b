//! The three sets of rules that a run can follow, and Kafka's two protocols.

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

keywords! {
    /// The protocol that a consumer speaks, or that a group runs: the values of `group.protocol`.
    #[non_exhaustive]
    Protocol {
        Classic = "classic",
        /// KIP-848.
        Consumer = "consumer",
    }
}

impl Rules {
    /// The protocol of a consumer that names none.
    pub(crate) fn protocol(self) -> Protocol {
        match self {
            Self::Course | Self::Classic => Protocol::Classic,
            Self::Consumer => Protocol::Consumer,
        }
    }
}
