//! The assignors, by name.

keywords! {
    /// A way to divide partitions among members.
    #[non_exhaustive]
    Assignor {
        Range = "range",
        RoundRobin = "roundrobin",
        Sticky = "sticky",
        CooperativeSticky = "cooperative-sticky",
        Uniform = "uniform",
        /// KafkaJS's round robin, which the coordinator does not take for `roundrobin`.
        KafkaJsRoundRobin = "RoundRobinAssigner",
    }
}

impl Assignor {
    /// The name of its class in Kafka.
    pub fn java_class(self) -> &'static str {
        match self {
            Self::Range => "RangeAssignor",
            Self::RoundRobin => "RoundRobinAssignor",
            Self::Sticky => "StickyAssignor",
            Self::CooperativeSticky => "CooperativeStickyAssignor",
            Self::Uniform => "UniformAssignor",
            Self::KafkaJsRoundRobin => self.name(),
        }
    }
}

/// Where `range` and `roundrobin` seat a member: static ones first, by instance id; then the rest by member id.
pub fn seat<'a>(instance_id: Option<&'a str>, member_id: &'a str) -> (bool, &'a str) {
    (instance_id.is_none(), instance_id.unwrap_or(member_id))
}
